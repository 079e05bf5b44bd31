//! Stored replays, and who may read which.

use super::session::Connection;
use crate::store::KeyHash;
use crate::store::backend::StoreResult;
use crate::store::policy::{LISTED, PLACES};
use snake_protocol::wire::{ReplayId, ReplayInfo, ReplayScore};

fn stored(key: Option<KeyHash>) -> Option<Vec<u8>> {
    key.map(|key| key.bytes().to_vec())
}

/// The latest finished games that the holder of `viewer` was in.
pub(super) async fn latest(db: &Connection, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>> {
    let sql = "SELECT id, mode, at, seconds FROM replay_viewers JOIN replays ON id = replay
        WHERE key_hash = $1 AND mode IS NOT NULL ORDER BY at DESC, id LIMIT $2";
    let rows = db.rows(sql, &[&stored(viewer), &i64::from(LISTED)]).await?;
    let infos = rows.iter().map(|row| ReplayInfo {
        id: ReplayId(row.get::<_, i64>(0) as u64),
        mode: row.get(1),
        at: row.get::<_, i64>(2) as u64,
        seconds: row.get::<_, i64>(3) as u32,
    });
    Ok(infos.collect())
}

/// The best result that the holder of `viewer` had in each of their [`latest`] games.
pub(super) async fn scores(db: &Connection, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>> {
    let ids: Vec<_> = latest(db, viewer).await?.iter().map(|info| info.id.0 as i64).collect();
    let sql = "SELECT DISTINCT ON (place) replay, score, steps, won
        FROM unnest($2::bigint[]) WITH ORDINALITY AS latest (replay, place)
            JOIN results USING (replay) JOIN players ON players.id = player
        WHERE key_hash = $1 ORDER BY place, score DESC, steps";
    let rows = db.rows(sql, &[&stored(viewer), &ids]).await?;
    let scores = rows.iter().map(|row| ReplayScore {
        id: ReplayId(row.get::<_, i64>(0) as u64),
        score: row.get::<_, i64>(1) as u32,
        steps: row.get::<_, i64>(2) as u32,
        won: row.get(3),
    });
    Ok(scores.collect())
}

/// The size of a finished replay, if it is public, the holder of `viewer` was in it, or one person played it
/// alone and it is behind an entry of a leaderboard.
pub(super) async fn size(
    db: &Connection,
    id: ReplayId,
    viewer: Option<KeyHash>,
) -> StoreResult<Option<usize>> {
    let sql = "SELECT size FROM replays WHERE id = $1 AND (public
        OR EXISTS (SELECT FROM replay_viewers WHERE replay = $1 AND key_hash = $2)
        OR (SELECT count(*) FROM replay_viewers WHERE replay = $1) = 1 AND EXISTS (
            SELECT FROM replay_viewers v JOIN players USING (key_hash) JOIN bests own ON own.player = players.id
            WHERE v.replay = $1 AND own.replay = $1 AND $1 IN (
                SELECT replay FROM bests WHERE (period, mode, program) = (own.period, own.mode, own.program)
                ORDER BY score DESC, steps, at, player LIMIT $3)))";
    let row = db.row(sql, &[&(id.0 as i64), &stored(viewer), &i64::from(PLACES)]).await?;
    Ok(row.map(|row| row.get::<_, i64>(0) as usize))
}

/// The pieces that begin in the `about` bytes from `offset` on.
pub(super) async fn part(db: &Connection, id: ReplayId, offset: usize, about: usize) -> StoreResult<Vec<u8>> {
    let sql = "SELECT bytes FROM replay_pieces WHERE replay = $1 AND position >= $2 AND position < $3 ORDER BY position";
    let rows = db.rows(sql, &[&(id.0 as i64), &(offset as i64), &((offset + about) as i64)]).await?;
    Ok(rows.iter().flat_map(|row| row.get::<_, &[u8]>(0)).copied().collect())
}
