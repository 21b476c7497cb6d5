// Rules about the stalker's comings and goings, and what it is told.
#include <algorithm>

#include "sim/referee/rule.h"

namespace dread::referee {
namespace {

bool chases(const v1::Order& order) {
  return order.kind() == v1::ORDER_KIND_ATTACK ||
         (order.kind() == v1::ORDER_KIND_CHASE && order.gait() == v1::GAIT_RUN);
}

// Keeps track of each stalker for the rules below.
class StalkerRule : public Rule {
 public:
  explicit StalkerRule(const Facts& known) : Rule(known) {
    for (const v1::StalkerTuning& own : tuning.stalkers()) stalkers[own.id()].tuning = &own;
  }

 protected:
  struct Stalker {
    const v1::StalkerTuning* tuning = &v1::StalkerTuning::default_instance();
    bool out = false;
    double since = 0;
    double entered_at = never;
    double engaged_at = never;
    double chased_at = never;  // Staring at a player, or walking after one, is not yet a chase.
    double loud_at = never;
    v1::StalkerDirection direction = v1::STALKER_DIRECTION_UNSPECIFIED;
    double directed_at = never;
    bool called_out = false;  // For this stay.
    // The last entrance, and when the rest before it began, in case the game refuses.
    std::uint32_t entrance_seq = 0;
    double rested_since = 0;
    double refused_at = never;
    // Where it was last sent through a hatch, and where and until when it has a trap.
    std::string hatch_room;
    double hatch_at = never;
    std::string trap_room;
    double trap_until = never;
    // The game or its mind had it on the other stage than the last command did.
    double differed_at = never;
  };

  virtual void check(const v1::Command& /*command*/) {}
  virtual void check(const std::string& /*id*/, const Stalker& /*stalker*/) {}

  bool springs_trap(const v1::StageChange& change) {
    const Stalker& stalker = stalkers[change.agent_id()];
    return facts.now <= stalker.trap_until + slack_s && change.room() == stalker.trap_room;
  }

  std::map<std::string, Stalker> stalkers;

 private:
  void on_command(const v1::Command& command) final {
    check(command);
    if (command.has_trap()) {
      Stalker& stalker = stalkers[command.trap().agent_id()];
      stalker.trap_room = command.trap().room();
      stalker.trap_until = facts.now + command.trap().duration_ms() / 1000.0;
    }
    if (!command.has_stage_change()) return;
    Stalker& stalker = stalkers[command.stage_change().agent_id()];
    stalker.hatch_room = command.stage_change().room();
    stalker.hatch_at = facts.now;
    stalker.trap_until = never;
    const bool out = command.stage_change().stage() == v1::STAGE_FRONTSTAGE;
    if (out) stalker.entered_at = facts.now;
    if (std::exchange(stalker.out, out) == out) return;
    stalker.called_out = false;
    stalker.entrance_seq = command.seq();
    stalker.rested_since = std::exchange(stalker.since, facts.now);
  }

  void on_event(const v1::GameEvent& event) final {
    for (auto& [id, stalker] : stalkers) {
      if (event.has_restart()) stalker = {.tuning = stalker.tuning, .since = facts.now};
      if (event.sound().loudness() >= stalker.tuning->loud_noise()) stalker.loud_at = facts.now;
      if (event.script().has_direct_stalker()) {
        stalker.direction = event.script().direct_stalker().direction();
        stalker.directed_at = facts.now;
      }
      if (event.command_result().outcome() == v1::OUTCOME_FAILED &&
          event.command_result().command_seq() == stalker.entrance_seq &&
          facts.agent(id) == nullptr) {
        stalker.out = false;
        stalker.since = stalker.rested_since;
        stalker.refused_at = facts.now;
        stalker.hatch_at = never;
      }
    }
  }

