//! What is forgotten as time passes and the store fills.

use crate::store::ReplayPiece;
use crate::store::policy::{
    ADDRESS_SECONDS, FLOOD_BYTES_PER_SECOND, FLOOD_GRACE_BYTES, PLACES, SHARES, UNFINISHED_SECONDS,
};
use rusqlite::{Connection, Result, named_params};

/// Notes when a replay began and whose share it counts against, if `piece` is its first.
pub(super) fn note_opener(db: &Connection, piece: &ReplayPiece, now: u64) -> Result<()> {
    if piece.offset == 0 {
        let opener = piece.opener.map(|address| address.to_string());
        db.prepare_cached("UPDATE replays SET opener = ?, began = ? WHERE id = ?")?.execute((
            opener,
            now as i64,
            piece.id.0 as i64,
        ))?;
    }
    Ok(())
}

/// Forgets old addresses, and replays that were never finished.
pub(super) fn forget_stale(db: &Connection, now: u64) -> Result<()> {
    let now = now as i64;
    db.execute("DELETE FROM replays WHERE mode IS NULL AND at < ?", [now - UNFINISHED_SECONDS])?;
    db.execute(
        "UPDATE replays SET opener = NULL WHERE opener IS NOT NULL AND at < ?",
        [now - ADDRESS_SECONDS],
    )?;
    db.execute("DELETE FROM player_addresses WHERE at < ?", [now - ADDRESS_SECONDS])?;
    Ok(())
}

/// Keeps the replays that fit in `bytes`. What lies beyond its opener's share goes first. After that the oldest
/// go, and those that a leaderboard shows go last.
pub(super) fn trim_replays(db: &Connection, bytes: u64) -> Result<()> {
    if db.query_row("SELECT total(size) <= ? FROM replays", [bytes as i64], |row| row.get(0))? {
        return Ok(());
    }
    db.execute(
        "WITH places AS (SELECT replay, row_number() OVER
                 (PARTITION BY period, mode, program ORDER BY score DESC, steps, at, player) AS place FROM bests),
             records AS MATERIALIZED (SELECT replay FROM places WHERE place <= :places AND replay IS NOT NULL),
             charged AS (SELECT id, size, at, id IN records AS is_record,
                 iif(size > :grace + :rate * coalesce(seconds, at - began), 'flood', opener) AS payer FROM replays),
             shared AS (SELECT *, payer IS NOT NULL AND sum(size) OVER
                 (PARTITION BY payer ORDER BY is_record DESC, at DESC, id) > :share AS is_excess FROM charged),
             kept AS (SELECT id, sum(size) OVER
                 (ORDER BY is_excess, is_record DESC, at DESC, id) AS so_far FROM shared)
         DELETE FROM replays WHERE id IN (SELECT id FROM kept WHERE so_far > :bytes)",
        named_params! {
            ":places": PLACES,
            ":grace": FLOOD_GRACE_BYTES,
            ":rate": FLOOD_BYTES_PER_SECOND,
            ":share": (bytes / SHARES) as i64,
            ":bytes": bytes as i64,
        },
    )?;
    Ok(())
}
