// Threads for work that may wait, so that the transport's threads never do.
#pragma once

#include <functional>
#include <memory>

namespace dread {

class Workers {
 public:
  explicit Workers(std::size_t threads);
  ~Workers();

  // Any thread may call this. What the job throws is logged.
  void post(std::function<void()> job);
  // Waits for the jobs that were posted. Later ones never run.
  void join();

 private:
  struct Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace dread
