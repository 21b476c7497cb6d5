// The parts of the pacing benchmark. Each prints a table, and returns the goals that it measures.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace dread::bench {

struct Goal {
  std::string what;
  double measured = 0;
  double limit = 0;
  bool at_least = false;

  bool met() const { return at_least ? measured >= limit : measured <= limit; }
};
using Goals = std::vector<Goal>;

struct Seeds {
  std::uint64_t first = 1;
  std::uint64_t count = 100;
};

Goals compare_with_timers(const Seeds& seeds);
Goals guess_from_hints(const Seeds& seeds);
Goals compare_quiet_with_loud(const Seeds& seeds);

}  // namespace dread::bench
