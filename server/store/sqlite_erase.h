// The steps of erasing a player from SQLite's tables, each inside the caller's transaction.
#pragma once

#include "store/sqlite_connection.h"

namespace dread {

// Takes them out of one of their sessions, and counts it. False when none is left.
// Throws a Refusal while they are in an unfinished session with other people.
bool erase_from_a_session(SqliteConnection& db, const std::string& game, const std::string& profile,
                          Erased& erased);

void erase_history(SqliteConnection& db, const std::string& game, const std::string& profile);

}  // namespace dread
