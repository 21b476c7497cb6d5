-- Figures for analytics, and the views. Views are for users, and keep their columns.
-- Times that end in _s are seconds of play. A column named intensity_s is intensity times seconds.

ALTER TABLE session ADD COLUMN attempts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN deaths INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN hides INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN peaks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN enemies INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN stalks INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN intensity_s REAL NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN intense_s REAL NOT NULL DEFAULT 0;
ALTER TABLE session ADD COLUMN quiet_s REAL NOT NULL DEFAULT 0;
-- A dread.storage.v1.Tally, until the session ends.
ALTER TABLE session ADD COLUMN tally BLOB;

ALTER TABLE session_player ADD COLUMN time_s REAL NOT NULL DEFAULT 0;
ALTER TABLE session_player ADD COLUMN intensity_s REAL NOT NULL DEFAULT 0;
ALTER TABLE session_player ADD COLUMN deaths INTEGER NOT NULL DEFAULT 0;
ALTER TABLE session_player ADD COLUMN hides INTEGER NOT NULL DEFAULT 0;

CREATE INDEX session_player_by_profile ON session_player (profile);
CREATE INDEX session_by_tag ON session_tag (name, value);

CREATE TABLE playstyle (
  session INTEGER NOT NULL REFERENCES session,
  slot INTEGER NOT NULL,
  name TEXT NOT NULL,
  sneaking REAL NOT NULL,
  hiding REAL NOT NULL,
  running REAL NOT NULL,
  alone REAL NOT NULL,
  side_rooms_per_minute REAL NOT NULL,
  kills_per_minute REAL NOT NULL,
  skill REAL NOT NULL,
  PRIMARY KEY (session, slot)
) STRICT, WITHOUT ROWID;

CREATE TABLE attempt (
  session INTEGER NOT NULL REFERENCES session,
  attempt INTEGER NOT NULL,
  level TEXT NOT NULL,
  from_s REAL NOT NULL,
  to_s REAL NOT NULL,
  outcome TEXT NOT NULL,
  deaths INTEGER NOT NULL,
  peaks INTEGER NOT NULL,
  progress REAL NOT NULL,
  PRIMARY KEY (session, attempt)
) STRICT, WITHOUT ROWID;

CREATE INDEX attempt_by_level ON attempt (level);

-- It holds from this attempt until one that has another.
CREATE TABLE attempt_map (
  session INTEGER NOT NULL REFERENCES session,
  attempt INTEGER NOT NULL,
  -- A dread.v1.Level, compressed with zstd.
  map BLOB NOT NULL,
  UNIQUE (session, attempt)
) STRICT;

CREATE TABLE room_time (
  session INTEGER NOT NULL REFERENCES session,
  slot INTEGER NOT NULL,
  level TEXT NOT NULL,
  room TEXT NOT NULL,
  time_s REAL NOT NULL,
  intensity_s REAL NOT NULL,
  visits INTEGER NOT NULL,
  deaths INTEGER NOT NULL,
  hides INTEGER NOT NULL,
  PRIMARY KEY (session, slot, level, room)
) STRICT, WITHOUT ROWID;

CREATE TABLE trouble (
  session INTEGER NOT NULL REFERENCES session,
  kind TEXT NOT NULL,
  from_s REAL NOT NULL,
  to_s REAL NOT NULL,
  PRIMARY KEY (session, kind, from_s)
) STRICT, WITHOUT ROWID;

-- It expires with the journal.
CREATE TABLE command (
  session INTEGER NOT NULL REFERENCES session,
  seq INTEGER NOT NULL,
  at_s REAL NOT NULL,
  attempt INTEGER NOT NULL,
  kind TEXT NOT NULL,
  type TEXT NOT NULL,
  name TEXT NOT NULL,
  room TEXT NOT NULL,
  amount REAL NOT NULL,
  -- The player whom it is aimed at or about, or -1. The reason has no name in it.
  slot INTEGER NOT NULL,
  reason TEXT NOT NULL,
  reason_names_player INTEGER NOT NULL,
  PRIMARY KEY (session, seq)
) STRICT, WITHOUT ROWID;

CREATE VIEW sessions AS
SELECT id, game, level, tuning, seed,
       strftime('%Y-%m-%dT%H:%M:%fZ', started_at / 1000.0, 'unixepoch') AS started,
       strftime('%Y-%m-%dT%H:%M:%fZ', ended_at / 1000.0, 'unixepoch') AS ended,
       outcome, played_ms / 1000.0 AS played_s, frame_seq AS frames, command_seq AS commands,
       gaps AS journal_gaps, journal_expired, attempts, deaths, hides, peaks, enemies, stalks,
       round(intensity_s * 1000 / nullif(played_ms, 0), 4) AS mean_intensity,
       round(intense_s, 1) AS intense_s, round(quiet_s, 1) AS quiet_s
FROM session;

CREATE VIEW session_tags AS
SELECT s.id AS session_id, t.name, t.value
FROM session_tag t JOIN session s ON s.key = t.session;

CREATE VIEW attempts AS
SELECT s.id AS session_id, s.game, s.tuning, a.attempt, a.level, a.from_s, a.to_s,
       nullif(a.outcome, '') AS outcome, a.deaths, a.peaks, round(a.progress, 4) AS progress
FROM attempt a JOIN session s ON s.key = a.session;

CREATE VIEW commands AS
SELECT s.id AS session_id, c.seq, c.at_s, c.attempt, c.kind, c.type, c.name, c.room, c.amount,
       nullif(p.player_id, '') AS player_id,
       c.reason || iif(c.reason_names_player AND p.player_id <> '',
                       ' (player ' || p.player_id || ')', '') AS reason
FROM command c JOIN session s ON s.key = c.session
LEFT JOIN session_player p ON p.session = c.session AND p.slot = c.slot;

CREATE VIEW session_players AS
SELECT s.id AS session_id, s.game,
       strftime('%Y-%m-%dT%H:%M:%fZ', s.started_at / 1000.0, 'unixepoch') AS started,
       p.slot, p.player_id, p.profile, p.bot, round(p.time_s, 1) AS played_s, p.deaths, p.hides,
       round(p.intensity_s / nullif(p.time_s, 0), 4) AS mean_intensity,
       y.name AS playstyle, y.sneaking, y.hiding, y.running, y.alone, y.side_rooms_per_minute,
       y.kills_per_minute, y.skill
FROM session_player p JOIN session s ON s.key = p.session
LEFT JOIN playstyle y ON y.session = p.session AND y.slot = p.slot;

CREATE VIEW session_rooms AS
SELECT s.id AS session_id, s.game, s.tuning, p.profile, r.level, r.room,
       round(r.time_s, 1) AS time_s, r.visits,
       round(r.intensity_s / nullif(r.time_s, 0), 4) AS mean_intensity, r.deaths, r.hides
FROM room_time r JOIN session s ON s.key = r.session
JOIN session_player p ON p.session = r.session AND p.slot = r.slot;

CREATE VIEW troubles AS
SELECT s.id AS session_id, s.game, s.tuning, t.kind, t.from_s, t.to_s
FROM trouble t JOIN session s ON s.key = t.session;

CREATE VIEW players AS
SELECT game, profile, playstyle, skill, played_s,
       strftime('%Y-%m-%dT%H:%M:%fZ', played_at / 1000.0, 'unixepoch') AS last_played
FROM history;

CREATE VIEW player_habits AS
SELECT history.game, history.profile, habit.name AS habit, habit.count, habit.uses
FROM habit JOIN history ON history.key = habit.history;
