#include "store/sqlite_store.h"

#include <fmt/format.h>

#include <mutex>
#include <thread>

#include "core/limits.h"
#include "store/file_lock.h"
#include "store/keys.h"
#include "store/packing.h"
#include "store/sqlite_append.h"
#include "store/sqlite_erase.h"
#include "store/sqlite_files.h"
#include "store/sqlite_reader.h"

namespace dread {
namespace {

using Db = SqliteConnection;

WallTime time_in(const SQLite::Column& column) {
  return WallTime(std::chrono::milliseconds(column.getInt64()));
}

std::optional<SessionRow> read_session(Db& db, const std::string& id) {
  const auto row = db.query(R"(SELECT key, epoch, game, seed, token_hash, next_record, frame_seq,
                                      ended_at IS NOT NULL, tally FROM session WHERE id = ?)",
                            id);
  if (!row->executeStep()) return std::nullopt;
  return SessionRow{.claim = {row->getColumn(0).getInt64(), row->getColumn(1).getInt64()},
                    .game = row->getColumn(2).getString(),
                    .seed = std::stoull(row->getColumn(3).getString()),
                    .token_hash = row->getColumn(4).getString(),
                    .next_record = row->getColumn(5).getInt64(),
                    .frame_seq = row->getColumn(6).getUInt(),
                    .ended = row->getColumn(7).getInt() != 0,
                    .tally = row->getColumn(8).getString()};
}

ClaimedSession read_claimed(Db& db, SessionRow row) {
  ClaimedSession claimed{.row = std::move(row)};
  const std::int64_t key = claimed.row.claim.session;
  const auto players = db.query(
      "SELECT player_id, profile, bot FROM session_player WHERE session = ? ORDER BY slot", key);
  while (players->executeStep()) {
    claimed.players.push_back({players->getColumn(0).getString(), players->getColumn(1).getString(),
                               players->getColumn(2).getInt() != 0});
  }
  const auto rows = db.query(R"(SELECT records FROM journal WHERE session = ?1
                                AND first_record >= (SELECT base_record FROM session WHERE key = ?1)
                                ORDER BY first_record)",
                             key);
  while (rows->executeStep()) unpack_into(rows->getColumn(0).getString(), claimed.tail);
  return claimed;
}

// One connection does all the writing and checkpointing. Reads have their own, and so never wait
// for a commit to reach the disk.
class SqliteStore final : public Store {
 public:
  explicit SqliteStore(const std::filesystem::path& folder)
      : file_(database_in(folder)), other_processes_(folder) {
    const std::scoped_lock lock(other_processes_);
    check_database(file_, embedded::sqlite_migrations().size());
    writer_.emplace(file_, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
    writer_->database().exec(R"(PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
                                PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;
                                PRAGMA journal_size_limit = 16777216; PRAGMA secure_delete = ON;)");
    migrate(writer_->database(), embedded::sqlite_migrations());
    // SQLite opens a file that it may not write without a word, and fails only at the first write.
    writer_->transact([] { return true; });
    reader_.emplace(file_, SQLite::OPEN_READONLY);
  }

  std::optional<Claim> create_session(const NewSession& session, const Append& first) override {
    return write([&](Db& db) -> std::optional<Claim> {
      const std::int64_t key = db.number(
          R"(INSERT INTO session (id, game, level, tuning, seed, token_hash, started_at, saved_at)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?7) ON CONFLICT DO NOTHING RETURNING key)",
          session.id, session.game, session.level, session.tuning, std::to_string(session.seed),
          session.token_hash, wall_time());
      if (key == 0) return std::nullopt;
      for (const auto& [name, value] : session.tags) {
        db.run("INSERT INTO session_tag VALUES (?, ?, ?)", key, name, value);
      }
      const Claim claim{.session = key, .epoch = 1};
      write_append(db, claim, first);
      return claim;
    });
  }

  std::vector<bool> append(std::span<const Append* const> appends) override {
    return write([&](Db& db) {
      std::vector<bool> current;
      for (const Append* one : appends) current.push_back(write_append(db, one->claim, *one));
      return current;
    });
  }

  std::optional<SessionRow> find_session(const std::string& id) override {
    return read([&](Db& db) { return read_session(db, id); });
  }

  std::optional<ClaimedSession> claim_session(const std::string& id) override {
    const std::optional<SessionRow> row = write([&](Db& db) {
      const int claimed =
          db.run("UPDATE session SET epoch = epoch + 1 WHERE id = ? AND ended_at IS NULL", id);
      return claimed > 0 ? read_session(db, id) : std::nullopt;
    });
    if (!row) return std::nullopt;
    return read([&](Db& db) { return read_claimed(db, *row); });
  }

  std::vector<stored::Command> commands_after(std::int64_t session, std::uint32_t seq) override {
    return read([&](Db& db) {
      std::vector<stored::Command> commands;
      const auto rows = db.query(R"(SELECT records FROM journal
                                    WHERE session = ? AND command_seq > ? ORDER BY first_record)",
                                 session, seq);
      while (rows->executeStep()) {
        stored::Chunk chunk;
        unpack_into(rows->getColumn(0).getString(), chunk);
        for (const stored::Record& record : chunk.records()) {
          if (record.command().command().seq() > seq) commands.push_back(record.command());
        }
      }
      return commands;
    });
  }

  std::vector<std::string> unfinished_sessions() override {
    return read([&](Db& db) {
      std::vector<std::string> ids;
      const auto rows =
          db.query("SELECT id FROM session WHERE journal_expired = 0 AND ended_at IS NULL");
      while (rows->executeStep()) ids.push_back(rows->getColumn(0).getString());
      return ids;
    });
  }

