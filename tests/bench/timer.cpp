#include "bench/timer.h"

namespace dread::bench {

void Timer::open(const v1::Open& open) {
  v1::Open watching = open;
  for (int kind = 1; kind <= v1::CommandKind_MAX; ++kind) {
    if (kind != v1::COMMAND_KIND_SPAWN) watching.add_accepts(static_cast<v1::CommandKind>(kind));
  }
  director_.open(watching);
  random_ = Random(open.seed(), "timer");
  left_ = jittered_gap() / 2;
}

v1::Update Timer::play(v1::Frame frame, bool wants_status) {
  const std::string prey = frame.players(0).player_id();
  v1::Update update = director_.play(std::move(frame), wants_status);
  if (!due()) return update;
  v1::Command& command = *update.add_commands();
  command.set_seq(++seq_);
  v1::Spawn& spawn = *command.mutable_spawn() = random_.pick(schedule_.spawns);
  spawn.clear_room();
  if (!spawn.target_player_id().empty()) spawn.set_target_player_id(prey);
  return update;
}

bool Timer::due() {
  if (schedule_.kind == Schedule::Kind::poisson) {
    return random_.chance(step_seconds / seconds(schedule_.mean_gap));
  }
  left_ -= step_length;
  if (left_ > 0ms) return false;
  left_ += jittered_gap();
  return true;
}

Duration Timer::jittered_gap() {
  return random_.within(Range<Duration>{schedule_.mean_gap / 2, schedule_.mean_gap * 3 / 2});
}

}  // namespace dread::bench
