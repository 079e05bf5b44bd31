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
