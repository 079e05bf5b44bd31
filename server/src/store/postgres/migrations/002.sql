-- The bests of the daily game are kept by date. Their period is the number of days since 1970, negated.

-- The dates in a row, up to `last_day`, on which a player had a ranked score in the daily game.
CREATE TABLE streaks (
    player bigint PRIMARY KEY,
    last_day bigint NOT NULL,
    days bigint NOT NULL,
    longest bigint NOT NULL
);

-- For a player's recent games.
CREATE INDEX results_of_a_player ON results (player, id);

-- The codes for pairing two devices. A handover holds a key, so the table is kept out of the write-ahead log,
-- and with that out of its archives and of replicas.
CREATE UNLOGGED TABLE pairings (
    owner bytea PRIMARY KEY,
    code text NOT NULL UNIQUE,
    handover text NOT NULL,
    expires bigint NOT NULL
);
