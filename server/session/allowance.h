// A rate limit that allows bursts: a token bucket.
#pragma once

#include <algorithm>
#include <chrono>

namespace dread {

using SteadyTime = std::chrono::steady_clock::time_point;

class Allowance {
 public:
  struct Rate {
    double per_second = 0;
    double burst = 0;
  };

  explicit Allowance(Rate rate) : rate_(rate), left_(rate.burst) {}

  // False, and nothing is spent, when there is not that much left.
  bool spend(double amount, SteadyTime now) {
    const double earned = std::chrono::duration<double>(now - last_).count() * rate_.per_second;
    left_ = std::min(left_ + std::max(earned, 0.0), rate_.burst);
    last_ = now;
    if (amount > left_) return false;
    left_ -= amount;
    return true;
  }

 private:
  Rate rate_;
  double left_;
  SteadyTime last_;
};

}  // namespace dread
