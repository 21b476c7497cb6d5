// Measures the director against its goals, as Markdown. Usage: pacing [RUNS [FIRST_SEED]]
#include <fmt/format.h>

#include "bench/goals.h"

int main(int argc, char** argv) try {
  using namespace dread::bench;
  Seeds seeds;
  if (argc > 1) seeds.count = std::max(std::stoull(argv[1]), 1ULL);
  if (argc > 2) seeds.first = std::stoull(argv[2]);

  Goals goals;
  for (const auto part : {compare_with_timers, guess_from_hints, compare_quiet_with_loud}) {
    for (Goal& goal : part(seeds)) goals.push_back(std::move(goal));
    fmt::print("\n");
  }
  fmt::print("| goal | measured | wanted | |\n|---|---|---|---|\n");
  for (const Goal& goal : goals) {
    fmt::print("| {} | {:.2f} | {} {:.2f} | {} |\n", goal.what, goal.measured,
               goal.at_least ? "≥" : "≤", goal.limit, goal.met() ? "met" : "**missed**");
  }
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "usage: pacing [RUNS [FIRST_SEED]]: %s\n", error.what());
  return 2;
}
