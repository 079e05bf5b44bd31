//! Stored replays: adding their pieces, and who may read which.

use crate::store::policy::{LISTED, PLACES};
use crate::store::{KeyHash, ReplayPiece};
use rusqlite::{Connection, OptionalExtension, Result, params};
use snake_protocol::wire::{ReplayId, ReplayInfo, ReplayScore};

/// Adds a piece, unless one before it was lost or pruned.
pub(super) fn add(db: &Connection, piece: &ReplayPiece, now: u64) -> Result<()> {
    let id = piece.id.0 as i64;
    let offset = piece.offset as i64;
    let at = now as i64;
    if offset == 0 {
        db.prepare_cached("INSERT OR IGNORE INTO replays (id, size, at) VALUES (?, 0, ?)")?
            .execute((id, at))?;
    }
    let mut extend =
        db.prepare_cached("UPDATE replays SET size = size + ?, at = ? WHERE id = ? AND size = ?")?;
    if extend.execute((piece.bytes.len() as i64, at, id, offset))? == 0 {
        return Ok(());
    }
    db.prepare_cached("INSERT INTO replay_pieces VALUES (?, ?, ?)")?.execute((id, offset, &piece.bytes))?;
    if let Some(end) = &piece.end {
        db.execute(
            "UPDATE replays SET mode = ?, public = ?, seconds = ? WHERE id = ?",
            params![end.mode, end.public, end.seconds, id],
        )?;
        let mut allow = db.prepare_cached("INSERT OR IGNORE INTO replay_viewers VALUES (?, ?)")?;
        for viewer in &end.viewers {
            allow.execute((id, viewer.bytes()))?;
        }
    }
    Ok(())
}

/// The latest finished games that the holder of `viewer` was in.
pub(super) fn latest(db: &Connection, viewer: Option<KeyHash>) -> Result<Vec<ReplayInfo>> {
    let mut latest = db.prepare_cached(
        "SELECT id, mode, at, seconds FROM replay_viewers JOIN replays ON id = replay
         WHERE key_hash = ? ORDER BY at DESC, id LIMIT ?",
    )?;
    let rows = latest.query_map((viewer.map(|key| key.bytes()), LISTED), |row| {
        Ok(ReplayInfo {
            id: ReplayId(row.get::<_, i64>(0)? as u64),
            mode: row.get(1)?,
            at: row.get::<_, i64>(2)? as u64,
            seconds: row.get(3)?,
        })
    });
    rows?.collect()
}

/// The best result that the holder of `viewer` had in each of their [`latest`] games.
pub(super) fn scores(db: &Connection, viewer: Option<KeyHash>) -> Result<Vec<ReplayScore>> {
    let mut best = db.prepare_cached(
        "SELECT score, steps, won FROM results JOIN players ON players.id = player
         WHERE replay = ? AND key_hash = ? ORDER BY score DESC, steps LIMIT 1",
    )?;
    let mut scores = Vec::new();
    for ReplayInfo { id, .. } in latest(db, viewer)? {
        let found = best.query_row((id.0 as i64, viewer.map(|key| key.bytes())), |row| {
            Ok(ReplayScore { id, score: row.get(0)?, steps: row.get(1)?, won: row.get(2)? })
        });
        if let Some(score) = found.optional()? {
            scores.push(score);
        }
    }
    Ok(scores)
}

/// Whether a replay is of a game that one person played alone, and is behind an entry of a leaderboard.
fn is_lone_record(db: &Connection, id: ReplayId) -> Result<bool> {
    let mut statement = db.prepare_cached(
        "SELECT 1 FROM replay_viewers v JOIN players USING (key_hash) JOIN bests own ON own.player = players.id
         WHERE v.replay = ?1 AND own.replay = ?1 AND (SELECT count(*) FROM replay_viewers WHERE replay = ?1) = 1
             AND ?1 IN (SELECT replay FROM bests WHERE (period, mode, program) = (own.period, own.mode, own.program)
                        ORDER BY score DESC, steps, at, player LIMIT ?2)",
    )?;
    statement.exists((id.0 as i64, PLACES))
}

/// The size of a finished replay, if it is public, a leaderboard offers it, or the holder of `viewer` was in it.
pub(super) fn size(db: &Connection, id: ReplayId, viewer: Option<KeyHash>) -> Result<Option<usize>> {
    let mut size = db.prepare_cached(
        "SELECT size FROM replays WHERE id = ?1 AND
             (public OR ?3 OR EXISTS (SELECT 1 FROM replay_viewers v WHERE v.replay = ?1 AND key_hash = ?2))",
    )?;
    let asked = (id.0 as i64, viewer.map(KeyHash::bytes), is_lone_record(db, id)?);
    let size = size.query_row(asked, |row| row.get::<_, i64>(0));
    Ok(size.optional()?.map(|size| size as usize))
}

/// The pieces that begin in the `about` bytes from `offset` on.
pub(super) fn part(db: &Connection, id: ReplayId, offset: usize, about: usize) -> Result<Vec<u8>> {
    let mut pieces = db.prepare_cached(
        "SELECT bytes FROM replay_pieces WHERE replay = ? AND position >= ? AND position < ? ORDER BY position",
    )?;
    let range = (id.0 as i64, offset as i64, (offset + about) as i64);
    let pieces = pieces.query_map(range, |row| row.get::<_, Vec<u8>>(0))?;
    Ok(pieces.collect::<Result<Vec<_>>>()?.concat())
}
