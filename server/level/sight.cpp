#include "level/sight.h"

#include "core/lists.h"

namespace dread {

void add_view(const Level& level, RoomIndex from, std::vector<RoomIndex>& rooms) {
  rooms.push_back(from);
  for (const Doorway& doorway : level.doorways(from)) {
    if (!level.link(doorway).blocks_sight) rooms.push_back(doorway.to);
  }
}

void Sight::look(const Level& level, std::optional<RoomIndex> from,
                 std::span<const RoomIndex> also) {
  in_view_.assign(also.begin(), also.end());
  almost_in_view_.clear();
  if (!from) return;
  add_view(level, *from, in_view_);
  for (const Doorway& doorway : level.doorways(*from)) add_view(level, doorway.to, almost_in_view_);
}

Exposure Sight::exposure(RoomIndex room) const {
  if (contains(in_view_, room)) return Exposure::in_view;
  return contains(almost_in_view_, room) ? Exposure::almost_in_view : Exposure::hidden;
}

}  // namespace dread