  void after_frame() final {
    for (const v1::AgentState& agent : facts.frame->agents()) {
      const auto stalker = stalkers.find(agent.agent_id());
      if (stalker != stalkers.end() && agent.engaged() &&
          facts.agent(agent.agent_id()) == nullptr) {
        stalker->second.engaged_at = stalker->second.chased_at = facts.now;
      }
    }
    for (auto& [id, stalker] : stalkers) {
      if (const v1::AgentStatus* mind = facts.agent(id)) {
        if (!mind->order().player_id().empty()) stalker.engaged_at = facts.now;
        if (chases(mind->order())) stalker.chased_at = facts.now;
        const bool body_out = mind->stage() == v1::STAGE_FRONTSTAGE ||
                              mind->order().kind() == v1::ORDER_KIND_LEAVE_HATCH;
        if (body_out && !stalker.out) stalker.differed_at = facts.now;
      }
      for (const auto& [name, player] : facts.players) {
        if (player.state.noise() >= stalker.tuning->loud_noise()) stalker.loud_at = facts.now;
      }
      // A call is good for one stay.
      if (stalker.out && stalker.direction == v1::STALKER_DIRECTION_CALL_OUT) {
        stalker.called_out = true;
        if (facts.since(std::max(stalker.directed_at, stalker.since)) > slack_s)
          stalker.direction = {};
      }
      check(id, stalker);
    }
  }
};

class EntranceTimes : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    if (command.stage_change().stage() != v1::STAGE_FRONTSTAGE) return;
    const Stalker& stalker = stalkers[command.stage_change().agent_id()];
    if (stalker.direction == v1::STALKER_DIRECTION_CALL_OUT) return;
    require(stalker.direction != v1::STALKER_DIRECTION_HOLD_BACKSTAGE, "an entrance while held");
    const double rested = facts.since(std::max(stalker.since, stalker.differed_at)) + slack_s;
    // Under a rhythm, one visit may use several hatches.
    const double rest_s = std::min(stalker.tuning->rest_s(), has_rhythm() ? 3 : 1e9);
    require(!stalker.out && rested >= rest_s, "an entrance without rest");
    require(facts.phase != v1::PHASE_PEAK_FADE, "an entrance in Peak Fade");
    constexpr double noise_lingers_s = 5;
    if (facts.since(stalker.loud_at) <= noise_lingers_s + slack_s ||
        springs_trap(command.stage_change()))
      return;
    require(facts.phase != v1::PHASE_RELAX, "an entrance in a quiet Relax");
    require(has_rhythm() || rested >= stalker.tuning->min_backstage_s(),
            "an early entrance with no noise");
  }
};

class EntranceRooms : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    const v1::StageChange& change = command.stage_change();
    if (change.stage() != v1::STAGE_FRONTSTAGE || change.room().empty() || springs_trap(change))
      return;
    const v1::Room& room = facts.level.room(change.room());
    require(!facts.seen(change.room()) && !room.safe(), "an entrance in view, or in a safe room");
    if (!facts.level.has_hatches()) return;
    require(std::ranges::count(room.hatches(), change.hatch_id(), &v1::Hatch::id) > 0,
            "an entrance without a hatch");
  }
};

class StalkerComes : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const std::string& /*id*/, const Stalker& stalker) override {
    // It may wait for another stalker to be done with a hatch.
    const double patience_s = stalkers.size() > 1 ? 14 : 3;
    if (facts.phase != v1::PHASE_BUILD_UP ||
        facts.since(facts.maybe_sheltered_at) <= tuning.pacing().max_grace_s()) {
      barred_at_ = facts.now;
    }
    if (stalker.direction == v1::STALKER_DIRECTION_HOLD_BACKSTAGE) barred_at_ = facts.now;
    if (has_rhythm()) return check_rhythm(stalker, patience_s);
    if (stalker.out || facts.since(barred_at_) <= patience_s) return;
    // After many refusals it starts its wait again.
    constexpr double ask_again_s = 10;
    const double waited = facts.since(
        std::max({stalker.since, stalker.differed_at, stalker.refused_at + ask_again_s}));
    const double longest = std::max(stalker.tuning->max_backstage_s(), stalker.tuning->rest_s());
    require(waited <= longest + patience_s, "a stalker that does not come");
  }

  // Stalkers take turns, so it is enough that any of them comes.
  void check_rhythm(const Stalker& stalker, double patience_s) {
    constexpr double omen_s = 8;
    constexpr double ask_again_s = 10;
    const v1::RhythmTuning& rhythm = tuning.rhythm();
    busy_at_ = std::max({busy_at_, stalker.out ? facts.now : stalker.since, stalker.differed_at,
                         stalker.refused_at + ask_again_s});
    if (facts.since(barred_at_) <= patience_s + omen_s) return;
    double longest =
        std::max(rhythm.first_within_s(), rhythm.encounter_every_s() * (1 + 1.7 * rhythm.spread()));
    for (const v1::StalkerTuning& any : tuning.stalkers())
      longest = std::max(longest, any.rest_s());
    require(facts.since(busy_at_) <= longest + patience_s + omen_s, "a rhythm that has stopped");
  }

  double barred_at_ = 0;
  double busy_at_ = 0;
};

