// Rules about the cycle of phases.
#include "sim/referee/rule.h"

namespace dread::referee {
namespace {

class PhaseOrder : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    const v1::Phase next = command.phase_change().phase();
    if (facts.phase == v1::PHASE_UNSPECIFIED) {
      require(next == v1::PHASE_BUILD_UP, "a first command that is not Build Up");
    } else if (command.has_phase_change() && !facts.scripted()) {
      require(next == facts.phase % v1::PHASE_RELAX + 1, "a phase out of turn");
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
    if (waits || facts.scripted()) held_at_ = facts.now;
    if (facts.since(held_at_) <= slack_s) return;
    require(lasted_ <= longest() + 1, "a phase past its time limit");
  }

  double longest() const {
    const v1::PacingTuning& pacing = tuning.pacing();
    switch (facts.phase) {
      case v1::PHASE_SUSTAIN_PEAK: return pacing.max_sustain_s();
      case v1::PHASE_PEAK_FADE: return pacing.max_fade_s();
      case v1::PHASE_RELAX: return pacing.max_relax_s();
      default: return pacing.max_build_up_s();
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
    if (facts.phase != v1::PHASE_UNSPECIFIED && !facts.scripted()) {
      require(may_end(facts.since(began_) + slack_s), "a phase that ended without cause");
    }
    began_ = facts.now;
    walked_m_ = last_step_m_;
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
  }

  double began_ = 0;
  double walked_m_ = 0;
  double last_step_m_ = 0;
  std::map<std::string, std::string> rooms_;
};

class Waves : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    if (!command.has_wave_over()) return;
    require(!facts.waves.empty() && facts.waves.front().id() == command.wave_over().id(),
            "the end of a wave that was not running");
  }

  void after_frame() override {
    const std::string id = facts.waves.empty() ? "" : facts.waves.front().id();
    if (std::exchange(running_, id) != id) began_ = facts.now;
    if (facts.waves.empty() || facts.since(began_) <= slack_s) return;
    require(facts.phase == v1::PHASE_SUSTAIN_PEAK, "a wave outside Sustain Peak");
    const v1::StartWave& wave = facts.waves.front();
    if (wave.kind() != v1::WAVE_KIND_HOLDOUT) return;
    const double length =
        wave.duration_ms() > 0 ? wave.duration_ms() / 1000.0 : tuning.waves().holdout_s();
    require(facts.since(began_) <= length + slack_s, "a holdout past its time");
  }

  std::string running_;
  double began_ = 0;
};

}  // namespace

void add_pacing_rules(const Facts& facts, Rules& rules) {
  rules["phase_order"] = std::make_unique<PhaseOrder>(facts);
  rules["phases_end"] = std::make_unique<PhasesEnd>(facts);
  rules["phases_end_for_cause"] = std::make_unique<PhasesEndForCause>(facts);
  rules["waves"] = std::make_unique<Waves>(facts);
}

}  // namespace dread::referee
