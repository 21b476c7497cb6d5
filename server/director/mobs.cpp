#include "director/mobs.h"

#include <fmt/format.h>

namespace dread {
namespace {

// A warning that no mob has followed for this long is given again.
constexpr Duration warning_lapses = 10s;

// A handful squeezed under the cap would use up the timer and frighten nobody.
bool fits(int size, const Scene& scene, const Enemies& enemies) {
  const int least = std::min({size, scaled(scene.tuning.mobs.size.min, scene.difficulty),
                              (scene.tuning.population.cap + 1) / 2});
  return enemies.space(scene.tuning.population) >= std::max(least, 1);
}

}  // namespace

int scaled(double size, double difficulty) {
  return std::max(static_cast<int>(std::round(size * difficulty)), 1);
}

void Mobs::step(const Scene& scene, bool held, Enemies& enemies, Cues& cues, Outbox& outbox) {
  const MobTuning& tuning = scene.tuning.mobs;
  if (!tuning.enabled) return;
  if (scene.building_up()) {
    built_up_ += step_length;
    without_contact_ = std::min(without_contact_ + step_length, scene.quiet);
  }
  if (warned_ && scene.now - *warned_ > tuning.warning + warning_lapses) warned_.reset();
  if (held || !scene.may_spawn() || !scene.calm_enough_for_more()) return;

  if (const int owed = retry_.due(scene.now); owed > 0) {
    send(owed, retry_reason, scene, enemies, outbox);
    return;
  }
  if (!warned_) {
    if (time_left(scene) > tuning.warning || !fits(size(scene), scene, enemies)) return;
    warned_ = scene.now;
    cues.warn_of_mob(scene, outbox);
  }
  if (scene.now - *warned_ < tuning.warning) return;
  const bool on_timer = built_up_ + tuning.warning >= interval(scene) || !scene.reports_combat;
  send(size(scene),
       on_timer
           ? fmt::format("the mob timer ran out after {:.0f} s of Build Up", seconds(built_up_))
           : fmt::format("no contact in {:.0f} s of Build Up", seconds(tuning.no_contact)),
       scene, enemies, outbox);
}

Group* Mobs::send(int size, std::string why, const Scene& scene, Enemies& enemies, Outbox& outbox) {
  if (!fits(size, scene, enemies)) return nullptr;
  const auto target = scene.team.pick_target(scene.level, scene.tuning.population, random_);
  if (!target) return nullptr;
  // A mob behind a rushing team would never catch it.
  const bool behind =
      random_.chance(scene.tuning.mobs.behind_share) && scene.journey.pace() != Pace::rushing;
  const Placement place =
      place_enemies(scene, scene.team[*target], behind ? Side::behind : Side::ahead, random_);

  if (scene.journey.pace() == Pace::rushing) why += "; the team is rushing";
  if (scene.journey.pace() == Pace::crawling) why += "; the team is crawling";
  if (place.side != Side::any) why += fmt::format("; it comes{}", in_words(place.side));
  restart(scene.now);
  first_ = false;
  last_sent_ = scene.now;
  return &enemies.spawn(
      {SpawnKind::mob, scene.tuning.mobs.archetype,
       std::min(size, enemies.space(scene.tuning.population)), place.room, target},
      place.metres, {std::move(why), target}, scene, outbox);
}

void Mobs::restart(Moment now) {
  luck_ = random_.unit();
  first_ = true;
  built_up_ = 0ms;
  without_contact_ = 0ms;
  since_ = now;
  warned_.reset();
  retry_.settle();
}

Duration Mobs::interval(const Scene& scene) const {
  const Range<Duration> range = first_ ? scene.tuning.mobs.first : scene.tuning.mobs.interval;
  return mix(range.min, range.max, luck_ * (1 - scene.pressure));
}

Duration Mobs::time_left(const Scene& scene) const {
  const Duration on_timer = interval(scene) - built_up_;
  if (!scene.reports_combat || scene.tuning.mobs.no_contact == 0ms) return on_timer;
  return std::min(on_timer, scene.tuning.mobs.no_contact - without_contact_);
}

// Larger after a long wait and under pressure, and smaller for a team that is already stressed.
int Mobs::size(const Scene& scene) const {
  const MobTuning& tuning = scene.tuning.mobs;
  const double waited = seconds(scene.now - since_) / seconds(tuning.interval.max);
  const double share = clamp01(waited + scene.pressure / 2) * (1 - scene.intensity);
  return scaled(mix(tuning.size.min, tuning.size.max, share), scene.difficulty);
}

}  // namespace dread
