-- A player is one of up to four people behind one secret key.
CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    key_hash BLOB NOT NULL,
    slot INTEGER NOT NULL,
    UNIQUE (key_hash, slot)
) STRICT;

CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    player INTEGER NOT NULL,
    name TEXT NOT NULL,
    mode TEXT NOT NULL,
    program INTEGER NOT NULL,
    ranked INTEGER NOT NULL,
    won INTEGER NOT NULL,
    score INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    at INTEGER NOT NULL,
    replay INTEGER
) STRICT;

-- Kept up as results come in, so that a leaderboard is a short walk along one index.
-- The period is the number of a week, or 0 for all time.
CREATE TABLE bests (
    player INTEGER NOT NULL,
    mode TEXT NOT NULL,
    program INTEGER NOT NULL,
    period INTEGER NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    steps INTEGER NOT NULL,
    at INTEGER NOT NULL,
    replay INTEGER,
    from_tick INTEGER NOT NULL,
    PRIMARY KEY (player, mode, program, period)
) STRICT, WITHOUT ROWID;
CREATE INDEX bests_in_order ON bests (period, mode, program, score DESC, steps, at);

CREATE TABLE totals (
    player INTEGER NOT NULL,
    mode TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (player, mode)
) STRICT, WITHOUT ROWID;

-- The mode is null until the last piece has come.
CREATE TABLE replays (
    id INTEGER PRIMARY KEY,
    size INTEGER NOT NULL,
    at INTEGER NOT NULL,
    mode TEXT,
    public INTEGER,
    seconds INTEGER
) STRICT;

CREATE TABLE replay_pieces (
    replay INTEGER NOT NULL REFERENCES replays ON DELETE CASCADE,
    position INTEGER NOT NULL,
    bytes BLOB NOT NULL,
    PRIMARY KEY (replay, position)
) STRICT;

CREATE TABLE replay_viewers (
    replay INTEGER NOT NULL REFERENCES replays ON DELETE CASCADE,
    key_hash BLOB NOT NULL,
    PRIMARY KEY (replay, key_hash)
) STRICT, WITHOUT ROWID;
CREATE INDEX replays_of_a_viewer ON replay_viewers (key_hash);

CREATE TABLE bans (network TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
