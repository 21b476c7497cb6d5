#include "store/sqlite_append.h"

#include "core/limits.h"
#include "store/packing.h"
#include "store/sqlite_chapter.h"
#include "store/store.h"

namespace dread {
namespace {

// Differences, so that one player in two sessions at once ends with the habits of both.
void write_history(SqliteConnection& db, std::int64_t session, const std::string& game,
                   const stored::HistoryChange& change, WallTime now) {
  const std::int64_t history = db.number(
      R"(INSERT INTO history (game, profile, skill, played_s, playstyle, played_at)
         SELECT ?1, profile, ?2, ?3, ?4, ?5 FROM session_player WHERE session = ?6 AND slot = ?7
         ON CONFLICT (game, profile) DO UPDATE
         SET skill = max(-1, min(1, skill + ?2)), played_s = played_s + ?3, playstyle = ?4,
             played_at = ?5
         RETURNING key)",
      game, change.skill(), change.played_s(), change.playstyle(), now, session, change.slot());
  db.run("UPDATE habit SET count = count * ? WHERE history = ?", change.fade(), history);
  for (const stored::Habit& habit : change.habits()) {
    db.run(R"(INSERT INTO habit VALUES (?1, ?2, ?3, max(0, ?4))
              ON CONFLICT DO UPDATE SET count = count + ?3, uses = max(0, uses + ?4))",
           history, habit.name(), habit.count(), habit.uses());
  }
  // Past the limit, the rooms where least time was spent go first.
  db.run(R"(DELETE FROM habit WHERE history = ?1 AND name IN (
              SELECT name FROM habit WHERE history = ?1
              ORDER BY name GLOB 'room_s:*', count DESC LIMIT -1 OFFSET ?2))",
         history, limits::habits);
}

void write_learned(SqliteConnection& db, const std::string& game, const v1::Level& learned) {
  const std::optional<v1::Level> before = read_learned_level(db, game, learned.name());
  if (!before && count_learned_levels(db, game) >= limits::learned_levels) return;
  v1::Level kept = before.value_or(v1::Level());
  merge_learned(learned, kept);
  db.run("INSERT INTO learned_level VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET level = ?3", game,
         learned.name(), Blob{kept.SerializeAsString()});
}

void write_session(SqliteConnection& db, std::int64_t session, const Append& append, WallTime now) {
  if (append.ending) {
    db.run("UPDATE session SET outcome = ?, ended_at = iif(?, saved_at, ?) WHERE key = ?",
           append.ending->outcome, append.ending->abandoned, now, session);
  }
  const Totals& add = append.chapter.totals;
  db.run(R"(UPDATE session
            SET next_record = ?1 + ?2, base_record = iif(?3, ?1, base_record), gaps = gaps + ?,
                frame_seq = ?, command_seq = ?, played_ms = ?, saved_at = ?,
                attempts = attempts + ?, deaths = deaths + ?, hides = hides + ?, peaks = peaks + ?,
                enemies = enemies + ?, stalks = stalks + ?, intensity_s = intensity_s + ?,
                intense_s = intense_s + ?, quiet_s = quiet_s + ?,
                tally = iif(ended_at IS NULL, ?, NULL)
            WHERE key = ?)",
         append.first_record, append.record_count, append.has_base, append.has_gap,
         append.frame_seq, append.command_seq, append.played.count(), now, add.attempts, add.deaths,
         add.hides, add.peaks, add.enemies, add.stalks, add.intensity_s, add.intense_s, add.quiet_s,
         Blob{append.chapter.tally}, session);
}

}  // namespace

bool write_append(SqliteConnection& db, Claim claim, const Append& append) {
  std::string game;
  {
    const auto row = db.query("SELECT game, next_record FROM session WHERE key = ? AND epoch = ?",
                              claim.session, claim.epoch);
    if (!row->executeStep()) return false;
    // A commit can be reported as failed and still have happened.
    if (append.first_record < row->getColumn(1).getInt64()) return true;
    game = row->getColumn(0).getString();
  }
  const WallTime now = wall_time();
  db.run("INSERT INTO journal VALUES (?, ?, ?, ?, ?)", claim.session, append.first_record,
         append.command_seq, Blob{compress(append.chapter.timeline)},
         Blob{compress(append.records)});
  write_session(db, claim.session, append, now);

  std::uint32_t slot = append.first_new_slot;
  for (const Identity& player : append.new_players) {
    db.run(
        "INSERT INTO session_player (session, slot, player_id, profile, bot) VALUES (?, ?, ?, ?, "
        "?)",
        claim.session, slot++, player.id, player.profile, player.bot);
  }
  write_chapter(db, claim.session, append.chapter);
  for (const auto& change : append.history) write_history(db, claim.session, game, change, now);
  for (const v1::Level& level : append.learned_levels) write_learned(db, game, level);
  return true;
}

std::optional<v1::Level> read_learned_level(SqliteConnection& db, const std::string& game,
                                            const std::string& name) {
  const auto row =
      db.query("SELECT level FROM learned_level WHERE game = ? AND name = ?", game, name);
  if (!row->executeStep()) return std::nullopt;
  v1::Level level;
  if (!level.ParseFromString(row->getColumn(0).getString())) {
    throw StoreError("a learned level is damaged");
  }
  return level;
}

std::size_t count_learned_levels(SqliteConnection& db, const std::string& game) {
  return static_cast<std::size_t>(
      db.number("SELECT count(*) FROM learned_level WHERE game = ?", game));
}

}  // namespace dread
