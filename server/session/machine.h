// What this process may use of the machine, within any container's limits.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>

namespace dread {

// Beyond this share of the processors, messages begin to queue.
inline constexpr double busy_share = 0.85;

struct Machine {
  double cores = 1;
  std::int64_t memory_bytes = 0;
  std::int64_t files = 0;

  // How many threads a pool needs to use every core.
  unsigned threads() const;
};

// `root` is where /proc and /sys are.
Machine this_machine(const std::filesystem::path& root = "/");

// Raises the limit on open files as far as it may go. Each session needs a connection, and the
// usual soft limit is only 1,024. It also grows the table of open files. Call it before any thread
// starts, because each growth after that stalls the thread that is accepting a connection.
void raise_file_limit();

// The total processor time that the calling thread has used, and that all of the threads have.
std::chrono::nanoseconds thread_processor_time();
std::chrono::nanoseconds process_processor_time();

// Lowers the calling thread's priority, so that play goes first. It does so only on Linux, because
// elsewhere the same call would slow the whole process.
void lower_thread_priority();

}  // namespace dread
