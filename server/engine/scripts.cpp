#include "engine/scripts.h"

#include "engine/level_check.h"
#include "engine/level_convert.h"
#include "engine/opening.h"
#include "engine/reports.h"

namespace dread {

void Scripts::run(const v1::Script& script) {
  switch (script.action_case()) {
    case v1::Script::kStartWave: run(script.start_wave()); break;
    case v1::Script::kStopWave: director_.population().waves.stop(); break;
    case v1::Script::kSetPhase: run(script.set_phase()); break;
    case v1::Script::kDirectStalker: run(script.direct_stalker()); break;
    case v1::Script::kSetLink: run(script.set_link()); break;
    case v1::Script::kEditLevel: run(script.edit_level()); break;
    case v1::Script::kSetObjective: run(script.set_objective()); break;
    case v1::Script::kFireTrigger: run(script.fire_trigger()); break;
    case v1::Script::kSwitchTuning: wanted_tuning_ = script.switch_tuning().tuning(); break;
    case v1::Script::kSetDifficulty: run(script.set_difficulty()); break;
    case v1::Script::ACTION_NOT_SET:
      notices_.tell("unknown_event", "script",
                    "events.script is empty, or of a kind that this server does not know");
      break;
  }
}

void Scripts::run(const v1::StartWave& wave) {
  constexpr std::uint32_t most_mobs = 1000;
  const auto kind = read_.choice<v1::WaveKind>(wave.kind(), "script.start_wave.kind");
  const bool started = director_.population().waves.start(
      {.id = std::string(read_.word(wave.id(), "script.start_wave.id")),
       .holdout = kind == v1::WAVE_KIND_HOLDOUT,
       .mobs_left = static_cast<int>(std::clamp(wave.mobs(), 1U, most_mobs)),
       .time_left = wave.duration_ms() > 0 ? Duration(wave.duration_ms())
                                           : director_.tuning().waves.holdout});
  if (started) return;
  notices_.tell("too_many_waves", "",
                "script.start_wave was ignored: the limit is {} waiting waves",
                limits::waiting_waves);
}

void Scripts::run(const v1::SetPhase& set) {
  const auto phase = read_.choice<Phase>(set.phase(), "script.set_phase.phase");
  director_.pacing().force(phase == Phase{} ? std::nullopt : std::optional(phase), set.lock());
}

void Scripts::run(const v1::DirectStalker& direct) {
  const auto direction =
      read_.choice<StalkerDirection>(direct.direction(), "script.direct_stalker.direction");
  if (direct.agent_id().empty()) {
    for (Stalker& stalker : director_.stalkers()) stalker.direct(direction);
  } else if (Stalker* stalker = find_stalker(director_, direct.agent_id(),
                                             "script.direct_stalker.agent_id", notices_)) {
    stalker->direct(direction);
  }
}

void Scripts::run(const v1::SetLink& set) {
  if (director_.level().set_locked(set.link_id(), set.locked())) return;
  notices_.tell_lazily("unknown_link", set.link_id(), [&] {
    std::vector<std::string_view> ids;
    for (const Link& link : director_.level().links()) {
      if (!link.id.empty()) ids.emplace_back(link.id);
    }
    return fmt::format("script.set_link.link_id is {}, which the level lacks{}",
                       quote(set.link_id()), did_you_mean(set.link_id(), ids));
  });
}

void Scripts::run(const v1::EditLevel& edit) {
  if (const Problems problems = check_edit(edit, director_.level()); !problems.empty()) {
    const Problem& problem = problems.list().front();
    notices_.tell("bad_level", problem.message, "script.edit_level.{}: {}; the edit was ignored",
                  problem.field, problem.message);
    return;
  }
  for (const std::string& id : edit.remove_rooms())
    read_.room(id, "script.edit_level.remove_rooms");
  edit_level(edit, director_.level());
  director_.level_changed();
}

void Scripts::run(const v1::SetObjective& set) {
  const auto room = read_.entered_room(set.room(), "script.set_objective.room");
  if (room || set.room().empty()) director_.journey().set_objective(room);
}

void Scripts::run(const v1::FireTrigger& fire) {
  std::vector<std::string_view> names;
  for (const v1::TriggerTuning& trigger : tuning_.triggers()) {
    names.emplace_back(trigger.name());
    if (trigger.name() != fire.name()) continue;
    for (const v1::Script& action : trigger.actions()) run(action);
  }
  for (const v1::CueKind& cue : tuning_.cues().kinds()) {
    if (!cue.trigger().empty()) add_once<std::string_view>(names, cue.trigger());
  }
  if (contains(names, fire.name())) {
    director_.cues().trigger(fire.name());
    return;
  }
  notices_.tell_lazily("unknown_trigger", fire.name(), [&] {
    return fmt::format("script.fire_trigger.name is {}, which the tuning lacks{}",
                       quote(fire.name()), suggest_or_list(fire.name(), names));
  });
}

void Scripts::run(const v1::SetDifficulty& set) {
  const float setting = set.difficulty() == 0 ? 1 : set.difficulty();
  const double read =
      read_.number(setting, difficulty_settings, "script.set_difficulty.difficulty");
  if (read > 0) director_.difficulty().choose(read);
}

}  // namespace dread
