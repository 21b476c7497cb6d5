// Decides whether the server can accept one more session without failing those that it has.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <memory>

#include "session/machine.h"
#include "session/memory.h"
#include "session/token_bucket.h"

namespace dread {

// One thread calls note_processor_time(), and any may call the rest.
class Capacity {
  struct CountDown {
    void operator()(std::atomic<std::int64_t>* count) const { --*count; }
  };

 public:
  // Counts a new session against the capacity until it is in play.
  using Place = std::unique_ptr<std::atomic<std::int64_t>, CountDown>;

  // If `max_sessions` is 0, the limit is what the machine's memory and file descriptors allow.
  Capacity(const Machine& machine, std::int64_t max_sessions);

  struct Sessions {
    std::int64_t playing = 0;
    std::int64_t returning = 0;  // They have just lost their streams, and are likely to resume.
  };

  // Call this about once a second, with the total processor time spent so far on play and saving,
  // the number of sessions in play, and what Contention measures.
  void note_processor_time(std::chrono::duration<double> processor_time, std::int64_t sessions,
                           SteadyTime now, double contention = 0);
  // Throws a Refusal if a server that has this many sessions has no room for another.
  void check(std::int64_t sessions, std::int64_t returning = 0) const;
  // The same, counting the places that are held as sessions in play.
  Place reserve(const std::function<Sessions()>& count);

  // How many sessions may be paused while `sessions` are in play. A paused session holds little but
  // its connection.
  std::int64_t max_paused(std::int64_t sessions) const { return max_streams_ - sessions; }

  Memory& memory() { return memory_; }
  const Memory& memory() const { return memory_; }
  std::int64_t max_sessions() const { return max_sessions_; }
  bool overloaded() const { return sessions_that_run_ == 0; }

 private:
  double cores_;
  const char* max_sessions_cause_;
  std::int64_t max_sessions_;
  std::int64_t max_streams_;
  Memory memory_;
  std::atomic<std::int64_t> reserved_ = 0;
  std::chrono::duration<double> processor_time_{};
  SteadyTime sampled_;
  std::int64_t sessions_ = 0;
  // How many sessions the processors could carry, by each of the last three seconds, or 0 for a
  // second with no time to spare. The best one counts, so a short burst of work turns nobody away.
  std::array<std::int64_t, 3> seconds_{};
  std::atomic<std::int64_t> sessions_that_run_ = 0;
};

}  // namespace dread
