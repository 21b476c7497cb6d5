// Reads the store in SQL, as it was at one moment.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace dread {

struct Bytes {
  std::string data;
};

using Cell = std::variant<std::monostate, std::int64_t, double, std::string, Bytes>;

struct Row {
  std::span<const std::string> columns;
  std::span<const Cell> cells;

  // NULL is 0, or empty.
  double number(std::size_t column) const {
    if (const auto* whole = std::get_if<std::int64_t>(&cells[column])) {
      return static_cast<double>(*whole);
    }
    const auto* real = std::get_if<double>(&cells[column]);
    return real != nullptr ? *real : 0;
  }
  std::int64_t whole(std::size_t column) const { return static_cast<std::int64_t>(number(column)); }
  const std::string& text(std::size_t column) const {
    static const std::string empty;
    if (const auto* bytes = std::get_if<Bytes>(&cells[column])) return bytes->data;
    const auto* text = std::get_if<std::string>(&cells[column]);
    return text != nullptr ? *text : empty;
  }
};

// SQL with a ? for each value. Users' text goes in the values, and nowhere else.
struct Query {
  std::string sql;
  std::vector<Cell> values;

  friend Query operator+(Query front, const Query& back) {
    front.sql += " " + back.sql;
    front.values.insert(front.values.end(), back.values.begin(), back.values.end());
    return front;
  }
};

// One thread at a time may use it. It never holds up a writer, but the database's log grows for as
// long as it lives. A query past the time limit throws a Refusal, and any other failure a
// StoreError.
class Reader {
 public:
  // Returns whether to go on.
  using Visit = std::function<bool(const Row&)>;

  virtual ~Reader() = default;

  virtual void select(const Query& query, const Visit& visit) = 0;
  // For SQL that a user wrote, which may read this database and do nothing else. Returns the names
  // of the columns. What is wrong with it is a Refusal.
  virtual std::vector<std::string> select_untrusted(const std::string& sql, const Visit& visit) = 0;

  void each(const Query& query, auto visit) {
    select(query, [&](const Row& row) {
      visit(row);
      return true;
    });
  }
};

}  // namespace dread
