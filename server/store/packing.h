// The blobs, which are the same in any database: journal rows, timelines and levels.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "store/rows.h"

namespace dread {

std::string compress(std::string_view records);

// Adds what was compressed to `message`. Throws a StoreError if it is damaged.
void unpack_into(std::string_view row, google::protobuf::Message& message);

// Each of these takes a compressed blob, and gives it back without those players' own data. Their
// moves stay in the records, as their team mates' games would make no sense without them.
std::string records_without(std::string_view row, std::span<const std::int64_t> slots);
std::string timeline_without(std::string_view row, std::span<const std::int64_t> slots);

// Adds the rooms, centres, hiding spots and links that `kept` lacks, up to the limits.
void merge_learned(const v1::Level& learned, v1::Level& kept);

}  // namespace dread