  // A little at a time, so that live sessions get their turn to write.
  bool expire_journals(WallTime ended_before) override {
    const std::int64_t key = read([&](Db& db) {
      return db.number("SELECT key FROM session WHERE journal_expired = 0 AND ended_at < ? LIMIT 1",
                       ended_before);
    });
    return key != 0 && write([&](Db& db) {
             constexpr int most_rows = 2000;
             const int dropped = db.run(R"(DELETE FROM journal WHERE rowid IN (
                                             SELECT rowid FROM journal WHERE session = ? LIMIT ?))",
                                        key, most_rows);
             if (dropped == most_rows) return true;
             db.run("DELETE FROM command WHERE session = ?", key);
             db.run("UPDATE session SET journal_expired = 1 WHERE key = ?", key);
             return true;
           });
  }

  void try_a_write() override {
    write([](Db& db) {
      return db.database().exec(
          fmt::format("PRAGMA user_version = {}", db.number("PRAGMA user_version")));
    });
  }

  stored::PlayerHistory history(const std::string& game, const std::string& profile) override {
    return read([&](Db& db) {
      stored::PlayerHistory history;
      const auto rows = db.query(R"(SELECT skill, name, count, uses
                                    FROM history LEFT JOIN habit ON habit.history = history.key
                                    WHERE game = ? AND profile = ? ORDER BY name)",
                                 game, profile);
      while (rows->executeStep()) {
        history.set_skill(rows->getColumn(0).getDouble());
        if (rows->getColumn(1).isNull()) continue;
        stored::Habit& habit = *history.add_habits();
        habit.set_name(rows->getColumn(1).getString());
        habit.set_count(rows->getColumn(2).getDouble());
        habit.set_uses(rows->getColumn(3).getDouble());
      }
      return history;
    });
  }

  std::optional<v1::Level> learned_level(const std::string& game,
                                         const std::string& name) override {
    return read([&](Db& db) { return read_learned_level(db, game, name); });
  }

  std::size_t learned_level_count(const std::string& game) override {
    return read([&](Db& db) { return count_learned_levels(db, game); });
  }

  std::unique_ptr<Reader> reader() override { return open_sqlite_reader(file_); }

  Erased erase_player(const std::string& game, const std::string& profile) override {
    Erased erased;
    for (bool more = true; more;) {
      more = write([&](Db& db) {
        if (erase_from_a_session(db, game, profile, erased)) return true;
        erase_history(db, game, profile);
        return false;
      });
    }
    return erased;
  }

  // Deleted text stays in the WAL until it is truncated.
  void wipe_deleted() override try {
    const auto deadline = wall_time() + 2 * std::chrono::seconds(limits::query_seconds);
    while (wall_time() < deadline) {
      {
        const std::scoped_lock threads(writing_);
        const std::scoped_lock processes(other_processes_);
        if (writer_->number("PRAGMA wal_checkpoint(TRUNCATE)") == 0) return;
      }
      std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    throw StoreError(
        "another program is reading the database, so erased names are still in its -wal file; "
        "close that program and erase again");
  } catch (const SQLite::Exception& error) {
    throw StoreError(error.what());
  }

  void add_key(const KeyRow& key) override {
    write([&](Db& db) {
      return db.run("INSERT INTO api_key VALUES (?, ?, ?, ?, ?, NULL)", key.id, key.hash,
                    std::string(name_of(key.role)), key.game, key.created);
    });
  }

  std::vector<KeyRow> keys() override {
    return read([&](Db& db) {
      std::vector<KeyRow> keys;
      const auto rows = db.query(
          "SELECT id, hash, role, game, created_at, revoked_at FROM api_key ORDER BY rowid");
      while (rows->executeStep()) {
        keys.push_back({rows->getColumn(0).getString(), rows->getColumn(1).getString(),
                        role_named(rows->getColumn(2).getString()).value(),
                        rows->getColumn(3).getString(), time_in(rows->getColumn(4))});
        if (!rows->getColumn(5).isNull()) keys.back().revoked = time_in(rows->getColumn(5));
      }
      return keys;
    });
  }

  bool revoke_key(const std::string& id) override {
    return write([&](Db& db) {
      return db.run("UPDATE api_key SET revoked_at = coalesce(revoked_at, ?) WHERE id = ?",
                    wall_time(), id) > 0;
    });
  }

 private:
  template <typename Body>
  std::invoke_result_t<Body, Db&> read(Body body) try {
    const std::scoped_lock lock(reading_);
    return body(*reader_);
  } catch (const SQLite::Exception& error) {
    throw StoreError(error.what());
  }

  // SQLite 3.40 can corrupt its WAL when one connection writes as another checkpoints. Checkpoints
  // happen inside a commit, so a lock around both keeps `dread keys` and a server apart.
  template <typename Body>
  std::invoke_result_t<Body, Db&> write(Body body) try {
    const std::scoped_lock threads(writing_);
    const std::scoped_lock processes(other_processes_);
    return writer_->transact([&] { return body(*writer_); });
  } catch (const SQLite::Exception& error) {
    throw StoreError(error.what());
  }

  std::filesystem::path file_;
  FileLock other_processes_;
  std::mutex writing_;
  std::mutex reading_;
  // The writer closes last, so that it can fold the WAL back into the file.
  std::optional<Db> writer_;
  std::optional<Db> reader_;
};

}  // namespace

std::unique_ptr<Store> open_sqlite_store(const std::filesystem::path& folder) {
  make_private_folder(folder);
  try {
    return std::make_unique<SqliteStore>(folder);
  } catch (const SQLite::Exception& error) {
    throw StoreError(fmt::format("cannot open {}: {}", database_in(folder).string(), error.what()));
  }
}

}  // namespace dread
