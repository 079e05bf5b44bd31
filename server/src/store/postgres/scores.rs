//! Leaderboards, as players and the host see them, and what the host may do to them.

use super::session::Connection;
use crate::store::backend::StoreResult;
use crate::store::policy::{ALL_TIME, PLACES, current_period};
use crate::store::{KeyHash, PlayerId, RankedEntry};
use ipnet::IpNet;
use snake_protocol::rules::Tick;
use snake_protocol::wire::{Entry, Leaderboard, ReplayId, Totals};
use tokio_postgres::Row;

/// A mode's leaderboard at `now`, in seconds since 1970, as the holder of `asker` may see it.
pub(super) async fn leaderboard(
    db: &Connection,
    mode: &str,
    programs: bool,
    asker: Option<KeyHash>,
    now: u64,
) -> StoreResult<Leaderboard> {
    let all_time = best_of(db, mode, programs, ALL_TIME, asker).await?;
    let week = best_of(db, mode, programs, current_period(mode, now), asker).await?;
    let asker = asker.map(|key| key.bytes().to_vec());
    let totals = "SELECT games, wins, points, coalesce((SELECT score FROM bests
             WHERE bests.player = totals.player AND bests.mode = $2 AND program = $3 AND period = 0), 0)
         FROM totals JOIN players ON players.id = player WHERE key_hash = $1 AND slot = 0 AND mode = $2";
    let yours = db.row(totals, &[&asker, &mode, &programs]).await?.map(|row| {
        let count = |column: usize| row.get::<_, i64>(column) as u64;
        Totals { games: count(0), wins: count(1), points: count(2), best: count(3) as u32 }
    });
    Ok(Leaderboard { mode: mode.into(), all_time, week, yours })
}

/// The best of one period, as the holder of `asker` may see them.
pub(super) async fn best_of(
    db: &Connection,
    mode: &str,
    programs: bool,
    period: i64,
    asker: Option<KeyHash>,
) -> StoreResult<Vec<Entry>> {
    let asker = asker.map(|key| key.bytes().to_vec());
    let best = "SELECT coalesce(host_name, name), score, steps, bests.at, from_tick, key_hash IS NOT DISTINCT FROM $4,
             (SELECT id FROM replays WHERE id = bests.replay AND mode IS NOT NULL AND
                 (public OR (SELECT count(*) FROM replay_viewers v WHERE v.replay = replays.id) = 1
                     OR EXISTS (SELECT FROM replay_viewers v WHERE v.replay = replays.id AND v.key_hash = $4)))
         FROM bests JOIN players ON players.id = player
         WHERE period = $1 AND mode = $2 AND program = $3 ORDER BY score DESC, steps, bests.at, player LIMIT $5";
    let rows = db.rows(best, &[&period, &mode, &programs, &asker, &i64::from(PLACES)]).await?;
    Ok(rows.iter().map(entry).collect())
}

/// Reads an entry from the first seven columns of a row.
pub(super) fn entry(row: &Row) -> Entry {
    Entry {
        name: row.get(0),
        score: row.get::<_, i64>(1) as u32,
        steps: row.get::<_, i64>(2) as u32,
        at: row.get::<_, i64>(3) as u64,
        from_tick: Tick(row.get::<_, i64>(4) as u32),
        yours: row.get(5),
        replay: row.get::<_, Option<i64>>(6).map(|id| ReplayId(id as u64)),
    }
}

/// All that a mode's leaderboards show: people and programs, of all time and of the week.
pub(super) async fn entries(db: &Connection, mode: &str, now: u64) -> StoreResult<Vec<RankedEntry>> {
    let best = "SELECT players.id, coalesce(host_name, bests.name), score, address
         FROM bests JOIN players ON players.id = bests.player LEFT JOIN player_addresses USING (player)
         WHERE period = $1 AND mode = $2 AND program = $3 ORDER BY score DESC, steps, bests.at, player LIMIT $4";
    let mut entries = Vec::new();
    for program in [false, true] {
        for period in [ALL_TIME, current_period(mode, now)] {
            for row in db.rows(best, &[&period, &mode, &program, &i64::from(PLACES)]).await? {
                entries.push(RankedEntry {
                    player: PlayerId(row.get(0)),
                    name: row.get(1),
                    score: row.get::<_, i64>(2) as u32,
                    address: row.get::<_, Option<&str>>(3).and_then(|address| address.parse().ok()),
                    program,
                    weekly: period != ALL_TIME,
                });
            }
        }
    }
    Ok(entries)
}

pub(super) async fn set_name(db: &Connection, player: PlayerId, name: Option<&str>) -> StoreResult<bool> {
    Ok(db.execute("UPDATE players SET host_name = $1 WHERE id = $2", &[&name, &player.0]).await? > 0)
}

pub(super) async fn remove_entries(
    db: &Connection,
    player: PlayerId,
    mode: Option<&str>,
) -> StoreResult<usize> {
    db.execute("DELETE FROM bests WHERE player = $1 AND mode = coalesce($2, mode)", &[&player.0, &mode]).await
}

pub(super) async fn remove_entries_from(db: &Connection, network: IpNet) -> StoreResult<usize> {
    let sql = "DELETE FROM bests
        WHERE player IN (SELECT player FROM player_addresses WHERE address::inet <<= $1::text::inet)";
    db.execute(sql, &[&network.to_string()]).await
}