// A chase is a contact by anyone's account. An entrance after a real rest begins a new visit.
class LeastGap : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    constexpr double longest_between_approaches_s = 21 + slack_s;
    constexpr double noise_lingers_s = 5;
    if (!has_rhythm() || command.stage_change().stage() != v1::STAGE_FRONTSTAGE) return;
    const Stalker& stalker = stalkers[command.stage_change().agent_id()];
    if (stalker.direction == v1::STALKER_DIRECTION_CALL_OUT ||
        facts.since(stalker.loud_at) <= noise_lingers_s + slack_s ||
        facts.since(std::max(stalker.since, stalker.differed_at)) <= longest_between_approaches_s) {
      return;
    }
    const v1::RhythmTuning& rhythm = tuning.rhythm();
    const double least_s =
        rhythm.has_least_gap_s() ? rhythm.least_gap_s() : rhythm.encounter_every_s() * 3 / 8;
    require(facts.since(chased_at_) + 1 >= least_s, "an entrance within the least gap");
  }

  // A chase that a restart or a cut-scene cuts short may never be seen by a step.
  void check(const std::string& /*id*/, const Stalker& stalker) override {
    if (stalker.chased_at != facts.now || !stalker.out || facts.step == 0) {
      began_ = stalker.out ? facts.now : began_;
    } else if (facts.since(std::max(began_, stalker.since)) > 1) {
      chased_at_ = facts.now;
    }
  }

  double began_ = 0;
  double chased_at_ = never;
};

// Being engaged keeps it out only for so long without anyone being hurt.
class StalkerGoes : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const std::string& id, const Stalker& stalker) override {
    constexpr double safe_room_s = 5;
    if (facts.phase != v1::PHASE_PEAK_FADE) fade_began_ = facts.now;
    if (!facts.sheltered()) sheltered_since_ = facts.now;
    double& had_a_way = had_a_way_[id];
    if (!stalker.out || may_have_a_way(id)) had_a_way = facts.now;
    if (!stalker.out) return;

    const bool engaged = facts.since(stalker.engaged_at) <= slack_s;
    const auto overdue = [&](double due) {
      if (!engaged) return facts.now > due + slack_s;
      return facts.now > std::max(due, facts.hurt_at) + stalker.tuning->overtime_s() + 1;
    };
    require(!overdue(stalker.since + stalker.tuning->max_frontstage_s()),
            "a stalker that outstays its time");
    if (stalker.called_out) return;
    require(!overdue(std::max(fade_began_, stalker.since)),
            "a stalker that stays through Peak Fade");
    require(!overdue(std::max(sheltered_since_, stalker.since) + safe_room_s + 1),
            "a stalker that waits at a safe room");
    require(!overdue(had_a_way + stalker.tuning->stranded_s() + 3), "a stalker that is stranded");
  }

  // The search is slow, so it is made once a second.
  bool may_have_a_way(const std::string& id) {
    bool& answer = has_a_way_.try_emplace(id, true).first->second;
    if (facts.frame->game_time_ms() % 1000 != 0) return answer;
    const auto body = facts.agents.find(id);
    const auto reaches = [&](const auto& entry) {
      return body->second.maybe([&](const std::string& from) {
        return from.empty() || entry.second.is.maybe([&](const std::string& to) {
          return to.empty() || facts.level.stalker_can_walk(from, to);
        });
      });
    };
    const bool reported =
        std::ranges::any_of(facts.frame->agents(), [&](const v1::AgentState& state) {
          return state.agent_id() == id && !state.room().empty();
        });
    return answer =
               !reported || !facts.level.known() || std::ranges::any_of(facts.players, reaches);
  }

  double fade_began_ = 0;
  double sheltered_since_ = 0;
  std::map<std::string, double> had_a_way_;
  std::map<std::string, bool> has_a_way_;
};

