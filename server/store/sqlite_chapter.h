// Writes one Chapter to SQLite's tables for analytics, inside the caller's transaction.
#pragma once

#include "store/sqlite_connection.h"

namespace dread {

// Its timeline, totals and tally go in the rows that write_append writes anyway.
void write_chapter(SqliteConnection& db, std::int64_t session, const Chapter& chapter);

}  // namespace dread
