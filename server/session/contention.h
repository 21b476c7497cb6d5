// Notices when other programs keep the server's threads waiting for a processor.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "session/token_bucket.h"

namespace dread {

// A server that shares its cores falls behind long before its own processor time says so. One
// thread at a time may use this.
class Contention {
 public:
  explicit Contention(std::filesystem::path threads = "/proc/self/task")
      : threads_(std::move(threads)) {}

  // Looks at the threads that have waited for much of the time since the last call. Returns the
  // greatest share of that time in which one of them ran or waited, or 0 if there is none. Threads
  // of a low priority are meant to wait, and do not count.
  double measure(SteadyTime now);

 private:
  struct Nanoseconds {
    double ran = 0;
    double waited = 0;
  };

  std::filesystem::path threads_;
  std::map<std::string, Nanoseconds> totals_;
  SteadyTime measured_;
};

}  // namespace dread
