// Rules about the stalker's comings and goings, and what it is told.
#include <algorithm>

#include "sim/referee/rule.h"

namespace dread::referee {
namespace {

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
    double engaged_at = never;
    double loud_at = never;
    v1::StalkerDirection direction = v1::STALKER_DIRECTION_UNSPECIFIED;
    double directed_at = never;
    bool called_out = false;  // For this stay.
    // The last entrance, and when the rest before it began, in case the game refuses.
    std::uint32_t entrance_seq = 0;
    double rested_since = 0;
    double refused_at = never;
  };

  virtual void check(const v1::Command& /*command*/) {}
  virtual void check(const Stalker& /*stalker*/) {}

  std::map<std::string, Stalker> stalkers;

 private:
  void on_command(const v1::Command& command) final {
    check(command);
    if (!command.has_stage_change()) return;
    Stalker& stalker = stalkers[command.stage_change().agent_id()];
    const bool out = command.stage_change().stage() == v1::STAGE_FRONTSTAGE;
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
      if (event.has_command_result() &&
          event.command_result().command_seq() == stalker.entrance_seq) {
        stalker.out = false;
        stalker.since = stalker.rested_since;
        stalker.refused_at = facts.now;
      }
    }
  }

  void after_frame() final {
    for (const v1::AgentState& agent : facts.frame->agents()) {
      if (agent.engaged()) stalkers[agent.agent_id()].engaged_at = facts.now;
    }
    for (auto& [id, stalker] : stalkers) {
      for (const auto& [name, player] : facts.players) {
        if (player.state.noise() >= stalker.tuning->loud_noise()) stalker.loud_at = facts.now;
      }
      // A call is good for one stay.
      if (stalker.out && stalker.direction == v1::STALKER_DIRECTION_CALL_OUT) {
        stalker.called_out = true;
        if (facts.since(std::max(stalker.directed_at, stalker.since)) > slack_s)
          stalker.direction = {};
      }
      check(stalker);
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
    const double rested = facts.since(stalker.since) + slack_s;
    require(!stalker.out && rested >= stalker.tuning->rest_s(), "an entrance without rest");
    require(facts.phase != v1::PHASE_PEAK_FADE, "an entrance in Peak Fade");
    constexpr double noise_lingers_s = 5;
    if (facts.since(stalker.loud_at) <= noise_lingers_s + slack_s) return;
    require(facts.phase != v1::PHASE_RELAX, "an entrance in a quiet Relax");
    require(rested >= stalker.tuning->min_backstage_s(), "an early entrance with no noise");
  }
};

class EntranceRooms : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const v1::Command& command) override {
    const v1::StageChange& change = command.stage_change();
    if (change.stage() != v1::STAGE_FRONTSTAGE || change.room().empty()) return;
    const v1::Room& room = facts.level.room(change.room());
    require(!facts.seen(change.room()) && !room.safe(), "an entrance in view, or in a safe room");
    if (!facts.level.has_hatches()) return;
    require(std::ranges::count(room.hatches(), change.hatch_id(), &v1::Hatch::id) > 0,
            "an entrance without a hatch");
  }
};

class StalkerComes : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const Stalker& stalker) override {
    constexpr double patience_s = 3;
    if (facts.phase != v1::PHASE_BUILD_UP || !facts.in_play()) barred_at_ = facts.now;
    if (stalker.direction == v1::STALKER_DIRECTION_HOLD_BACKSTAGE) barred_at_ = facts.now;
    if (stalker.out || facts.since(std::max(barred_at_, stalker.refused_at)) <= patience_s) return;
    const double longest = std::max(stalker.tuning->max_backstage_s(), stalker.tuning->rest_s());
    require(facts.since(stalker.since) <= longest + patience_s, "a stalker that does not come");
  }

  double barred_at_ = 0;
};

class StalkerGoes : public StalkerRule {
  using StalkerRule::StalkerRule;

  void check(const Stalker& stalker) override {
    if (facts.phase != v1::PHASE_PEAK_FADE) fade_began_ = facts.now;
    if (!stalker.out || facts.since(stalker.engaged_at) <= slack_s) return;
    require(facts.since(stalker.since) <= stalker.tuning->max_frontstage_s() + slack_s,
            "a stalker that outstays its time");
    require(stalker.called_out || facts.since(fade_began_) <= slack_s,
            "a stalker that stays through Peak Fade");
  }

  double fade_began_ = 0;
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
  rules["stalker_goes"] = std::make_unique<StalkerGoes>(facts);
  rules["hints"] = std::make_unique<Hints>(facts);
}

}  // namespace dread::referee
