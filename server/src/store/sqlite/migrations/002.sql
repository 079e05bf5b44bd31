-- The latest checkpoint of each room that is open. It is written in the same transaction as the results
-- and replay pieces that came before it. The opener is null in quick play.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    opener TEXT,
    at INTEGER NOT NULL,
    checkpoint BLOB NOT NULL
) STRICT;

-- For the scores in a player's list of replays.
CREATE INDEX results_of_a_replay ON results (replay);

-- A name that the host has given. It is shown in place of whatever the player calls themselves.
ALTER TABLE players ADD COLUMN host_name TEXT;

-- Where each player's latest ranked result came from, for a month.
CREATE TABLE player_addresses (
    player INTEGER PRIMARY KEY,
    address TEXT NOT NULL,
    at INTEGER NOT NULL
) STRICT;

-- The address that opened the replay's room, for a month, and when its first piece came.
ALTER TABLE replays ADD COLUMN opener TEXT;
ALTER TABLE replays ADD COLUMN began INTEGER;
