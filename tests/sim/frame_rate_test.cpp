// A game gets the same pacing whether it reports 2, 10 or 60 times a second.
#include <gtest/gtest.h>

#include "engine/named_tuning.h"
#include "sim/connection.h"
#include "sim/trials/trial.h"

namespace dread {
namespace {

constexpr std::uint32_t state_ms = 500;

struct Game {
  v1::Open open;
  std::shared_ptr<const NamedTuning> tuning;
  std::vector<v1::Frame> frames;  // One for each state.
};

// A simulated game that tells the director of every fifth step, and saves up the events between.
// It ends before any restart, which drops the steps that it follows and so depends on their number.
Game play_at_2_hz(const trials::Trial& trial) {
  sim::Game world(trial.scenario);
  Game game{world.open(), name_tuning("test", trial.tuning)};
  sim::LocalConnection director(game.tuning);
  director.open(game.open);
  v1::Frame frame;
  while (frame.game_time_ms() < 600'000) {
    v1::Frame next = world.step();
    if (std::ranges::any_of(next.events(), &v1::GameEvent::has_restart)) break;
    frame.clear_players();
    frame.clear_agents();
    frame.MergeFrom(next);
    if (frame.game_time_ms() % state_ms != 0) continue;
    const v1::Update update = director.play(game.frames.emplace_back(frame), false);
    for (const v1::Command& command : update.commands()) world.obey(command);
    frame.clear_events();
    frame.clear_faces();
  }
  return game;
}

// Each state is repeated until the next. Its events are told once.
std::vector<std::string> commands_at(std::uint32_t hz, const Game& game) {
  sim::LocalConnection director(game.tuning);
  director.open(game.open);
  std::vector<std::string> commands;
  for (v1::Frame frame : game.frames) {
    const std::uint32_t began_ms = frame.game_time_ms();
    const std::uint32_t repeats = began_ms == game.frames.back().game_time_ms() ? 1 : hz / 2;
    for (std::uint32_t repeat = 0; repeat < repeats; ++repeat) {
      frame.set_game_time_ms(began_ms + repeat * 1000 / hz);
      v1::Update update = director.play(frame, false);
      for (v1::Command& command : *update.mutable_commands()) {
        command.clear_frame_seq();
        commands.push_back(command.ShortDebugString());
      }
      frame.clear_events();
      frame.clear_faces();
    }
  }
  return commands;
}

TEST(FrameRate, TheSameStatesGetTheSameCommands) {
  for (const char* level : {"station", "route", "office", "house"}) {
    for (std::uint64_t seed = 1; seed <= 25; ++seed) {
      const Game game =
          play_at_2_hz(trials::plain_trial("hybrid", level, {"expert", "hider", "loner"}, seed));
      const std::vector<std::string> at_2_hz = commands_at(2, game);
      ASSERT_GT(at_2_hz.size(), 20);
      for (const std::uint32_t hz : {10, 60}) {
        const std::vector<std::string> faster = commands_at(hz, game);
        const auto [slow, fast] = std::ranges::mismatch(at_2_hz, faster);
        EXPECT_TRUE(slow == at_2_hz.end() && fast == faster.end())
            << level << ", seed " << seed << "\n 2 Hz: " << (slow != at_2_hz.end() ? *slow : "")
            << "\n"
            << hz << " Hz: " << (fast != faster.end() ? *fast : "");
      }
    }
  }
}

// Loses 1% of full health a second for 12 s, and says so only through `injury`.
double intensity_after_poison(std::uint32_t hz) {
  const trials::Trial trial = trials::plain_trial("stealth", "house", {"novice"});
  sim::LocalConnection director(name_tuning("test", trial.tuning));
  director.open(sim::Game(trial.scenario).open());
  v1::Frame frame;
  v1::PlayerState& state = *frame.add_players();
  state.set_player_id("novice");
  state.set_room("hall");
  double intensity = 0;
  for (std::uint32_t tick = 0; tick <= 12 * hz; ++tick) {
    frame.set_game_time_ms(tick * 1000 / hz);
    state.set_injury(static_cast<float>(frame.game_time_ms()) / 100'000);
    intensity = director.play(frame, true).status().intensity();
  }
  return intensity;
}

TEST(FrameRate, SlowPoisonRaisesIntensityAlike) {
  constexpr double light_hit = 0.05;
  for (const std::uint32_t hz : {2, 10, 60}) {
    EXPECT_NEAR(intensity_after_poison(hz), 12 * light_hit, 0.001) << hz << " Hz";
  }
}

}  // namespace
}  // namespace dread
