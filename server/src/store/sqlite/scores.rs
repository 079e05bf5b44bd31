//! Results, personal bests and leaderboards.

use crate::store::policy::{
    ALL_TIME, PLACES, RESULTS_KEPT, current_period, date_of, period_of, stale_dates_from, week,
};
use crate::store::{GameResult, KeyHash};
use rusqlite::{Connection, OptionalExtension, Result, Row, params};
use snake_protocol::rules::Tick;
use snake_protocol::wire::{Entry, Leaderboard, ReplayId, Totals};
use std::net::IpAddr;

/// Adds a result, and returns whether it is the player's best.
pub(super) fn add(db: &Connection, result: &GameResult, now: u64) -> Result<bool> {
    let GameResult { key, slot, name, mode, program, ranked, won, score, steps, .. } = result;
    let at = now as i64;
    let replay = result.replay.map(|id| id.0 as i64);
    let known = db
        .prepare_cached("SELECT id FROM players WHERE key_hash = ? AND slot = ?")?
        .query_row((key.bytes(), slot), |row| row.get(0));
    let player: i64 = match known.optional()? {
        Some(player) => player,
        None => db
            .prepare_cached("INSERT INTO players (key_hash, slot) VALUES (?, ?)")?
            .insert((key.bytes(), slot))?,
    };
    db.prepare_cached("INSERT INTO results VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
        .execute(params![player, name, mode, program, ranked, won, score, steps, at, replay])?;
    db.prepare_cached(
        "INSERT INTO totals VALUES (?, ?, 1, ?, ?)
         ON CONFLICT DO UPDATE SET games = games + 1, wins = wins + excluded.wins, points = points + excluded.points",
    )?
    .execute(params![player, mode, won, score])?;
    rename(db, *key, *slot, name)?;
    if !ranked || *score == 0 {
        return Ok(false);
    }
    if let Some(address) = result.address {
        note_address(db, player, address, now)?;
    }
    if let Some(day) = date_of(result, now) {
        extend_streak(db, player, day)?;
    }
    let mut improve = db.prepare_cached(
        "INSERT INTO bests VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT DO UPDATE SET name = excluded.name, score = excluded.score, steps = excluded.steps,
             at = excluded.at, replay = excluded.replay, from_tick = excluded.from_tick
         WHERE (excluded.score, -excluded.steps) > (score, -steps)",
    )?;
    let mut improves = |period| {
        improve.execute(params![
            player,
            mode,
            program,
            period,
            name,
            score,
            steps,
            at,
            replay,
            result.from_tick.0
        ])
    };
    improves(period_of(result, now))?;
    Ok(improves(ALL_TIME)? > 0)
}

/// Counts a date towards a player's streak, unless that or a later one has been counted.
fn extend_streak(db: &Connection, player: i64, day: u32) -> Result<()> {
    let mut extend = db.prepare_cached(
        "INSERT INTO streaks VALUES (?1, ?2, 1, 1)
         ON CONFLICT DO UPDATE SET last_day = ?2, days = iif(last_day + 1 = ?2, days + 1, 1),
             longest = max(longest, iif(last_day + 1 = ?2, days + 1, 1))
         WHERE last_day < ?2",
    )?;
    extend.execute((player, day)).map(drop)
}

/// Remembers where a player's latest ranked result came from, so that a ban can find their entries.
fn note_address(db: &Connection, player: i64, address: IpAddr, now: u64) -> Result<()> {
    let mut note = db.prepare_cached("INSERT OR REPLACE INTO player_addresses VALUES (?, ?, ?)")?;
    note.execute((player, address.to_string(), now as i64))?;
    Ok(())
}

/// Puts a player's new name on all their leaderboard entries.
pub(super) fn rename(db: &Connection, key: KeyHash, slot: u8, name: &str) -> Result<()> {
    let mut statement = db.prepare_cached(
        "UPDATE bests SET name = ?3
         WHERE player = (SELECT id FROM players WHERE key_hash = ?1 AND slot = ?2) AND name != ?3",
    )?;
    statement.execute((key.bytes(), slot, name))?;
    Ok(())
}

/// Forgets the boards of past weeks and dates, and the oldest results.
pub(super) fn prune(db: &Connection, now: u64) -> Result<()> {
    db.execute("DELETE FROM bests WHERE period BETWEEN 1 AND ?", [week(now) - 1])?;
    db.execute("DELETE FROM bests WHERE period BETWEEN ? AND -1", [stale_dates_from(now)])?;
    db.execute("DELETE FROM results WHERE id <= (SELECT max(id) FROM results) - ?", [RESULTS_KEPT])?;
    Ok(())
}

/// A mode's leaderboard at `now`, in seconds since 1970, as the holder of `asker` may see it.
pub(super) fn leaderboard(
    db: &Connection,
    mode: &str,
    programs: bool,
    asker: Option<KeyHash>,
    now: u64,
) -> Result<Leaderboard> {
    let all_time = entries(db, mode, programs, ALL_TIME, asker)?;
    let week = entries(db, mode, programs, current_period(mode, now), asker)?;
    let asker = asker.map(|key| key.bytes());
    let mut totals = db.prepare_cached(
        "SELECT games, wins, points, (SELECT score FROM bests
             WHERE bests.player = totals.player AND bests.mode = ?2 AND program = ?3 AND period = 0)
         FROM totals JOIN players ON players.id = player WHERE key_hash = ?1 AND slot = 0 AND mode = ?2",
    )?;
    let yours = totals.query_row(params![asker, mode, programs], |row| {
        let count = |column| row.get::<_, i64>(column).map(|count| count as u64);
        Ok(Totals {
            games: count(0)?,
            wins: count(1)?,
            points: count(2)?,
            best: row.get::<_, Option<u32>>(3)?.unwrap_or(0),
        })
    });
    Ok(Leaderboard { mode: mode.into(), all_time, week, yours: yours.optional()? })
}

/// The best of one period, as the holder of `asker` may see them.
pub(super) fn entries(
    db: &Connection,
    mode: &str,
    programs: bool,
    period: i64,
    asker: Option<KeyHash>,
) -> Result<Vec<Entry>> {
    let mut best = db.prepare_cached(
        "SELECT coalesce(host_name, name), score, steps, bests.at, from_tick, key_hash IS ?4,
             (SELECT id FROM replays WHERE id = bests.replay AND mode IS NOT NULL AND
                 (public OR (SELECT count(*) FROM replay_viewers v WHERE v.replay = replays.id) = 1
                     OR EXISTS (SELECT 1 FROM replay_viewers v WHERE v.replay = replays.id AND v.key_hash = ?4)))
         FROM bests JOIN players ON players.id = player
         WHERE period = ?1 AND mode = ?2 AND program = ?3 ORDER BY score DESC, steps, bests.at, player LIMIT ?5",
    )?;
    best.query_map(params![period, mode, programs, asker.map(KeyHash::bytes), PLACES], entry)?.collect()
}

/// Reads an entry from the first seven columns of a row.
pub(super) fn entry(row: &Row) -> Result<Entry> {
    Ok(Entry {
        name: row.get(0)?,
        score: row.get(1)?,
        steps: row.get(2)?,
        at: row.get::<_, i64>(3)? as u64,
        from_tick: Tick(row.get(4)?),
        yours: row.get(5)?,
        replay: row.get::<_, Option<i64>>(6)?.map(|id| ReplayId(id as u64)),
    })
}
