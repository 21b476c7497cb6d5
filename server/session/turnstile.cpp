#include "session/turnstile.h"

#include <thread>

#include "base/time.h"

namespace dread {
namespace {

// Processors that were busy for less than this share of a stretch of time have nothing queued.
constexpr double caught_up_share = 0.95;
// This gives the last newcomer's work the time to begin.
constexpr std::chrono::microseconds shortest_wait = 250us;
// A core that has no time to spare must still take resumes, and tell other games that it is full.
constexpr Duration longest_wait_on_one_core = 10ms;

}  // namespace

Turnstile::Turnstile(double cores, ProcessorTime processor_time)
    : cores_(cores), processor_time_(std::move(processor_time)) {}

void Turnstile::pass() {
  const std::uint32_t ticket = next_ticket_++;
  for (std::uint32_t served = ticket_served_; served != ticket; served = ticket_served_) {
    ticket_served_.wait(served);
  }
  while (!has_caught_up()) std::this_thread::sleep_for(shortest_wait);
  passed_ = std::chrono::steady_clock::now();
  used_by_then_ = processor_time_();
  ++ticket_served_;
  ticket_served_.notify_all();
}

bool Turnstile::has_caught_up() const {
  const auto waited = std::chrono::steady_clock::now() - passed_;
  if (waited < shortest_wait) return false;
  return waited * cores_ >= longest_wait_on_one_core ||
         processor_time_() - used_by_then_ < waited * cores_ * caught_up_share;
}

}  // namespace dread
