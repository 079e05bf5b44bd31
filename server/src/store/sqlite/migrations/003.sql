-- The bests of the daily game are kept by date. Their period is the number of days since 1970, negated.

-- The dates in a row, up to `last_day`, on which a player had a ranked score in the daily game.
CREATE TABLE streaks (
    player INTEGER PRIMARY KEY,
    last_day INTEGER NOT NULL,
    days INTEGER NOT NULL,
    longest INTEGER NOT NULL
) STRICT;

-- For a player's recent games.
CREATE INDEX results_of_a_player ON results (player);
