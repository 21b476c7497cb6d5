#include "sim/referee/facts.h"

#include <algorithm>

namespace dread::referee {

Facts::Facts(const v1::Open& opened, const v1::Tuning& tuned)
    : open(opened), tuning(tuned), level(opened.level()) {
  for (const v1::Player& player : open.players()) join(player);
}

void Facts::begin(const v1::Frame& next, const v1::Update& answer) {
  const bool ran = frame != nullptr && !frame->hold();
  step = ran ? (next.game_time_ms() - frame->game_time_ms()) / 1000.0 : 0;
  now += step;
  if (update != nullptr) intensity_before = update->status().intensity();
  // A death in the same frame has the director heed a script at once.
  const bool sets_phase = std::ranges::any_of(next.events(), [](const v1::GameEvent& event) {
    return event.script().has_start_wave() || event.script().has_set_phase();
  });
  if (sets_phase || phase_locked || !waves.empty()) scripted_at = now;
  frame = &next;
  update = &answer;
}

void Facts::learn(const v1::Command& given) {
  if (given.has_phase_change()) phase = given.phase_change().phase();
  if (given.has_wave_over() && !waves.empty()) waves.pop_front();
}

void Facts::learn_frame() {
  for (const v1::GameEvent& event : frame->events()) {
    if (event.has_join()) join(event.join());
    if (event.has_restart()) restart(event.restart());
  }
  for (const v1::PlayerState& state : frame->players()) players[state.player_id()].state = state;
  for (const v1::GameEvent& event : frame->events()) {
    if (event.has_leave()) players.erase(event.leave().player_id());
    if (event.has_script()) learn(event.script());
  }
}

void Facts::join(const v1::Player& player) {
  players[player.id()].avoided_themes = {player.avoid_themes().begin(),
                                         player.avoid_themes().end()};
}

void Facts::restart(const v1::Restart& restart) {
  if (restart.has_level()) level = Floorplan(restart.level());
  attempt_began = now;
  phase_locked = false;
  waves.clear();
}

void Facts::learn(const v1::Script& script) {
  if (script.has_set_link()) {
    level.set_locked(script.set_link().link_id(), script.set_link().locked());
  } else if (script.has_start_wave()) {
    waves.push_back(script.start_wave());
  } else if (script.has_stop_wave() && !waves.empty()) {
    waves.resize(1);
  } else if (script.has_set_phase()) {
    phase_locked = script.set_phase().lock();
  }
}

bool Facts::seen(const std::string& room) const {
  const auto sees = [&](const v1::PlayerState& state) { return level.visible(state.room(), room); };
  return std::ranges::any_of(players,
                             [&](const auto& entry) { return sees(entry.second.state); }) ||
         std::ranges::any_of(frame->players(), sees);
}

bool Facts::in_play() const {
  return std::ranges::any_of(players, [&](const auto& entry) {
    return entry.second.active() && !level.room(entry.second.state.room()).safe();
  });
}

double Facts::least_intensity() const {
  const double fallen = slack_s / tuning.intensity().fall_s();
  return std::min<double>(intensity_before, update->status().intensity()) - fallen;
}

double Facts::most_intensity() const {
  constexpr double rounding = 0.01;
  return std::max<double>(intensity_before, update->status().intensity()) + rounding;
}

}  // namespace dread::referee
