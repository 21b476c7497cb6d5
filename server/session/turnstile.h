// Lets newcomers in one at a time, in the time that running games leave over.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>

#include "session/token_bucket.h"
#include "session/workers.h"

namespace dread {

// A new connection or session costs as much as many frames. So each waits here, in the order in
// which it came, until the processors have caught up with the one before it. Any thread may call
// anything.
class Turnstile {
 public:
  using ProcessorTime = std::function<std::chrono::nanoseconds()>;

  // `processor_time` gives the total that the process has used.
  Turnstile(double cores, ProcessorTime processor_time);

  // The job runs on the turnstile's thread, so it should only hand the work on.
  void post(std::function<void()> job);
  // Blocks until it is the caller's turn.
  void pass();
  // While other programs compete for the processors, time that went unused is not time to spare.
  void note_shared_cores(bool shared) { shared_cores_ = shared; }
  // Lets all through at once from now on, and returns when those that were waiting have gone.
  void throw_open();

 private:
  bool has_caught_up() const;

  const double cores_;
  const ProcessorTime processor_time_;
  std::atomic<bool> open_ = false;
  std::atomic<bool> shared_cores_ = false;
  // When the last newcomer went through. Only the turnstile's thread uses these two.
  SteadyTime passed_;
  std::chrono::nanoseconds used_by_then_{};
  Workers thread_{1};
};

}  // namespace dread
