// When a newcomer is let in. The processor time is made up, and only least waits are checked.
#include "session/turnstile.h"

#include <gtest/gtest.h>

#include <thread>
#include <vector>

#include "base/time.h"

namespace dread {
namespace {

using Clock = std::chrono::steady_clock;

std::chrono::nanoseconds one_busy_core() { return Clock::now().time_since_epoch(); }

TEST(Turnstile, OnABusyCoreEveryoneGetsThroughButSlowly) {
  Turnstile turnstile(1, one_busy_core);
  const auto began = Clock::now();
  {
    std::vector<std::jthread> callers;
    while (callers.size() < 21) callers.emplace_back([&] { turnstile.pass(); });
  }
  EXPECT_GE(Clock::now() - began, 20 * 30ms);
}

// With a sliver of a core, the longest wait is minutes. So only spare time can let these through.
TEST(Turnstile, TheNextGoesThroughOnceTheLastOnesWorkIsMadeUpFor) {
  constexpr double cores = 1e-5;
  std::chrono::nanoseconds used{};
  Turnstile turnstile(cores, [&] { return used; });
  const auto began = Clock::now();
  turnstile.pass();
  used += 1us;
  turnstile.pass();
  EXPECT_GE(Clock::now() - began, 1us / cores);
}

TEST(Turnstile, ThrownOpenItLetsThroughAllWhoWaitInTheirOrder) {
  Turnstile turnstile(1e-4, one_busy_core);
  std::vector<int> order;
  for (int n = 0; n < 4; ++n) turnstile.post([&order, n] { order.push_back(n); });
  turnstile.throw_open();
  EXPECT_EQ(order, std::vector({0, 1, 2, 3}));
}

}  // namespace
}  // namespace dread
