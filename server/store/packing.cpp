#include "store/packing.h"

#include <zstd.h>

#include <map>
#include <memory>
#include <set>

#include "core/limits.h"
#include "core/lists.h"
#include "store/store.h"

namespace dread {
namespace {

template <typename T>
void drop_slots(google::protobuf::RepeatedPtrField<T>& items, std::span<const std::int64_t> slots) {
  const auto theirs = [&](const T& item) { return contains(slots, item.slot()); };
  items.erase(std::remove_if(items.begin(), items.end(), theirs), items.end());
}

void forget_settings(google::protobuf::RepeatedPtrField<stored::Join>& joins,
                     std::span<const std::int64_t> slots) {
  for (stored::Join& join : joins) {
    if (contains(slots, join.slot())) join.mutable_player()->clear_avoid_themes();
  }
}

}  // namespace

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

void unpack_into(std::string_view row, google::protobuf::Message& message) {
  constexpr std::uint64_t most_bytes = 1U << 30U;
  const std::uint64_t size = ZSTD_getFrameContentSize(row.data(), row.size());
  std::string records(size <= most_bytes ? size : 0, '\0');
  if (ZSTD_decompress(records.data(), records.size(), row.data(), row.size()) != records.size() ||
      !message.MergeFromString(records)) {
    throw StoreError("a row of the journal is damaged");
  }
}

std::string records_without(std::string_view row, std::span<const std::int64_t> slots) {
  stored::Chunk chunk;
  unpack_into(row, chunk);
  for (stored::Record& record : *chunk.mutable_records()) {
    if (record.has_start()) {
      drop_slots(*record.mutable_start()->mutable_histories(), slots);
      forget_settings(*record.mutable_start()->mutable_joins(), slots);
    } else if (record.has_frame()) {
      drop_slots(*record.mutable_frame()->mutable_readings(), slots);
      forget_settings(*record.mutable_frame()->mutable_joins(), slots);
    } else if (record.has_snapshot() ||
               (record.has_history() && contains(slots, record.history().slot()))) {
      record.Clear();
    }
  }
  return compress(chunk.SerializeAsString());
}

std::string timeline_without(std::string_view row, std::span<const std::int64_t> slots) {
  stored::Timeline timeline;
  unpack_into(row, timeline);
  for (v1::Sample& sample : *timeline.mutable_samples())
    drop_slots(*sample.mutable_players(), slots);
  return compress(timeline.SerializeAsString());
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
