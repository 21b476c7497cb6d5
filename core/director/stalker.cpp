#include "director/stalker.h"

#include <fmt/format.h>

#include "base/text.h"
#include "director/hearing.h"
#include "director/waits.h"

namespace dread {
namespace {

// A loud noise still brings it out if it may come within this time.
constexpr Duration noise_lingers = 5s;
// A hatch is taken to be in use for this long after a stalker was sent through it.
constexpr Duration hatch_busy_for = 10s;
// It does not wait at the door of a safe room for longer than this.
constexpr Duration longest_at_safe_room = 5s;
// Within one visit, it needs this long to get from one hatch to another.
constexpr Duration between_hatches = 3s;

}  // namespace

Stalker::Stalker(std::string id, std::uint64_t seed)
    : id_(std::move(id)),
      random_(seed, "stalker " + id_),
      luck_(random_.unit()),
      hints_(Random(seed, "hints " + id_)) {}

const StalkerTuning& Stalker::own(const Tuning& tuning) const {
  const StalkerTuning* found = find_by(tuning.stalkers, &StalkerTuning::id, id_);
  invariant(found != nullptr, "every stalker is in the tuning");
  return *found;
}

std::optional<Trap> Stalker::trap(Moment now) const {
  if (now >= trap_.until) return std::nullopt;
  return Trap{id_, trap_.room, trap_.hatch, trap_.until - now};
}

std::optional<RoomIndex> Stalker::hatch_in_use(Moment now) const {
  const bool on_its_way_in = body_out_ && stage_ == Stage::backstage;
  const bool in_use =
      now - asked_.at < hatch_busy_for || on_its_way_in || trap_.planned || now < trap_.until;
  return in_use ? asked_.room : std::nullopt;
}

void Stalker::hear(const SoundReport& sound, const Level& level, const Tuning& tuning, Moment now) {
  if (stage_ == Stage::backstage) {
    if (sound.loudness >= own(tuning).loud_noise) noise_ = {now, sound.loudness, sound.maker};
    return;
  }
  Place where = place();
  if (!where.room && where.position) where.room = level.room_nearest(*where.position);
  const double loudness = loudness_at(where, sound, level, tuning.sound);
  if (loudness > 0 && sound.place.room) hints_.hear(*sound.place.room, loudness);
}

void Stalker::direct(StalkerDirection direction, Moment now) {
  if (std::exchange(direction_, direction) != direction) directed_at_ = now;
  called_out_ = direction == StalkerDirection::call_out && stage_ == Stage::frontstage;
}

void Stalker::restart() {
  owes_exit_ = owes_exit_ || stage_ == Stage::frontstage;
  enter(Stage::backstage);
  elapsed_ = 0ms;
  menace_ = 0;
  report_ = {};
  direction_ = StalkerDirection::none;
  asked_ = {};
  quiet_until_ = long_ago;
  trap_ = {};
  noise_ = {};
  has_mind_ = body_out_ = fleeing_ = disabled_ = owes_entrance_ = false;
}

void Stalker::step(const StepContext& context, std::optional<Prompt> prompt,
                   std::span<const RoomIndex> busy, Outbox& outbox) {
  on_rhythm_ = prompt.has_value();
  prompt_ = std::move(prompt).value_or(Prompt{.heeds_noise = true, .may_set_trap = true});
  const StalkerTuning& tuning = own(context.tuning);
  heed_the_game(context, outbox);
  // Its rest begins only when it has really gone, and begins again if it turns out not to have.
  elapsed_ = stage_ == Stage::backstage && body_out_ ? 0ms : elapsed_ + step_length;
  listen(context);
  if (stage_ == Stage::frontstage && every(1s, context.now)) {
    stranded_ = has_way_to_a_player(context) ? 0ms : stranded_ + 1s;
  }

  // If it were asked again before it has answered, the game's late report would pass for news.
  const bool unanswered =
      report_.stage && report_.stage != stage_ && context.now - asked_.at < time_to_comply;
  if ((has_mind_ || outbox.accepts<StageChange>()) && context.now >= quiet_until_ && !unanswered) {
    if (stage_ == Stage::frontstage) {
      consider_leaving(context, busy, outbox);
    } else if (auto reason = why_come_out(context)) {
      come_out(std::move(*reason), context, busy, outbox);
    }
  }
  if (stage_ == Stage::backstage) {
    tend_trap(context, outbox);
    return;
  }
  if (direction_ == StalkerDirection::call_out) {
    direction_ = StalkerDirection::none;
    called_out_ = true;
  }
  const double stalked = clamp01(seconds(elapsed_) / seconds(tuning.max_frontstage));
  const bool takes_hints = has_mind_ || outbox.accepts<Hint>();
  if (hints_.step(context, tuning, std::max(stalked, prompt_.eagerness), takes_hints, outbox)) {
    presumed_walk_.sweep(hints_.rooms());
  }
  if (!report_.room && !report_.position) presumed_walk_.step(context.level, tuning.speed_mps);
}

// Where the level cannot tell, it is taken to have one.
bool Stalker::has_way_to_a_player(const StepContext& context) const {
  if (!context.in_play) return false;
  const std::optional<RoomIndex> from = place().room;
  if (!from || context.level.learned()) return true;
  thread_local Reach reach;  // So that it keeps its memory.
  reach.explore(context.level, {&*from, 1}, {.walker = Walker::stalker});
  return reach.stops().size() == Search().budget ||
         std::ranges::any_of(context.team.leads(), [&](PlayerIndex lead) {
           const std::optional<RoomIndex> room = context.team[lead].state.room;
           return !room || reach.metres_to(*room) != out_of_reach;
         });
}

void Stalker::consider_leaving(const StepContext& context, std::span<const RoomIndex> busy,
                               Outbox& outbox) {
  std::optional<Reason> reason = why_leave(context);
  const bool must_go = direction_ == StalkerDirection::hold_backstage || fleeing_;
  if (reason && report_.engaged && !must_go) {
    overtime_ = std::min(overtime_ + step_length, context.unhurt);
    if (overtime_ < own(context.tuning).overtime) return;
    reason->text += fmt::format(", and it has hurt nobody for {:.0f} s", seconds(overtime_));
  }
  if (reason) leave(std::move(*reason), context, busy, outbox);
}

// A trap is set only when the stalker could come out, so that springing it breaks no promise.
void Stalker::tend_trap(const StepContext& context, Outbox& outbox) {
  const bool may_spring = prompt_.may_set_trap && may_come_out(context);
  if (trap_.planned && may_spring && !context.level[trap_.room].removed) {
    const Duration lasts = own(context.tuning).trap;
    trap_.planned = false;
    trap_.until = context.now + lasts;
    trap_.seq = outbox.give(Trap{id_, trap_.room, trap_.hatch, lasts},
                            {"it has rested, and waits behind the hatch that it left by"});
  } else if (context.now < trap_.until && !may_spring) {
    outbox.give(Trap{id_, trap_.room, trap_.hatch, 0ms}, {"it may not come out now"});
    trap_ = {};
  } else if (!trap_.planned && context.now >= trap_.until) {
    trap_.seq = 0;
  }
}

void Stalker::listen(const StepContext& context) {
  for (const PlayerIndex lead : context.team.leads()) {
    const Player& player = context.team[lead];
    if (player.noise == 0 || player.sheltered(context.level)) continue;
    if (stage_ == Stage::frontstage) {
      const double loudness =
          loudness_after(metres_to(player), player.noise, context.tuning.sound.range_m);
      if (loudness > 0) hints_.hear(lead, loudness);
    } else if (player.noise >= own(context.tuning).loud_noise) {
      noise_ = {context.now, player.noise, lead};
    }
  }
}

bool Stalker::may_come_out(const StepContext& context, bool again) const {
  const Duration rest = own(context.tuning).rest;
  return direction_ != StalkerDirection::hold_backstage && context.in_play && !context.in_grace() &&
         !body_out_ && elapsed_ >= (again ? std::min(rest, between_hatches) : rest) &&
         context.phase != Phase::peak_fade;
}

bool Stalker::is_free(const StepContext& context) const {
  return stage_ == Stage::backstage && may_come_out(context) && context.phase != Phase::relax;
}

std::string Stalker::waits_for(const StepContext& context, bool accepted) const {
  const StalkerTuning& tuning = own(context.tuning);
  const auto at = [](Moment moment) { return clock_text(seconds(moment.time_since_epoch())); };
  if (!has_mind_ && !accepted) return "the game does not accept StageChange";
  if (direction_ == StalkerDirection::hold_backstage) {
    return "held backstage by a script since " + at(directed_at_);
  }
  if (!context.may_spawn()) return why_no_spawns(context);
  if (context.in_grace()) return why_no_attack(context);
  if (disabled_) return "the game has disabled it";
  if (body_out_) return "it is on its way to a hatch";
  if (context.now < quiet_until_) return "the game did not carry out its last StageChange";
  if (put_off_ > 0ms) return "no room out of sight has a hatch that is free";
  if (context.tuning.rhythm.encounter_every > 0ms) return "";
  const Duration wait =
      std::max(tuning.rest, mix(tuning.backstage.min, tuning.backstage.max, luck_));
  return "its timer runs until " + at(context.now - elapsed_ + wait);
}

std::optional<Reason> Stalker::why_come_out(const StepContext& context) const {
  const StalkerTuning& tuning = own(context.tuning);
  if (direction_ == StalkerDirection::call_out) return Reason{"a script called it out"};
  if (!may_come_out(context, prompt_.again)) return std::nullopt;
  if (prompt_.heeds_noise && context.now - noise_.at <= noise_lingers) {
    return Reason{
        fmt::format("a noise of {:.2f} passed {:.2f}", noise_.loudness, tuning.loud_noise),
        noise_.maker};
  }
  if (context.phase == Phase::relax) return std::nullopt;
  if (on_rhythm_) return prompt_.come_out;
  if (elapsed_ < mix(tuning.backstage.min, tuning.backstage.max, luck_)) return std::nullopt;
  return Reason{fmt::format("it has been backstage for {:.0f} s", seconds(elapsed_))};
}

std::optional<Reason> Stalker::why_leave(const StepContext& context) const {
  if (direction_ == StalkerDirection::hold_backstage) return Reason{"a script holds it backstage"};
  if (fleeing_) return Reason{"fire drove it off"};
  const StalkerTuning& tuning = own(context.tuning);
  const bool persists = prompt_.persists && !called_out_;
  if (menace_ >= 1 && !persists) return Reason{"the menace gauge is full"};
  if (elapsed_ >= tuning.max_frontstage) {
    return Reason{fmt::format("it has been frontstage for {:.0f} s", seconds(elapsed_))};
  }
  if (called_out_) return std::nullopt;
  if (prompt_.leave) return prompt_.leave;
  if (context.phase == Phase::peak_fade) return Reason{"pacing reached Peak Fade"};
  if (context.team.sheltered() && stranded_ >= longest_at_safe_room) {
    return Reason{"everyone is in a safe room"};
  }
  if (stranded_ >= tuning.stranded) return Reason{"it has no way to any player"};
  return std::nullopt;
}

void Stalker::come_out(Reason reason, const StepContext& context, std::span<const RoomIndex> busy,
                       Outbox& outbox) {
  std::optional<PlayerIndex> target = reason.player;
  if (!target || !context.team[*target].active() ||
      context.team[*target].sheltered(context.level)) {
    target = context.team.pick_target(context.level, context.tuning.population, random_);
  }
  const auto place_it = on_rhythm_ ? place_stalker_ahead : place_stalker;
  const Placement where =
      target ? place_it(context, context.team[*target], busy, random_) : Placement{};
  // Left to choose, the game might well pick the hatch that another stalker is in.
  if (!where.room && !busy.empty() && put_off_ < hatch_busy_for) {
    put_off_ += step_length;
    return;
  }
  ask(Stage::frontstage, where, std::move(reason), context.now, outbox);
  presumed_walk_.come_out(where.room, where.metres);
  if (body_out_) return;
  last_visit_room_ = std::exchange(report_.room, std::nullopt);
  report_.position.reset();
}

void Stalker::leave(Reason reason, const StepContext& context, std::span<const RoomIndex> busy,
                    Outbox& outbox) {
  const std::optional<RoomIndex> from = place().room;
  const Placement where = from ? find_way_backstage(context, *from, busy, random_) : Placement{};
  const bool near_the_players = stranded_ == 0ms;
  ask(Stage::backstage, where, std::move(reason), context.now, outbox);
  if (random_.chance(own(context.tuning).trap_chance) && where.room && near_the_players &&
      !fleeing_ && (has_mind_ || outbox.accepts<Trap>()) && direction_ == StalkerDirection::none) {
    trap_ = {.room = *where.room, .hatch = where.hatch, .planned = true};
  }
}

void Stalker::ask(Stage stage, const Placement& where, Reason reason, Moment now, Outbox& outbox) {
  const CommandSeq seq =
      outbox.give(StageChange{id_, stage, where.room, where.hatch}, std::move(reason));
  asked_ = {seq, stage, now, where.room, elapsed_, where.hatch};
  repeated_ = false;
  enter(stage);
}

void Stalker::enter(Stage stage) {
  if (stage == stage_) return;
  stage_ = stage;
  elapsed_ = overtime_ = stranded_ = put_off_ = 0ms;
  luck_ = random_.unit();
  called_out_ = false;
  trap_ = {};
  hints_.reset();
  presumed_walk_.come_out(std::nullopt, unknown_distance_m);
}

}  // namespace dread
