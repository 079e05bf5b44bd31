//! One player's own figures: their place in the daily game, their streak, totals and recent games.

use super::scores;
use super::session::Connection;
use crate::store::KeyHash;
use crate::store::backend::StoreResult;
use crate::store::policy::{RECENT_GAMES, day, period_of_date, streak_at};
use snake_protocol::wire::{Daily, ModeRecord, PastGame, Placing, Profile, ReplayId, Streak, Totals};
use tokio_postgres::Row;

pub(super) async fn daily(
    db: &Connection,
    mode: &str,
    asker: Option<KeyHash>,
    now: u64,
) -> StoreResult<Daily> {
    let period = period_of_date(day(now));
    let player = first_player(db, asker).await?;
    let count = "SELECT count(*) FROM bests WHERE period = $1 AND mode = $2 AND NOT program";
    let own = "SELECT coalesce(host_name, name), score, steps, at, from_tick, true,
             (SELECT id FROM replays WHERE id = own.replay AND mode IS NOT NULL),
             (SELECT count(*) FROM bests WHERE period = $1 AND mode = $2 AND NOT program AND score >= own.score
                  AND (-score, steps, at, player) <= (-own.score, own.steps, own.at, own.player))
         FROM bests own JOIN players ON players.id = player
         WHERE period = $1 AND mode = $2 AND NOT program AND player = $3";
    let placing = |row: Row| Placing { entry: scores::entry(&row), place: number(&row, 7) };
    Ok(Daily {
        day: day(now),
        entries: scores::best_of(db, mode, false, period, asker).await?,
        players: db.row(count, &[&period, &mode]).await?.map_or(0, |row| number(&row, 0)),
        yours: db.row(own, &[&period, &mode, &player]).await?.map(placing),
        streak: streak(db, player, now).await?,
    })
}

pub(super) async fn profile(db: &Connection, key: Option<KeyHash>, now: u64) -> StoreResult<Profile> {
    let player = first_player(db, key).await?;
    let modes = "SELECT totals.mode, coalesce(score, 0), games, wins, points,
             (SELECT id FROM replays WHERE id = bests.replay AND mode IS NOT NULL)
         FROM totals LEFT JOIN bests
             ON (bests.player, bests.mode, program, period) = (totals.player, totals.mode, false, 0)
         WHERE totals.player = $1 ORDER BY games DESC, totals.mode";
    let recent =
        "SELECT mode, score, steps, won, ranked, at, (SELECT id FROM replays WHERE id = replay AND mode IS NOT NULL)
         FROM results WHERE player = $1 ORDER BY results.id DESC LIMIT $2";
    Ok(Profile {
        modes: db.rows(modes, &[&player]).await?.iter().map(mode_record).collect(),
        recent: db.rows(recent, &[&player, &i64::from(RECENT_GAMES)]).await?.iter().map(past_game).collect(),
        streak: streak(db, player, now).await?,
    })
}

async fn first_player(db: &Connection, key: Option<KeyHash>) -> StoreResult<Option<i64>> {
    let key = key.map(|key| key.bytes().to_vec());
    Ok(db
        .row("SELECT id FROM players WHERE key_hash = $1 AND slot = 0", &[&key])
        .await?
        .map(|row| row.get(0)))
}

async fn streak(db: &Connection, player: Option<i64>, now: u64) -> StoreResult<Streak> {
    let found = db.row("SELECT last_day, days, longest FROM streaks WHERE player = $1", &[&player]).await?;
    Ok(found.map(|row| streak_at(now, number(&row, 0), number(&row, 1), number(&row, 2))).unwrap_or_default())
}

fn number(row: &Row, column: usize) -> u32 {
    row.get::<_, i64>(column) as u32
}

fn mode_record(row: &Row) -> ModeRecord {
    let count = |column: usize| row.get::<_, i64>(column) as u64;
    ModeRecord {
        mode: row.get(0),
        totals: Totals { best: number(row, 1), games: count(2), wins: count(3), points: count(4) },
        replay: row.get::<_, Option<i64>>(5).map(|id| ReplayId(id as u64)),
    }
}

fn past_game(row: &Row) -> PastGame {
    PastGame {
        mode: row.get(0),
        score: number(row, 1),
        steps: number(row, 2),
        won: row.get(3),
        ranked: row.get(4),
        at: row.get::<_, i64>(5) as u64,
        replay: row.get::<_, Option<i64>>(6).map(|id| ReplayId(id as u64)),
    }
}
