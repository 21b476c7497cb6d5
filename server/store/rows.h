// What goes into the store and comes out of it.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/identity.h"
#include "dread/storage/v1/journal.pb.h"

namespace dread {

namespace stored = storage::v1;

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

inline WallTime wall_time() {
  return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now());
}

// The right to append to a session. It lapses when anyone claims the session again.
struct Claim {
  std::int64_t session = 0;
  std::int64_t epoch = 0;
};

struct Ending {
  std::string outcome;
  bool abandoned = false;  // It ended when it was last saved, not now.
};

// The next records of a journal, and everything that must be saved with them or not at all.
struct Append {
  Claim claim;
  std::int64_t first_record = 0;
  std::int64_t record_count = 0;
  std::string records;    // A serialised stored::Chunk.
  bool has_base = false;  // One of them is a start or a snapshot.
  bool has_gap = false;
  std::uint32_t frame_seq = 0;
  std::uint32_t command_seq = 0;
  std::chrono::milliseconds played{};

  std::uint32_t first_new_slot = 0;
  std::vector<Identity> new_players;
  std::vector<stored::HistoryChange> history;
  std::vector<v1::Level> learned_levels;
  std::optional<Ending> ending;
};

struct NewSession {
  std::string id;
  std::string game;
  std::string level;
  std::string tuning;
  std::uint64_t seed = 0;
  std::string token_hash;
  std::vector<std::pair<std::string, std::string>> tags;
};

struct SessionRow {
  Claim claim;
  std::string game;
  std::uint64_t seed = 0;
  std::string token_hash;
  std::int64_t next_record = 0;
  std::uint32_t frame_seq = 0;
  bool ended = false;
};

// All that it takes to go on with a session.
struct ClaimedSession {
  SessionRow row;
  std::vector<Identity> players;
  stored::Chunk tail;  // From the row that has the latest start or snapshot.
};

enum class Role : std::uint8_t { play, read, admin };

struct KeyRow {
  std::string id;
  std::string hash;
  Role role = Role::play;
  std::string game;
  WallTime created;
  std::optional<WallTime> revoked;
};

}  // namespace dread
