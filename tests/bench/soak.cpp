// Has the referee watch many random games. Usage: soak [RUNS [FIRST_SEED]]
#include <fmt/format.h>

#include "sim/trials/trial.h"

int main(int argc, char** argv) try {
  using namespace dread;
  const std::uint64_t runs = argc > 1 ? std::stoull(argv[1]) : 1000;
  const std::uint64_t first_seed = argc > 2 ? std::stoull(argv[2]) : 1;

  referee::Verdict total;
  for (std::uint64_t seed = first_seed; seed < first_seed + runs; ++seed) {
    const referee::Transcript transcript = trials::play(trials::random_trial(seed), 10min);
    for (const auto& [rule, finding] : referee::judge(transcript)) {
      total[rule].checks += finding.checks;
      total[rule].breaches += finding.breaches;
      if (finding.breaches > 0) fmt::print("seed {}: {} {}\n", seed, rule, finding.first_breach);
    }
  }
  fmt::print("{:<24}{:>12}{:>10}\n", "rule", "checks", "breaches");
  bool clean = true;
  for (const auto& [rule, finding] : total) {
    fmt::print("{:<24}{:>12}{:>10}\n", rule, finding.checks, finding.breaches);
    clean = clean && finding.breaches == 0;
  }
  return clean ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "usage: soak [RUNS [FIRST_SEED]]: %s\n", error.what());
  return 2;
}