// A trap could be sprung at once, so it keeps to the rules of an entrance.
class Traps : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    if (command.trap().duration_ms() == 0) return;
    const Stalker& stalker = stalkers[command.trap().agent_id()];
    require(!stalker.out && facts.since(stalker.since) + slack_s >= stalker.tuning->rest_s(),
            "a trap without rest");
  }

  void check(const std::string& id, const Stalker& stalker) override {
    if (facts.phase != v1::PHASE_PEAK_FADE) fade_began_ = facts.now;
    require(facts.now >= stalker.trap_until || facts.since(fade_began_) <= slack_s,
            "a trap in Peak Fade");
    const auto emerges = [&](const v1::Command& command) {
      return command.order().agent_id() == id &&
             command.order().kind() == v1::ORDER_KIND_LEAVE_HATCH;
    };
    if (!std::ranges::any_of(facts.update->commands(), emerges) || facts.restarts()) return;
    // One frame may hold several steps, and so both its entrance and its recall.
    require(stalker.out || stalker.entered_at == facts.now,
            "an entrance that no StageChange showed");
  }

  double fade_began_ = 0;
};

class HatchesNotShared : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    constexpr double climb_s = 5;
    const v1::StageChange& change = command.stage_change();
    if (change.room().empty() || springs_trap(change)) return;
    for (const auto& [id, other] : stalkers) {
      require(id == change.agent_id() || other.hatch_room != change.room() ||
                  facts.since(other.hatch_at) > climb_s,
              "two stalkers sent through one hatch");
    }
  }
};

class Hints : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    if (!command.has_hint()) return;
    const v1::Hint& hint = command.hint();
    const std::set<std::string> rooms(hint.rooms().begin(), hint.rooms().end());
    const auto safe = [&](const std::string& id) { return facts.level.room(id).safe(); };
    require(stalkers[hint.agent_id()].out, "a hint to a stalker that is backstage");
    require(!rooms.empty() && std::cmp_equal(rooms.size(), hint.rooms_size()), "a room twice");
    if (!facts.level.known()) return;
    require(std::ranges::none_of(rooms, safe), "a hint at a safe room");
    require(facts.level.connected(rooms), "a hint in pieces");
    if (rooms.size() >= 3) return;
    for (const std::string& room : rooms) {
      for (const std::string& next : facts.level.onward(room)) {
        require(safe(next) || rooms.contains(next), "a small hint that had room to grow");
      }
    }
  }
};

}  // namespace

void add_stalker_rules(const Facts& facts, Rules& rules) {
  rules["entrance_times"] = std::make_unique<EntranceTimes>(facts);
  rules["entrance_rooms"] = std::make_unique<EntranceRooms>(facts);
  rules["stalker_comes"] = std::make_unique<StalkerComes>(facts);
  rules["least_gap"] = std::make_unique<LeastGap>(facts);
  rules["stalker_goes"] = std::make_unique<StalkerGoes>(facts);
  rules["traps"] = std::make_unique<Traps>(facts);
  rules["hatches_not_shared"] = std::make_unique<HatchesNotShared>(facts);
  rules["hints"] = std::make_unique<Hints>(facts);
}

}  // namespace dread::referee
