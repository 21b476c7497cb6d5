#include "director/hearing.h"

#include "core/lists.h"
#include "level/reach.h"

namespace dread {

double loudness_at(const Place& listener, const SoundReport& sound, const Level& level,
                   const SoundTuning& tuning) {
  if (!listener.room || !sound.place.room) return 0;
  const SoundKind* kind = find_by(tuning.kinds, &SoundKind::name, sound.kind);
  const double range_m = kind != nullptr && kind->range_m > 0 ? kind->range_m : tuning.range_m;
  const bool through_walls = kind != nullptr && kind->through_walls;

  const auto from = sound.place.position ? sound.place.position : level[*sound.place.room].center;
  const auto to = listener.position ? listener.position : level[*listener.room].center;
  if (from && to && (through_walls || listener.room == sound.place.room)) {
    return loudness_after(distance(*from, *to), sound.loudness, range_m);
  }
  // With no positions, the best that a sound can do against walls is to ignore locked doors.
  const Reach reach(level, *sound.place.room,
                    {.walker = through_walls ? Walker::planner : Walker::sound,
                     .limit_m = sound.loudness * range_m});
  return loudness_after(reach.metres_to(*listener.room), sound.loudness, range_m);
}

}  // namespace dread
