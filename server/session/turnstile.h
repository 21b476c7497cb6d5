// Lets newcomers in one at a time, in the time that running games leave over.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>

#include "session/token_bucket.h"

namespace dread {

// A new connection or an Open costs as much as many frames, even if it is refused. So each waits
// here until the processors have caught up with the one before it. Any thread may call pass().
class Turnstile {
 public:
  using ProcessorTime = std::function<std::chrono::nanoseconds()>;

  // `processor_time` gives the total that the process has used.
  Turnstile(double cores, ProcessorTime processor_time);

  // Blocks until it is the caller's turn. Callers go through in the order in which they came.
  void pass();

 private:
  bool has_caught_up() const;

  const double cores_;
  const ProcessorTime processor_time_;
  std::atomic<std::uint32_t> next_ticket_ = 0;
  std::atomic<std::uint32_t> ticket_served_ = 0;
  // When the last caller went through. Only the one whose ticket is being served uses these.
  SteadyTime passed_;
  std::chrono::nanoseconds used_by_then_{};
};

}  // namespace dread
