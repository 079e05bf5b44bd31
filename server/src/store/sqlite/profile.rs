//! One player's own figures: their place in the daily game, their streak, totals and recent games.

use super::scores;
use crate::store::KeyHash;
use crate::store::policy::{RECENT_GAMES, day, period_of_date, streak_at};
use rusqlite::{Connection, OptionalExtension, Result, Row};
use snake_protocol::wire::{Daily, ModeRecord, PastGame, Placing, Profile, ReplayId, Streak, Totals};

pub(super) fn daily(db: &Connection, mode: &str, asker: Option<KeyHash>, now: u64) -> Result<Daily> {
    let period = period_of_date(day(now));
    let player = first_player(db, asker)?;
    let mut count =
        db.prepare_cached("SELECT count(*) FROM bests WHERE period = ? AND mode = ? AND program = 0")?;
    let mut own = db.prepare_cached(
        "SELECT coalesce(host_name, name), score, steps, at, from_tick, true,
             (SELECT id FROM replays WHERE id = own.replay AND mode IS NOT NULL),
             (SELECT count(*) FROM bests WHERE period = ?1 AND mode = ?2 AND program = 0 AND score >= own.score
                  AND (-score, steps, at, player) <= (-own.score, own.steps, own.at, own.player))
         FROM bests own JOIN players ON players.id = player
         WHERE period = ?1 AND mode = ?2 AND program = 0 AND player = ?3",
    )?;
    let placing = |row: &Row| Ok(Placing { entry: scores::entry(row)?, place: row.get(7)? });
    Ok(Daily {
        day: day(now),
        entries: scores::entries(db, mode, false, period, asker)?,
        players: count.query_row((period, mode), |row| row.get(0))?,
        yours: own.query_row((period, mode, player), placing).optional()?,
        streak: streak(db, player, now)?,
    })
}

pub(super) fn profile(db: &Connection, key: Option<KeyHash>, now: u64) -> Result<Profile> {
    let player = first_player(db, key)?;
    let mut modes = db.prepare_cached(
        "SELECT totals.mode, coalesce(score, 0), games, wins, points,
             (SELECT id FROM replays WHERE id = bests.replay AND mode IS NOT NULL)
         FROM totals LEFT JOIN bests ON (bests.player, bests.mode, program, period) = (totals.player, totals.mode, 0, 0)
         WHERE totals.player = ? ORDER BY games DESC, totals.mode",
    )?;
    let mut recent = db.prepare_cached(
        "SELECT mode, score, steps, won, ranked, at, (SELECT id FROM replays WHERE id = replay AND mode IS NOT NULL)
         FROM results WHERE player = ? ORDER BY results.id DESC LIMIT ?",
    )?;
    Ok(Profile {
        modes: modes.query_map([player], mode_record)?.collect::<Result<_>>()?,
        recent: recent.query_map((player, RECENT_GAMES), past_game)?.collect::<Result<_>>()?,
        streak: streak(db, player, now)?,
    })
}

fn first_player(db: &Connection, key: Option<KeyHash>) -> Result<Option<i64>> {
    let mut find = db.prepare_cached("SELECT id FROM players WHERE key_hash = ? AND slot = 0")?;
    find.query_row([key.map(KeyHash::bytes)], |row| row.get(0)).optional()
}

fn streak(db: &Connection, player: Option<i64>, now: u64) -> Result<Streak> {
    let mut find = db.prepare_cached("SELECT last_day, days, longest FROM streaks WHERE player = ?")?;
    let found = find.query_row([player], |row| Ok(streak_at(now, row.get(0)?, row.get(1)?, row.get(2)?)));
    Ok(found.optional()?.unwrap_or_default())
}

fn mode_record(row: &Row) -> Result<ModeRecord> {
    let count = |column| row.get::<_, i64>(column).map(|count| count as u64);
    Ok(ModeRecord {
        mode: row.get(0)?,
        totals: Totals { best: row.get(1)?, games: count(2)?, wins: count(3)?, points: count(4)? },
        replay: row.get::<_, Option<i64>>(5)?.map(|id| ReplayId(id as u64)),
    })
}

fn past_game(row: &Row) -> Result<PastGame> {
    Ok(PastGame {
        mode: row.get(0)?,
        score: row.get(1)?,
        steps: row.get(2)?,
        won: row.get(3)?,
        ranked: row.get(4)?,
        at: row.get::<_, i64>(5)? as u64,
        replay: row.get::<_, Option<i64>>(6)?.map(|id| ReplayId(id as u64)),
    })
}
