#include "session/machine.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace dread {
namespace {

namespace fs = std::filesystem;

// Returns no numbers for a file that is missing, or that says "max".
std::vector<double> numbers_in(const fs::path& file) {
  std::vector<double> numbers;
  std::ifstream in(file);
  for (double number = 0; in >> number && number > 0;) numbers.push_back(number);
  return numbers;
}

double cores_allowed() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof(allowed), &allowed) == 0) {
    return CPU_COUNT(&allowed);
  }
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

// Lowers the machine's figures to the limits of one control group, in either version of cgroups.
void limit_by(const fs::path& group, Machine& machine) {
  std::vector<double> share = numbers_in(group / "cpu.max");
  for (const char* file : {"cpu.cfs_quota_us", "cpu.cfs_period_us"}) {
    for (const double number : numbers_in(group / file)) share.push_back(number);
  }
  if (share.size() == 2) machine.cores = std::min(machine.cores, share[0] / share[1]);
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    for (const double bytes : numbers_in(group / file)) {
      machine.memory_bytes =
          static_cast<std::int64_t>(std::min(static_cast<double>(machine.memory_bytes), bytes));
    }
  }
}

std::chrono::nanoseconds time_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

}  // namespace

unsigned Machine::threads() const { return static_cast<unsigned>(std::ceil(cores)); }

Machine this_machine(const fs::path& root) {
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  Machine machine{.cores = cores_allowed(),
                  .memory_bytes = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE),
                  .files = static_cast<std::int64_t>(std::min<rlim_t>(files.rlim_cur, INT32_MAX))};
  // Threads' stacks and heaps reserve much that they never use, so only half of such a cap counts.
  if (rlimit space{}; getrlimit(RLIMIT_AS, &space) == 0) {
    machine.memory_bytes = static_cast<std::int64_t>(
        std::min(static_cast<rlim_t>(machine.memory_bytes), space.rlim_cur / 2));
  }
  // Each line is NUMBER:CONTROLLERS:PATH, and a group is held to the limits of all above it.
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string number, controllers, path;
       std::getline(std::getline(std::getline(groups, number, ':'), controllers, ':'), path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    limit_by(group, machine);
    for (const fs::path& part : fs::path(path).relative_path()) limit_by(group /= part, machine);
  }
  return machine;
}

void raise_file_limit() {
  if (rlimit files{}; getrlimit(RLIMIT_NOFILE, &files) == 0) {
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    // Asking for a high descriptor makes the table grow to hold it, and the table never shrinks.
    constexpr rlim_t table_size = 1 << 16;
    const auto highest = static_cast<int>(std::min(files.rlim_max, table_size) - 1);
    close(fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, highest));
  }
}

std::chrono::nanoseconds thread_processor_time() { return time_on(CLOCK_THREAD_CPUTIME_ID); }

std::chrono::nanoseconds process_processor_time() { return time_on(CLOCK_PROCESS_CPUTIME_ID); }

void lower_thread_priority() {
#ifdef __linux__
  setpriority(PRIO_PROCESS, 0, 10);
#endif
}

}  // namespace dread
