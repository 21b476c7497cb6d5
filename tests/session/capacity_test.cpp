// What the machine allows, and when a server says that it is full.
#include "session/capacity.h"

#include <gtest/gtest.h>
#include <unistd.h>

#include <fstream>
#include <map>

#include "base/refusal.h"
#include "base/time.h"
#include "session/contention.h"
#include "support/scratch_folder.h"

namespace dread {
namespace {

Machine machine_with(const std::map<std::string, std::string>& files) {
  const ScratchFolder root;
  for (const auto& [path, text] : files) {
    std::filesystem::create_directories((root.path() / path).parent_path());
    std::ofstream(root.path() / path) << text << '\n';
  }
  return this_machine(root.path());
}

TEST(Machine, IsHeldToTheTightestGroupAboveIt) {
  const Machine machine = machine_with({{"proc/self/cgroup", "0::/pod/dread"},
                                        {"sys/fs/cgroup/pod/cpu.max", "50000 100000"},
                                        {"sys/fs/cgroup/pod/memory.max", "max"},
                                        {"sys/fs/cgroup/pod/dread/cpu.max", "max 100000"},
                                        {"sys/fs/cgroup/pod/dread/memory.max", "1048576"}});
  EXPECT_EQ(machine.cores, 0.5);
  EXPECT_EQ(machine.threads(), 1);
  EXPECT_EQ(machine.memory_bytes, 1 << 20);
}

TEST(Machine, ReadsTheOlderGroupsThatAContainerSeesAtTheirRoot) {
  const auto cores = [](const char* quota) {
    return machine_with({{"proc/self/cgroup", "4:memory:/docker/1\n1:cpu,cpuacct:/docker/1"},
                         {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", quota},
                         {"sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000"}})
        .cores;
  };
  EXPECT_EQ(cores("25000"), 0.25);
  EXPECT_EQ(cores("-1"), machine_with({}).cores);
}

TEST(Capacity, IsWhatMemoryAndFilesAllowUnlessItIsGiven) {
  const Machine machine{.memory_bytes = 1 << 30, .files = 1'000'000};
  EXPECT_EQ(Capacity(machine, 0).max_sessions(), 8192);
  EXPECT_EQ(Capacity({.memory_bytes = 1 << 30, .files = 1024}, 0).max_sessions(), 624);
  EXPECT_NO_THROW(Capacity(machine, 10).check(9));
  EXPECT_THROW(Capacity(machine, 10).check(10), Refusal);
}

TEST(Capacity, ThreeBusySecondsTurnNewSessionsAwayUntilOneIsNot) {
  Capacity capacity({.cores = 2}, 1000);
  SteadyTime now;
  std::chrono::duration<double> used{};
  const auto full_after_using = [&](double cores) {
    capacity.note_processor_time(used += cores * 1s, 500, now += 1s);
    return capacity.overloaded();
  };
  for (const double cores : {1.9, 1.9, 1.5, 1.9, 2.0}) EXPECT_FALSE(full_after_using(cores));
  EXPECT_TRUE(full_after_using(1.9));
  EXPECT_THROW(capacity.check(500), Refusal);
  EXPECT_NO_THROW(capacity.check(5));
  EXPECT_FALSE(full_after_using(1.5));
  EXPECT_NO_THROW(capacity.check(500));
}

TEST(Capacity, ARushGetsTheSeatsThatHalfOfTheSpareTimeCanCarry) {
  Capacity capacity({.cores = 1}, 100'000);
  EXPECT_NO_THROW(capacity.check(840));
  EXPECT_THROW(capacity.check(860), Refusal);

  SteadyTime now;
  std::chrono::duration<double> used{};
  const auto play = [&](std::int64_t sessions, double cores, int seconds) {
    while (seconds-- > 0) capacity.note_processor_time(used += cores * 1s, sessions, now += 1s);
  };
  play(500, 0.5, 4);
  EXPECT_NO_THROW(capacity.check(670));
  EXPECT_THROW(capacity.check(680), Refusal);
  // These arrived at the end of the second, and have cost nothing yet.
  play(675, 0.5, 1);
  EXPECT_THROW(capacity.check(680), Refusal);
  play(675, 0.675, 1);
  EXPECT_NO_THROW(capacity.check(755));
  EXPECT_THROW(capacity.check(765), Refusal);
  // Silent sessions do not make a new one look free.
  play(850, 0.0, 4);
  EXPECT_NO_THROW(capacity.check(1690));
  EXPECT_THROW(capacity.check(1710), Refusal);
}

TEST(Capacity, APlaceCountsAsASessionUntilItIsGivenUp) {
  Capacity capacity({}, 3);
  const auto one_playing = [] { return Capacity::Sessions{.playing = 1}; };
  Capacity::Place first = capacity.reserve(one_playing);
  const Capacity::Place second = capacity.reserve(one_playing);
  EXPECT_THROW(capacity.reserve(one_playing), Refusal);
  first.reset();
  EXPECT_NO_THROW(capacity.reserve(one_playing));
}

TEST(Capacity, GamesThatAreAboutToResumeKeepTheirFilesAndTheirProcessorTime) {
  const Capacity few_files({.memory_bytes = 1 << 30, .files = 1024}, 0);
  EXPECT_NO_THROW(few_files.check(3, 620));
  EXPECT_THROW(few_files.check(4, 620), Refusal);
  const Capacity one_core({.cores = 1}, 100'000);
  EXPECT_THROW(one_core.check(0, 900), Refusal);
}

TEST(Capacity, ACoreThatAnotherProgramSharesIsFullAtHalfOfItsTime) {
  const ScratchFolder threads;
  const std::filesystem::path thread = threads.path() / std::to_string(getpid());
  std::filesystem::create_directory(thread);
  Contention contention(threads.path());
  Capacity capacity({.cores = 1}, 100'000);
  SteadyTime now;
  std::chrono::nanoseconds ran{};
  std::chrono::nanoseconds waited{};
  const auto full_after_waiting = [&](Duration each_second) {
    for (int second = 0; second < 4; ++second) {
      ran += 500ms;
      waited += each_second;
      now += 1s;
      std::ofstream(thread / "schedstat") << ran.count() << ' ' << waited.count() << " 1\n";
      capacity.note_processor_time(ran, 800, now, contention.measure(now));
    }
    return capacity.overloaded();
  };
  EXPECT_FALSE(full_after_waiting(50ms));
  EXPECT_TRUE(full_after_waiting(480ms));
  EXPECT_FALSE(full_after_waiting(50ms));
}

TEST(Capacity, LargeSessionsLeaveLessRoomForOthers) {
  Capacity capacity({.memory_bytes = 64 << 20, .files = 10'000}, 0);
  Memory::Share level(capacity.memory(), true);
  level.resize(32 << 20);
  EXPECT_THROW(capacity.check(1), Refusal);
  level.release();
  EXPECT_NO_THROW(capacity.check(1));
}

TEST(Memory, PlayKeysLargeSessionsGetHalfAndOrdinaryOnesTheRest) {
  Memory memory(64 << 20);
  Memory::Share greedy(memory, false);
  Memory::Share second(memory, false);
  greedy.resize(15 << 20);
  EXPECT_THROW(second.resize(2 << 20), Refusal);
  EXPECT_THROW(greedy.resize(17 << 20), Refusal);
  EXPECT_EQ(memory.counted(), 30 << 20);
  EXPECT_NO_THROW(second.resize(500 << 10));
  EXPECT_NO_THROW(Memory::Share(memory, true).resize(10 << 20));
  greedy.resize(0);
  EXPECT_NO_THROW(second.resize(2 << 20));
}

}  // namespace
}  // namespace dread
