#include "session/capacity.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/refusal.h"

namespace dread {
namespace {

// Only this much of the spare time is handed out at once. The rest covers the cost of opening, and
// sessions that turn out to cost more than those in play.
constexpr double share_handed_out = 0.5;
// The share of a core that a new session is expected to use is that of those in play, within these
// bounds. Those in play may all be silent, or a few of them may be simulators that run flat out.
constexpr double least_session_cost = 1.0 / 2000;
constexpr double greatest_session_cost = 1.0 / 500;
// A simulator or two that run flat out fill a core too, and are no reason to turn a game away.
constexpr std::int64_t too_few_to_overload = 50;
// File descriptors that are reserved for HTTP, the database and streams that are being refused.
constexpr std::int64_t spare_files = 400;

std::int64_t sessions_that_fit(const Machine& machine) {
  const std::int64_t files = machine.files - std::min(spare_files, machine.files / 2);
  return std::min(files, machine.memory_bytes / Memory::least_share);
}

}  // namespace

Capacity::Capacity(const Machine& machine, std::int64_t max_sessions)
    : cores_(machine.cores),
      max_sessions_cause_(max_sessions > 0 ? "--max-sessions sets"
                                           : "its memory and its limit on open files allow"),
      max_sessions_(max_sessions > 0 ? max_sessions : sessions_that_fit(machine)),
      max_streams_(std::max(max_sessions_, sessions_that_fit(machine))),
      memory_(std::max(machine.memory_bytes, max_sessions_ * Memory::least_share)) {
  seconds_.back() = sessions_that_run_ =
      static_cast<std::int64_t>(share_handed_out * busy_share * cores_ / least_session_cost);
}

// A session that has just opened has not yet shown what it costs. So the spare time of each second
// is shared out from the number of sessions that played the whole of it.
void Capacity::note_processor_time(std::chrono::duration<double> processor_time,
                                   std::int64_t sessions, SteadyTime now, double contention) {
  const double cores_used = (processor_time - processor_time_) / (now - sampled_);
  const double cost =
      std::clamp(cores_used / static_cast<double>(std::max<std::int64_t>(sessions_, 1)),
                 least_session_cost, greatest_session_cost);
  const double spare = busy_share * cores_ - std::max(cores_used, contention * cores_);
  std::shift_left(seconds_.begin(), seconds_.end(), 1);
  seconds_.back() =
      spare > 0 ? sessions_ + static_cast<std::int64_t>(share_handed_out * spare / cost) : 0;
  sessions_that_run_ = std::ranges::max(seconds_);
  processor_time_ = processor_time;
  sessions_ = sessions;
  sampled_ = now;
}

// The places are counted first, so that a session that comes into play meanwhile is not missed.
Capacity::Place Capacity::reserve(const std::function<Sessions()>& count) {
  const std::int64_t ahead = reserved_++;
  Place place(&reserved_);
  const auto [playing, returning] = count();
  check(ahead + playing, returning);
  return place;
}

void Capacity::check(std::int64_t sessions, std::int64_t returning) const {
  if (sessions >= max_sessions_) {
    throw Refusal(Code::resource_exhausted,
                  fmt::format("the server is at its limit of {} sessions, which {}", max_sessions_,
                              max_sessions_cause_));
  }
  if (sessions + returning >= max_streams_) {
    throw Refusal(Code::resource_exhausted,
                  "the server keeps its last places for games that may resume; try again later");
  }
  if (!memory_.has_room_for_a_session()) {
    throw Refusal(Code::resource_exhausted,
                  "the server is at the limit of its memory; try again later");
  }
  if (sessions + returning >= std::max(sessions_that_run_.load(), too_few_to_overload)) {
    throw Refusal(Code::resource_exhausted,
                  "the server is at the limit of its processors; try again later");
  }
}

}  // namespace dread
