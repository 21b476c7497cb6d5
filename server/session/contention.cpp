#include "session/contention.h"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <utility>

#include "base/numbers.h"

namespace dread {
namespace {

// The server's own threads keep each other waiting for less than this, unless it is full anyway.
constexpr double much_waiting = 0.25;

bool has_low_priority(const std::string& thread) {
  return getpriority(PRIO_PROCESS, parse_number<id_t>(thread).value_or(0)) >
         getpriority(PRIO_PROCESS, static_cast<id_t>(getpid()));
}

}  // namespace

double Contention::measure(SteadyTime now) {
  const std::chrono::duration<double, std::nano> passed = now - std::exchange(measured_, now);
  const std::map<std::string, Nanoseconds> before = std::exchange(totals_, {});
  double most = 0;
  std::error_code not_linux;
  for (const auto& entry : std::filesystem::directory_iterator(threads_, not_linux)) {
    const std::string thread = entry.path().filename();
    Nanoseconds& total = totals_[thread];
    std::ifstream(entry.path() / "schedstat") >> total.ran >> total.waited;
    const auto last = before.find(thread);
    if (last == before.end()) continue;
    const double ran = (total.ran - last->second.ran) / passed.count();
    const double waited = (total.waited - last->second.waited) / passed.count();
    if (waited >= much_waiting && !has_low_priority(thread)) most = std::max(most, ran + waited);
  }
  return most;
}

}  // namespace dread
