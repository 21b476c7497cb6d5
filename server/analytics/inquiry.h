// One request's view of the store, and the look-ups that several questions share.
#pragma once

#include <array>

#include "analytics/analytics.h"
#include "core/refusal.h"
#include "core/text.h"
#include "dread/v1/analytics.pb.h"

namespace dread {

template <typename T>
using Repeated = google::protobuf::RepeatedPtrField<T>;

// Sets each field that has a column of its name.
void fill(const Row& row, google::protobuf::Message& message);

// What a page may hold before it is ended, well under the 4 MiB that gRPC clients take by default.
inline constexpr std::size_t page_bytes = std::size_t{1} << 20U;

// A page token or a cursor is numbers with dots between. One that is absent is 0.
// Throws a Refusal that names `field`.
std::array<std::int64_t, 3> numbers_in_token(std::string_view token, std::string_view field);

struct Inquiry {
  const Asker& asker;
  Store& store;
  const Catalog& catalog;
  std::unique_ptr<Reader> db;

  // The game that the asker means. Empty is every game. Throws if it is not theirs to see.
  std::string game(const std::string& named) const;
  // "FROM session WHERE ...", for the sessions that match and that the asker may see.
  Query from_sessions(const v1::SessionFilter& filter) const;
  // Returns its key. One of another game is not found, as if it were not there.
  std::int64_t find_session(const std::string& id, v1::SessionSummary& summary) const;
  void describe_session(std::int64_t key, v1::SessionSummary& summary) const;
  std::vector<Identity> players_of(std::int64_t session) const;
  // As of the end of that attempt.
  v1::Level map_of(std::int64_t session, std::int64_t attempt) const;

  // The first column of the first row, or 0.
  std::int64_t whole(const Query& query) const;
  template <typename T>
  void list(const Query& query, Repeated<T>& items) const {
    db->each(query, [&](const Row& row) { fill(row, *items.Add()); });
  }
  void list(const Query& query, Repeated<std::string>& texts) const;
  // `which` is a condition on the session_players view.
  void list_participants(const Query& which, Repeated<v1::Participant>& participants) const;
  // `which` is a condition on the room_time table.
  void list_rooms(const Query& which, Repeated<v1::RoomFigures>& rooms) const;
};

}  // namespace dread
