-- Sessions and their journals, players' histories, and learned levels.
-- Tables are the server's own, and may change.
-- Times that end in _at are milliseconds since 1970, in UTC.

CREATE TABLE session (
  -- Never used again, or a session that was erased in mid-play could write to its successor.
  key INTEGER PRIMARY KEY AUTOINCREMENT,
  id TEXT NOT NULL UNIQUE,
  game TEXT NOT NULL,
  level TEXT NOT NULL,
  tuning TEXT NOT NULL,
  -- Text, because a 64-bit seed overflows a signed column.
  seed TEXT NOT NULL,
  token_hash TEXT NOT NULL,
  -- Goes up with each owner. An append from an earlier one is refused.
  epoch INTEGER NOT NULL DEFAULT 1,
  next_record INTEGER NOT NULL DEFAULT 0,
  -- The journal row that holds the latest start or snapshot.
  base_record INTEGER NOT NULL DEFAULT 0,
  frame_seq INTEGER NOT NULL DEFAULT 0,
  command_seq INTEGER NOT NULL DEFAULT 0,
  played_ms INTEGER NOT NULL DEFAULT 0,
  gaps INTEGER NOT NULL DEFAULT 0,
  started_at INTEGER NOT NULL,
  saved_at INTEGER NOT NULL,
  ended_at INTEGER,
  outcome TEXT,
  journal_expired INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE INDEX session_with_journal ON session (ended_at) WHERE journal_expired = 0;

CREATE TABLE session_tag (
  session INTEGER NOT NULL REFERENCES session,
  name TEXT NOT NULL,
  value TEXT NOT NULL,
  PRIMARY KEY (session, name)
) STRICT, WITHOUT ROWID;

-- The only link between a journal, which has slots, and the people who played.
-- Both names are empty for a player who has been erased.
CREATE TABLE session_player (
  session INTEGER NOT NULL REFERENCES session,
  slot INTEGER NOT NULL,
  player_id TEXT NOT NULL,
  profile TEXT NOT NULL,
  bot INTEGER NOT NULL,
  PRIMARY KEY (session, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE journal (
  session INTEGER NOT NULL REFERENCES session,
  first_record INTEGER NOT NULL,
  -- The last command given by the end of this row.
  command_seq INTEGER NOT NULL,
  -- A dread.storage.v1.Timeline and a dread.storage.v1.Chunk, each compressed with zstd.
  timeline BLOB NOT NULL,
  records BLOB NOT NULL,
  UNIQUE (session, first_record)
) STRICT;

CREATE TABLE history (
  key INTEGER PRIMARY KEY,
  game TEXT NOT NULL,
  profile TEXT NOT NULL,
  skill REAL NOT NULL,
  played_s REAL NOT NULL,
  playstyle TEXT NOT NULL,
  played_at INTEGER NOT NULL,
  UNIQUE (game, profile)
) STRICT;

CREATE TABLE habit (
  history INTEGER NOT NULL REFERENCES history,
  name TEXT NOT NULL,
  count REAL NOT NULL,
  uses REAL NOT NULL,
  PRIMARY KEY (history, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE learned_level (
  game TEXT NOT NULL,
  name TEXT NOT NULL,
  -- A dread.v1.Level.
  level BLOB NOT NULL,
  UNIQUE (game, name)
) STRICT;
