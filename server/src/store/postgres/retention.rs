//! What is forgotten as time passes and the store fills.

use super::pairings;
use super::schema::Lock;
use super::session::Connection;
use crate::store::backend::StoreResult;
use crate::store::policy::{
    ADDRESS_SECONDS, FLOOD_BYTES_PER_SECOND, FLOOD_GRACE_BYTES, PLACES, RESULTS_KEPT, SHARES,
    UNFINISHED_SECONDS, Upkeep, stale_dates_from, week,
};

/// Does what is due, unless another server is at it.
pub(super) async fn keep_up(db: &Connection, upkeep: &mut Upkeep, now: u64) -> StoreResult<()> {
    let is_tidying_due = upkeep.take_tidying(now);
    let bytes_to_keep = upkeep.take_trimming();
    if !is_tidying_due && bytes_to_keep.is_none() {
        return Ok(());
    }
    db.begin().await?;
    let lock = db.row("SELECT WHERE pg_try_advisory_xact_lock($1)", &[&(Lock::Upkeep as i64)]).await?;
    if lock.is_some() {
        if is_tidying_due {
            forget_stale(db, now).await?;
            pairings::prune(db, now).await?;
        }
        if let Some(bytes) = bytes_to_keep {
            trim_replays(db, bytes).await?;
        }
    }
    db.commit().await
}

/// Forgets past boards, the oldest results, old addresses, and replays that were never finished.
async fn forget_stale(db: &Connection, now: u64) -> StoreResult<()> {
    let unfinished = now as i64 - UNFINISHED_SECONDS;
    let addresses = now as i64 - ADDRESS_SECONDS;
    for (sql, bound) in [
        ("DELETE FROM bests WHERE period > 0 AND period < $1", week(now)),
        ("DELETE FROM bests WHERE period < 0 AND period >= $1", stale_dates_from(now)),
        ("DELETE FROM results WHERE id <= (SELECT max(id) FROM results) - $1", RESULTS_KEPT.into()),
        ("DELETE FROM replays WHERE mode IS NULL AND at < $1", unfinished),
        ("DELETE FROM last_transactions WHERE at < $1", unfinished),
        ("UPDATE replays SET opener = NULL WHERE opener IS NOT NULL AND at < $1", addresses),
        ("DELETE FROM player_addresses WHERE at < $1", addresses),
    ] {
        db.execute(sql, &[&bound]).await?;
    }
    Ok(())
}

/// Keeps the replays that fit in `bytes`. What lies beyond its opener's share goes first. After that the oldest
/// go, and those that a leaderboard shows go last.
async fn trim_replays(db: &Connection, bytes: u64) -> StoreResult<()> {
    if db.row("SELECT FROM replays HAVING sum(size) > $1::bigint", &[&(bytes as i64)]).await?.is_none() {
        return Ok(());
    }
    let sql = "WITH places AS (SELECT replay, row_number() OVER
                 (PARTITION BY period, mode, program ORDER BY score DESC, steps, at, player) AS place FROM bests),
             records AS (SELECT replay FROM places WHERE place <= $1 AND replay IS NOT NULL),
             charged AS (SELECT id, size, at, id IN (TABLE records) AS is_record,
                 CASE WHEN size > $2::bigint + $3::bigint * coalesce(seconds, at - began) THEN 'flood' ELSE opener END
                     AS payer FROM replays),
             shared AS (SELECT *, payer IS NOT NULL AND sum(size) OVER
                 (PARTITION BY payer ORDER BY is_record DESC, at DESC, id) > $4::bigint AS is_excess FROM charged),
             kept AS (SELECT id, sum(size) OVER
                 (ORDER BY is_excess, is_record DESC, at DESC, id) AS so_far FROM shared)
         DELETE FROM replays WHERE id IN (SELECT id FROM kept WHERE so_far > $5::bigint)";
    let share = (bytes / SHARES) as i64;
    let places = i64::from(PLACES);
    db.execute(sql, &[&places, &FLOOD_GRACE_BYTES, &FLOOD_BYTES_PER_SECOND, &share, &(bytes as i64)]).await?;
    Ok(())
}
