// Writes one Append to SQLite's tables, inside the caller's transaction.
#pragma once

#include "store/sqlite_connection.h"

namespace dread {

// False when the claim has lapsed.
bool write_append(SqliteConnection& db, Claim claim, const Append& append);

std::optional<v1::Level> read_learned_level(SqliteConnection& db, const std::string& game,
                                            const std::string& name);
std::size_t count_learned_levels(SqliteConnection& db, const std::string& game);

}  // namespace dread
