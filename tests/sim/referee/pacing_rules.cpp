// Rules about the cycle of phases.
#include "sim/referee/rule.h"

namespace dread::referee {
namespace {

// How long a Build Up at its time limit waits for a threat.
constexpr double threat_wait_s = 30;
// The longest that a double strike holds a peak.
constexpr double double_strike_s = 40;

// The answer to a restart comes with its frame, or after the cut-scene that it was in.
bool just_restarted(const Facts& facts) {
  return facts.restarts() || facts.since(facts.restarted_at) <= slack_s;
}

class PhaseOrder : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    const v1::Phase next = command.phase_change().phase();
    if (facts.phase == v1::PHASE_UNSPECIFIED) {
      require(next == v1::PHASE_BUILD_UP, "a first command that is not Build Up");
    } else if (command.has_phase_change() && !facts.scripted()) {
      const bool skips_peak =
          next == v1::PHASE_RELAX && (facts.phase == v1::PHASE_BUILD_UP || just_restarted(facts));
      require(skips_peak || next == facts.phase % v1::PHASE_RELAX + 1, "a phase out of turn");
    }
  }
};

class PhasesEnd : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    if (command.has_phase_change()) lasted_ = 0;
  }

  void after_frame() override {
    const bool waits = facts.phase == v1::PHASE_BUILD_UP && !facts.in_play();
    if (!std::exchange(waited_, waits) && !waits) lasted_ += facts.step;
    if (facts.restarts() && facts.phase == v1::PHASE_BUILD_UP) lasted_ = 0;
    if (waits || facts.scripted()) held_at_ = facts.now;
    if (facts.since(held_at_) <= slack_s) return;
    // A hunt may begin late in a peak that a wave or a script was holding.
    const bool hunted = facts.phase == v1::PHASE_SUSTAIN_PEAK && facts.since(held_at_) <= hunt_s();
    require(hunted || lasted_ <= longest() + 1, "a phase past its time limit");
  }

  double hunt_s() const {
    return has_rhythm() ? std::max(tuning.rhythm().max_hunt_s(), double_strike_s) : 0;
  }

  double longest() const {
    const v1::PacingTuning& pacing = tuning.pacing();
    switch (facts.phase) {
      case v1::PHASE_SUSTAIN_PEAK: return pacing.max_sustain_s() + hunt_s();
      case v1::PHASE_PEAK_FADE: return pacing.max_fade_s();
      case v1::PHASE_RELAX: return pacing.max_relax_s();
      default: return pacing.max_build_up_s() + threat_wait_s;
    }
  }

  double lasted_ = 0;
  bool waited_ = false;
  double held_at_ = never;
};

class PhasesEndForCause : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    if (!command.has_phase_change()) return;
    if (facts.phase != v1::PHASE_UNSPECIFIED && !facts.scripted() && !just_restarted(facts)) {
      const double lasted = facts.since(began_) + slack_s;
      require(may_end(lasted), "a phase that ended without cause");
      if (facts.phase == v1::PHASE_BUILD_UP && command.phase_change().phase() == v1::PHASE_RELAX) {
        require(lasted >= tuning.pacing().max_build_up_s() + threat_wait_s,
                "a peak that was skipped");
      }
    }
    began_ = facts.now;
    walked_m_ = 0;
    for (const auto& [when, metres] : lately_m_) walked_m_ += metres;
  }

  bool may_end(double lasted) const {
    const v1::PacingTuning& pacing = tuning.pacing();
    switch (facts.phase) {
      case v1::PHASE_BUILD_UP:
        return lasted >= pacing.max_build_up_s() ||
               (lasted >= pacing.min_build_up_s() &&
                facts.most_intensity() >= pacing.peak_intensity());
      case v1::PHASE_SUSTAIN_PEAK: return lasted >= pacing.min_sustain_s();
      case v1::PHASE_PEAK_FADE:
        return lasted >= pacing.max_fade_s() || facts.least_intensity() < pacing.fade_intensity();
      default: return lasted >= pacing.min_relax_s() || walked_m_ + 0.1 >= pacing.relax_advance_m();
    }
  }

  // A team cannot have advanced further than its players have walked, unless one of them appears,
  // or comes back, somewhere ahead.
  void after_frame() override {
    constexpr double any_distance_m = 1e9;
    last_step_m_ = 0;
    for (const auto& [id, player] : facts.players) {
      const std::string room = player.active() ? player.state.room() : "";
      const std::string before = std::exchange(rooms_[id], room);
      if (room == before || room.empty()) continue;
      const double metres = facts.level.metres_between(before, room);
      last_step_m_ += metres > 0 ? metres : any_distance_m;
    }
    walked_m_ += last_step_m_;
    // The director may believe a move through a doorway a second after it was first reported.
    lately_m_.emplace_back(facts.now, last_step_m_);
    while (facts.since(lately_m_.front().first) > 1.5) lately_m_.pop_front();
  }

  double began_ = 0;
  double walked_m_ = 0;
  double last_step_m_ = 0;
  std::deque<std::pair<double, double>> lately_m_;
  std::map<std::string, std::string> rooms_;
};

