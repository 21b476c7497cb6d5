#include "session/workers.h"

#include <spdlog/spdlog.h>

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace dread {

struct Workers::Pool : boost::asio::thread_pool {
  using thread_pool::thread_pool;
};

Workers::Workers(std::size_t threads) : pool_(std::make_unique<Pool>(threads)) {}

Workers::~Workers() = default;

void Workers::post(std::function<void()> job) {
  boost::asio::post(*pool_, [job = std::move(job)] {
    try {
      job();
    } catch (const std::exception& error) {
      spdlog::error("a background job failed: {}", error.what());
    }
  });
}

void Workers::join() { pool_->join(); }

}  // namespace dread
