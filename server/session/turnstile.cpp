#include "session/turnstile.h"

#include <future>
#include <thread>

#include "base/time.h"
#include "session/machine.h"

namespace dread {
namespace {

// This gives the last newcomer's work the time to begin.
constexpr std::chrono::microseconds shortest_wait = 500us;
// A busy core must still take resumes, and tell other games that it is full. After the first of
// these waits it uses the last of its time for that, and after the second it does so regardless.
constexpr Duration long_wait_on_one_core = 7ms;
constexpr Duration longest_wait_on_one_core = 30ms;
constexpr double saturated_share = 0.92;

}  // namespace

Turnstile::Turnstile(double cores, ProcessorTime processor_time)
    : cores_(cores), processor_time_(std::move(processor_time)) {}

void Turnstile::post(std::function<void()> job) {
  thread_.post([this, job = std::move(job)] {
    // Each look costs a change of thread, so the naps grow.
    for (auto nap = shortest_wait; !open_ && !has_caught_up(); nap *= 2) {
      std::this_thread::sleep_for(nap);
    }
    passed_ = std::chrono::steady_clock::now();
    used_by_then_ = processor_time_();
    job();
  });
}

void Turnstile::pass() {
  const auto turn = std::make_shared<std::promise<void>>();
  const std::future<void> has_come = turn->get_future();
  post([turn] { turn->set_value(); });
  has_come.wait();
}

void Turnstile::throw_open() {
  open_ = true;
  pass();
}

bool Turnstile::has_caught_up() const {
  const auto waited = std::chrono::steady_clock::now() - passed_;
  if (waited < shortest_wait) return false;
  const auto available = waited * cores_;
  if (available >= longest_wait_on_one_core) return true;
  const auto used = processor_time_() - used_by_then_;
  if (available >= long_wait_on_one_core) return used < available * saturated_share;
  return !shared_cores_ && used < available * busy_share;
}

}  // namespace dread
