// One connection to SQLite, which prepares each statement once.
#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <type_traits>

#include "store/rows.h"

namespace dread {

struct Blob {
  std::string_view bytes;
};

// One thread at a time may use it.
class SqliteConnection {
 public:
  // Resets its statement at the end, or the read would stay open and the WAL could never shrink.
  using Rows = std::unique_ptr<SQLite::Statement, void (*)(SQLite::Statement*)>;

  SqliteConnection(const std::filesystem::path& file, int flags)
      : database_(file.string(), flags, busy_timeout_ms) {}

  SQLite::Database& database() { return database_; }

  // `sql` must be a literal: its address is what finds the prepared statement.
  Rows query(const char* sql, const auto&... values) {
    auto& statement = statements_.try_emplace(sql, database_, sql).first->second;
    Rows rows(&statement, [](SQLite::Statement* done) { done->tryReset(); });
    [[maybe_unused]] int index = 0;
    (bind(statement, ++index, values), ...);
    return rows;
  }

  // Returns how many rows changed.
  int run(const char* sql, const auto&... values) { return query(sql, values...)->exec(); }

  // The first column of the first row, or 0 when there is none.
  std::int64_t number(const char* sql, const auto&... values) {
    const Rows rows = query(sql, values...);
    return rows->executeStep() ? rows->getColumn(0).getInt64() : 0;
  }

  // Runs `body` in a transaction that takes the write lock at once.
  auto transact(auto body) {
    struct Rollback {
      SQLite::Database* database;
      ~Rollback() {
        if (database != nullptr) database->tryExec("ROLLBACK");
      }
    } unless_committed{&database_};
    run("BEGIN IMMEDIATE");
    auto result = body();
    run("COMMIT");
    unless_committed.database = nullptr;
    return result;
  }

 private:
  static constexpr int busy_timeout_ms = 2000;

  template <typename T>
  static void bind(SQLite::Statement& statement, int index, const T& value) {
    if constexpr (std::is_same_v<T, Blob>) {
      statement.bind(index, value.bytes.data(), static_cast<int>(value.bytes.size()));
    } else if constexpr (std::is_same_v<T, WallTime>) {
      bind(statement, index, value.time_since_epoch().count());
    } else if constexpr (std::is_integral_v<T>) {
      statement.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement.bind(index, value);
    }
  }

  SQLite::Database database_;
  std::map<const char*, SQLite::Statement> statements_;
};

}  // namespace dread