class Waves : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    if (!command.has_wave_over()) return;
    require(!facts.waves.empty() && facts.waves.front().id() == command.wave_over().id(),
            "the end of a wave that was not running");
    if (facts.waves.empty() || !holdout() || facts.since(stopped_at_) <= slack_s) return;
    require(maybe_exposed_ + 1 >= length(), "a holdout that was won by sitting it out");
  }

  void after_frame() override {
    const std::string id = facts.waves.empty() ? "" : facts.waves.front().id();
    if (std::exchange(running_, id) != id) {
      began_ = facts.now;
      surely_exposed_ = maybe_exposed_ = 0;
    } else {
      surely_exposed_ += was_in_play_ ? facts.step : 0;
      maybe_exposed_ += was_maybe_in_play_ ? facts.step : 0;
    }
    was_in_play_ = facts.in_play();
    was_maybe_in_play_ = facts.maybe_in_play();
    if (facts.waves.empty() || facts.since(began_) <= slack_s) return;
    require(facts.phase == v1::PHASE_SUSTAIN_PEAK, "a wave outside Sustain Peak");
    if (holdout()) require(surely_exposed_ <= length() + 1, "a holdout past its time");
  }

  void on_event(const v1::GameEvent& event) override {
    if (event.script().has_stop_wave()) stopped_at_ = facts.now;
  }

  bool holdout() const { return facts.waves.front().kind() == v1::WAVE_KIND_HOLDOUT; }
  double length() const {
    const std::uint32_t given_ms = facts.waves.front().duration_ms();
    return given_ms > 0 ? given_ms / 1000.0 : tuning.waves().holdout_s();
  }

  std::string running_;
  double stopped_at_ = never;
  double surely_exposed_ = 0;
  double maybe_exposed_ = 0;
  bool was_in_play_ = false;
  bool was_maybe_in_play_ = false;
  double began_ = 0;
};

// The clock alone makes no peak: something must have happened to a player, or be after one.
class PeaksHaveAThreat : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    constexpr double lately_s = 5;
    if (command.phase_change().phase() != v1::PHASE_SUSTAIN_PEAK || facts.scripted()) return;
    require(facts.most_intensity() > 0.01 || facts.since(threat_at_) <= lately_s + slack_s ||
                stressed(),
            "a peak with nothing there");
  }

  void after_frame() override {
    const auto engaged = [](const auto& entry) { return entry.second.state.engaged(); };
    if (stressed() || std::ranges::any_of(facts.players, engaged) ||
        std::ranges::any_of(facts.update->status().groups(), &v1::Group::engaged)) {
      threat_at_ = facts.now;
    }
  }

  bool stressed() const {
    return std::ranges::any_of(
        facts.update->status().players(),
        [](const v1::PlayerStatus& player) { return player.intensity() > 0; });
  }

  double threat_at_ = never;
};

class RestartsAreCalm : public Rule {
  using Rule::Rule;

  void after_frame() override {
    if (!facts.restarts() || facts.scripted() || facts.frame->hold()) return;
    require(facts.phase != v1::PHASE_SUSTAIN_PEAK && facts.phase != v1::PHASE_PEAK_FADE,
            "an attempt that begins at a peak");
  }
};

// Nothing is sent after a team that has only just left a safe room or restarted.
class Grace : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    const v1::SpawnKind kind = command.spawn().kind();
    const bool hunts = kind == v1::SPAWN_KIND_SPECIAL ||
                       (kind == v1::SPAWN_KIND_MOB && facts.waves.empty()) ||
                       (command.stage_change().stage() == v1::STAGE_FRONTSTAGE && !called_out_);
    if (!hunts) return;
    require(facts.since(std::max(sheltered_at_, facts.restarted_at)) + slack_s >=
                tuning.pacing().min_grace_s(),
            "a hunter in the grace time");
  }

  void on_event(const v1::GameEvent& event) override {
    if (event.has_restart()) called_out_ = false;
    if (!event.script().has_direct_stalker()) return;
    called_out_ = event.script().direct_stalker().direction() == v1::STALKER_DIRECTION_CALL_OUT;
  }

  // The director looks at the team only while time passes.
  void after_frame() override {
    constexpr double least_shelter_s = 1.2;
    sheltered_s_ = was_sheltered_ ? sheltered_s_ + (facts.frame->hold() ? 0 : facts.step) : 0;
    if (sheltered_s_ >= least_shelter_s) sheltered_at_ = facts.now;
    was_sheltered_ = facts.sheltered();
  }

  double sheltered_at_ = never;
  double sheltered_s_ = 0;
  bool was_sheltered_ = false;
  bool called_out_ = false;
};

}  // namespace

void add_pacing_rules(const Facts& facts, Rules& rules) {
  rules["phase_order"] = std::make_unique<PhaseOrder>(facts);
  rules["phases_end"] = std::make_unique<PhasesEnd>(facts);
  rules["phases_end_for_cause"] = std::make_unique<PhasesEndForCause>(facts);
  rules["peaks_have_a_threat"] = std::make_unique<PeaksHaveAThreat>(facts);
  rules["restarts_are_calm"] = std::make_unique<RestartsAreCalm>(facts);
  rules["grace"] = std::make_unique<Grace>(facts);
  rules["waves"] = std::make_unique<Waves>(facts);
}

}  // namespace dread::referee
