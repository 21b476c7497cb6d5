// Rules that nothing of the pacing director's waits for ever on a world that does not answer.
#include <algorithm>

#include "sim/referee/rule.h"

namespace dread::referee {
namespace {

// With no hit, kill, presumed fight, chase or menace, a player's intensity does not stay where it
// is.
class IntensityFalls : public Rule {
  using Rule::Rule;

  struct Watch {
    float intensity = 0;
    double changed_at = 0;
    v1::Condition condition{};
  };

  void after_frame() override {
    const v1::DirectorStatus& status = facts.update->status();
    const auto hunts = [](const v1::AgentStatus& agent) {
      return !agent.order().player_id().empty();
    };
    const auto out = [](const v1::StalkerStatus& stalker) {
      return stalker.stage() == v1::STAGE_FRONTSTAGE;
    };
    const auto spawns = std::ranges::any_of(facts.update->commands(), &v1::Command::has_spawn);
    const bool kills = std::ranges::any_of(facts.frame->events(), &v1::GameEvent::has_kill);
    fights_ = fights_ || kills || facts.hurt_at != never;
    if (std::ranges::any_of(status.agents(), hunts) ||
        std::ranges::any_of(status.stalkers(), out) || kills || spawns ||
        (!fights_ && !status.groups().empty())) {
      stirred_at_ = facts.now;
    }
    // A frightened face makes up for the fall, until it has added all that it may.
    faces_ = faces_ || !facts.frame->faces().empty();
    const double longest = tuning.intensity().engaged_s() + tuning.intensity().hold_s() + 1 +
                           (faces_ ? tuning.emotion().limit() * tuning.intensity().fall_s() : 0);
    for (const v1::PlayerStatus& player : status.players()) {
      Watch& watch = watches_[player.player_id()];
      const auto known = facts.players.find(player.player_id());
      const v1::PlayerState& state =
          known != facts.players.end() ? known->second.state : v1::PlayerState::default_instance();
      // A fight that begins anew is something happening, and so is a death.
      if (watch.intensity != player.intensity() || !state.engaged() ||
          watch.condition != state.condition() ||
          player.intensity() <= tuning.emotion().limit() + 0.01) {
        watch = {player.intensity(), facts.now, state.condition()};
      }
      require(facts.since(std::max({watch.changed_at, stirred_at_, facts.hurt_at})) <= longest,
              "an intensity that is pinned with nothing happening");
    }
  }

  std::map<std::string, Watch> watches_;
  double stirred_at_ = 0;
  bool fights_ = false;
  bool faces_ = false;
};

// A panic wave ends within a bounded time of the last thing that came of it.
class PanicWavesEnd : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    if (command.has_spawn() || command.has_wave_over()) idle_ = 0;
  }

  void on_event(const v1::GameEvent& event) override {
    if (event.has_kill() || event.has_damage()) idle_ = 0;
    if (!event.has_census()) return;
    std::string census = event.census().SerializeAsString();
    if (census != census_) idle_ = 0;
    census_ = std::move(census);
  }

  void after_frame() override {
    // The furthest that a mob is placed, at the speed that it is presumed to come.
    constexpr double furthest_m = 1500;
    const bool moved = std::ranges::any_of(facts.players, [&](const auto& entry) {
      return entry.second.is.changed_at() == facts.now;
    });
    if (facts.waves.empty() || facts.waves.front().kind() == v1::WAVE_KIND_HOLDOUT || moved) {
      idle_ = 0;
      return;
    }
    if (facts.in_play()) idle_ += facts.step;
    const v1::PopulationTuning& population = tuning.population();
    const double walk_s = std::min(furthest_m, 4 * population.despawn_m()) / population.speed_mps();
    require(idle_ <= walk_s + 2 * population.stuck_s() + population.expiry_s() +
                         tuning.waves().gap_s() + tuning.bosses().mob_gap_s(),
            "a panic wave that waits for ever");
  }

  double idle_ = 0;
  std::string census_;
};

// A spawn that always fails is not tried again and again.
class RetriesEnd : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    // Each of a mob's and a wave's own counts allows five.
    constexpr int most_retries = 10;
    if (!command.has_spawn()) return;
    int& retries = retries_[command.spawn().kind()];
    retries = command.reason().starts_with("the game could not place") ? retries + 1 : 0;
    require(retries <= most_retries, "a spawn that is tried for ever");
  }

  std::map<v1::SpawnKind, int> retries_;
};

// Staying in one hiding spot is a habit too.
class LongHidesTeach : public Rule {
  using Rule::Rule;

  void on_command(const v1::Command& command) override {
    if (command.unlock().name().starts_with("search:"))
      taught_.insert(command.unlock().player_id());
  }

  void after_frame() override {
    const auto& rules = tuning.habits().unlocks();
    const auto rule = std::ranges::find(rules, "hide:*", &v1::UnlockRule::habit);
    if (rule == rules.end() || !facts.open.accepts().empty()) return;
    const double long_s = tuning.habits().long_hide_s();
    // A habit that fades as fast as it grows never unlocks anything.
    const double hides = std::ceil(rule->uses());
    if (tuning.habits().half_life_s() < hides * long_s || rule->lapses_below() > hides / 2) return;
    for (const auto& [id, player] : facts.players) {
      auto& [spot, since] = hides_[id];
      if (spot != player.state.hiding_spot() || facts.frame->hold() || facts.restarts() ||
          player.state.condition() != v1::CONDITION_UNSPECIFIED) {
        spot = player.state.hiding_spot();
        since = facts.frame->hold() || facts.restarts() ? -never : facts.now;
      }
      if (spot.empty()) continue;
      require(taught_.contains(id) || facts.since(since) <= hides * long_s + 2,
              "a hide that goes on for ever and teaches nothing");
    }
  }

  std::map<std::string, std::pair<std::string, double>> hides_;
  std::set<std::string> taught_;
};

}  // namespace

void add_progress_rules(const Facts& facts, Rules& rules) {
  rules["intensity_falls"] = std::make_unique<IntensityFalls>(facts);
  rules["panic_waves_end"] = std::make_unique<PanicWavesEnd>(facts);
  rules["retries_end"] = std::make_unique<RetriesEnd>(facts);
  rules["long_hides_teach"] = std::make_unique<LongHidesTeach>(facts);
}

}  // namespace dread::referee
