#include "store/packing.h"

#include <zstd.h>

#include <map>
#include <memory>
#include <set>

#include "core/limits.h"
#include "store/store.h"

namespace dread {

std::string compress(std::string_view records) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  std::string row(ZSTD_compressBound(records.size()), '\0');
  const std::size_t size =
      ZSTD_compress2(context.get(), row.data(), row.size(), records.data(), records.size());
  if (ZSTD_isError(size) != 0) throw StoreError(ZSTD_getErrorName(size));
  row.resize(size);
  return row;
}

void unpack_into(std::string_view row, stored::Chunk& chunk) {
  constexpr std::uint64_t most_bytes = 1U << 30U;
  const std::uint64_t size = ZSTD_getFrameContentSize(row.data(), row.size());
  std::string records(size <= most_bytes ? size : 0, '\0');
  if (ZSTD_decompress(records.data(), records.size(), row.data(), row.size()) != records.size() ||
      !chunk.MergeFromString(records)) {
    throw StoreError("a row of the journal is damaged");
  }
}

void merge_learned(const v1::Level& learned, v1::Level& kept) {
  std::map<std::string, v1::Room*> rooms;
  std::set<std::string> spots;
  for (v1::Room& room : *kept.mutable_rooms()) {
    rooms[room.id()] = &room;
    for (const v1::HidingSpot& spot : room.hiding_spots()) spots.insert(spot.id());
  }
  for (const v1::Room& room : learned.rooms()) {
    if (!rooms.contains(room.id())) {
      if (rooms.size() >= limits::rooms) continue;
      (rooms[room.id()] = kept.add_rooms())->set_id(room.id());
    }
    v1::Room& out = *rooms[room.id()];
    if (room.has_center() && !out.has_center()) *out.mutable_center() = room.center();
    for (const v1::HidingSpot& spot : room.hiding_spots()) {
      if (spots.size() < limits::spots && spots.insert(spot.id()).second)
        *out.add_hiding_spots() = spot;
    }
  }

  std::set<std::pair<std::string, std::string>> links;
  const auto is_new = [&](const v1::Link& link) {
    return links.emplace(std::minmax(link.from_room(), link.to_room())).second;
  };
  for (const v1::Link& link : kept.links()) is_new(link);
  for (const v1::Link& link : learned.links()) {
    if (links.size() < limits::links && rooms.contains(link.from_room()) &&
        rooms.contains(link.to_room()) && is_new(link)) {
      *kept.add_links() = link;
    }
  }
  kept.set_name(learned.name());
}

}  // namespace dread
