#include "store/sqlite_erase.h"

#include <fmt/format.h>

#include "core/refusal.h"
#include "core/text.h"
#include "store/packing.h"

namespace dread {
namespace {

std::vector<std::int64_t> numbers_in(const SqliteConnection::Rows& rows) {
  std::vector<std::int64_t> numbers;
  while (rows->executeStep()) numbers.push_back(rows->getColumn(0).getInt64());
  return numbers;
}

void delete_session(SqliteConnection& db, std::int64_t session) {
  for (const char* table : {"session_tag", "session_player", "journal", "playstyle", "attempt",
                            "attempt_map", "room_time", "trouble", "command"}) {
    db.database().exec(fmt::format("DELETE FROM {} WHERE session = {}", table, session));
  }
  db.run("DELETE FROM session WHERE key = ?", session);
}

void anonymise(SqliteConnection& db, std::int64_t session, const std::string& profile) {
  const std::vector<std::int64_t> slots = numbers_in(db.query(
      "SELECT slot FROM session_player WHERE session = ? AND profile = ?", session, profile));
  for (const std::int64_t slot : slots) {
    db.run("DELETE FROM playstyle WHERE session = ? AND slot = ?", session, slot);
    db.run("DELETE FROM room_time WHERE session = ? AND slot = ?", session, slot);
    db.run(R"(UPDATE session_player
              SET player_id = '', profile = '', time_s = 0, intensity_s = 0, deaths = 0, hides = 0
              WHERE session = ? AND slot = ?)",
           session, slot);
  }
  for (const std::int64_t id :
       numbers_in(db.query("SELECT rowid FROM journal WHERE session = ?", session))) {
    auto row = db.query("SELECT records, timeline FROM journal WHERE rowid = ?", id);
    row->executeStep();
    const std::string records = records_without(row->getColumn(0).getString(), slots);
    const std::string timeline = timeline_without(row->getColumn(1).getString(), slots);
    row.reset();
    db.run("UPDATE journal SET records = ?, timeline = ? WHERE rowid = ?", Blob{records},
           Blob{timeline}, id);
  }
}

}  // namespace

// Those that cannot be done come first, so that a refusal leaves everything as it was.
bool erase_from_a_session(SqliteConnection& db, const std::string& game, const std::string& profile,
                          Erased& erased) {
  auto row = db.query(R"(SELECT key, id, ended_at IS NULL AS unfinished, EXISTS (
                           SELECT 1 FROM session_player
                           WHERE session = key AND NOT bot AND profile NOT IN (?2, '')) AS shared
                         FROM session WHERE game = ?1
                         AND key IN (SELECT session FROM session_player WHERE profile = ?2)
                         ORDER BY unfinished AND shared DESC LIMIT 1)",
                      game, profile);
  if (!row->executeStep()) return false;
  const std::int64_t session = row->getColumn(0).getInt64();
  const bool shared = row->getColumn(3).getInt() != 0;
  if (shared && row->getColumn(2).getInt() != 0) {
    throw Refusal(Code::failed_precondition,
                  fmt::format("they are in the session {} with other people; try again when it has "
                              "ended",
                              quote(row->getColumn(1).getString())));
  }
  row.reset();
  shared ? anonymise(db, session, profile) : delete_session(db, session);
  ++(shared ? erased.sessions_anonymised : erased.sessions_deleted);
  return true;
}

// secure_delete wipes a row where it is now, but not the copies that it left as pages were split.
// So the two tables that name people are written out afresh.
void erase_history(SqliteConnection& db, const std::string& game, const std::string& profile) {
  const std::int64_t key =
      db.number("SELECT key FROM history WHERE game = ? AND profile = ?", game, profile);
  db.run("DELETE FROM habit WHERE history = ?", key);
  db.run("DELETE FROM history WHERE key = ?", key);
  for (const char* table : {"history", "session_player"}) {
    db.database().exec(fmt::format(R"(PRAGMA defer_foreign_keys = ON;
                                      CREATE TEMP TABLE kept AS SELECT * FROM {0};
                                      DELETE FROM {0};
                                      INSERT INTO {0} SELECT * FROM kept;
                                      DROP TABLE kept;)",
                                   table));
  }
}

}  // namespace dread
