#include "director/population.h"

namespace dread {

// In order of their claim on the cap.
void Population::step(const Scene& scene, Cues& cues, Outbox& outbox) {
  const bool spawns = outbox.accepts<Spawn>();
  enemies.step(scene, outbox);
  if (spawns) bosses.step(scene, mobs.last_sent(), enemies, outbox);
  const bool boss_is_new = scene.now - bosses.last_sent() < scene.tuning.bosses.mob_gap;
  const bool in_wave = waves.running() != nullptr;
  waves.step(scene, boss_is_new, mobs, enemies, outbox);
  if (spawns) {
    mobs.step(scene, boss_is_new || enemies.boss_engaged() || in_wave, enemies, cues, outbox);
    specials.step(scene, enemies, outbox);
    wanderers.step(scene, enemies, outbox);
  }
  items.step(scene, outbox);
}

void Population::fail(CommandSeq seq, int count, const Level& level, Journey& journey, Moment now) {
  items.fail(seq);
  const std::optional<Group> failed = enemies.fail(seq, count);
  if (!failed) return;
  if (failed->room) journey.shun(*failed->room, now);
  if (failed->of_wave) {
    waves.refund(failed->alive, now);
    return;
  }
  switch (failed->kind) {
    case SpawnKind::mob: mobs.refund(failed->alive, now); break;
    case SpawnKind::special: specials.refund(now); break;
    case SpawnKind::boss: bosses.refund(seq, level, journey, now); break;
    case SpawnKind::wanderer: wanderers.refund(failed->alive); break;
  }
}

void Population::restart(bool new_level, Moment now) {
  enemies.clear();
  mobs.restart(now);
  specials.restart();
  bosses.restart(new_level);
  wanderers.restart();
  items.restart();
  waves = {};
}

}  // namespace dread
