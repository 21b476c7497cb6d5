// The two kinds of blob, which are the same in any database: journal rows and learned levels.
#pragma once

#include <string>
#include <string_view>

#include "store/rows.h"

namespace dread {

std::string compress(std::string_view records);

// Adds the records of a journal row to `chunk`. Throws a StoreError if the row is damaged.
void unpack_into(std::string_view row, stored::Chunk& chunk);

// Adds the rooms, centres, hiding spots and links that `kept` lacks, up to the limits.
void merge_learned(const v1::Level& learned, v1::Level& kept);

}  // namespace dread
