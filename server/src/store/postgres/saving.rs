//! Saving a transaction: once only, and only for rooms whose lease still holds.

use super::session::Connection;
use crate::store::backend::{StoreError, StoreResult};
use crate::store::policy::{date_of, period_of};
use crate::store::{
    Batch, GameResult, Notice, Outcome, Renaming, ReplayPiece, SavedRoom, Transaction, Write,
};
use futures_util::future::try_join_all;
use snake_protocol::wire::RoomCode;
use std::collections::HashMap;

const ADD_RESULT: &str = "SELECT add_result($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14)";
/// Counts a date towards a player's streak, unless that or a later one has been counted.
const EXTEND_STREAK: &str =
    "INSERT INTO streaks AS old SELECT id, $3::bigint, 1, 1 FROM players WHERE key_hash = $1 AND slot = $2
    ON CONFLICT (player) DO UPDATE SET last_day = $3,
        days = CASE WHEN old.last_day + 1 = $3 THEN old.days + 1 ELSE 1 END,
        longest = greatest(old.longest, CASE WHEN old.last_day + 1 = $3 THEN old.days + 1 END)
    WHERE old.last_day < $3";
const ADD_PIECE: &str = "SELECT add_replay_piece($1, $2, $3, $4, $5, $6, $7, $8, $9)";
const RENAME: &str = "UPDATE bests SET name = $3
    WHERE player = (SELECT id FROM players WHERE key_hash = $1 AND slot = $2) AND name <> $3";
const PUT_ROOM: &str =
    "UPDATE rooms SET opener = $2, at = $3, checkpoint = $4, listing = $5, quick_seats = $6,
    holder = CASE WHEN $7 THEN NULL ELSE holder END WHERE code = $1";
const FORGET_ROOM: &str = "DELETE FROM rooms WHERE code = $1";

/// Saves a transaction of the server whose number is `writer`, at `now` in seconds since 1970.
pub(super) async fn save(
    db: &Connection,
    writer: i64,
    transaction: &Transaction,
    now: u64,
) -> StoreResult<Vec<Outcome>> {
    for sql in [ADD_RESULT, EXTEND_STREAK, ADD_PIECE, RENAME, PUT_ROOM, FORGET_ROOM] {
        db.prepare(sql).await?;
    }
    db.begin().await?;
    let outcomes = match earlier_outcomes(db, writer, transaction.number, now).await? {
        Some(outcomes) => outcomes,
        None => {
            let outcomes = save_batches(db, &transaction.batches, now).await?;
            let sql = "UPDATE last_transactions SET number = $2, outcomes = $3 WHERE writer = $1";
            db.execute(sql, &[&writer, &transaction.number, &serde_json::json!(outcomes).to_string()])
                .await?;
            outcomes
        }
    };
    db.commit().await?;
    Ok(outcomes)
}

pub(super) async fn rename(db: &Connection, renaming: &Renaming) -> StoreResult<()> {
    let Renaming { key, slot, name } = renaming;
    db.execute(RENAME, &[&key.bytes().as_slice(), &i64::from(*slot), name]).await.map(drop)
}

/// What became of this transaction, if it has been saved before. This waits for an earlier try that is still under way.
async fn earlier_outcomes(
    db: &Connection,
    writer: i64,
    number: i64,
    now: u64,
) -> StoreResult<Option<Vec<Outcome>>> {
    let sql = "INSERT INTO last_transactions (writer, at) VALUES ($1, $2)
        ON CONFLICT (writer) DO UPDATE SET at = excluded.at RETURNING number, outcomes";
    let last = db.row(sql, &[&writer, &(now as i64)]).await?;
    let Some(same) = last.filter(|row| row.get::<_, Option<i64>>(0) == Some(number)) else { return Ok(None) };
    serde_json::from_str(same.get(1)).map_err(|error| StoreError::Refused(error.to_string()))
}

async fn save_batches(db: &Connection, batches: &[Batch], now: u64) -> StoreResult<Vec<Outcome>> {
    let epochs = lock_rooms(db, batches, now).await?;
    let holds = |batch: &Batch| epochs.get(&batch.lease.code) == Some(&batch.lease.epoch);
    let mut statements = Vec::new();
    for batch in batches.iter().filter(|batch| holds(batch)) {
        statements.extend(batch.writes.iter().map(|write| apply(db, write, &batch.notice, now)));
    }
    let mut answers = try_join_all(statements).await?.into_iter();
    let mut outcomes = Vec::new();
    for batch in batches {
        outcomes.push(if holds(batch) {
            Outcome::Saved { bests: answers.by_ref().take(batch.writes.len()).flatten().collect() }
        } else {
            Outcome::Superseded
        });
    }
    Ok(outcomes)
}

/// Returns the epochs of the batches' rooms, none of which can be taken over until the transaction ends.
async fn lock_rooms(db: &Connection, batches: &[Batch], now: u64) -> StoreResult<HashMap<RoomCode, i64>> {
    for Batch { lease, .. } in batches {
        if let Some(server) = lease.unclaimed_by {
            let sql = "INSERT INTO rooms (code, epoch, at, holder)
                VALUES ($1, $2, $3, (SELECT id FROM servers WHERE id = $4)) ON CONFLICT DO NOTHING";
            db.execute(sql, &[&lease.code.to_string(), &lease.epoch, &(now as i64), &server.0]).await?;
        }
    }
    let codes: Vec<_> = batches.iter().map(|batch| batch.lease.code.to_string()).collect();
    let rows = db.rows("SELECT code, epoch FROM rooms WHERE code = ANY ($1) FOR UPDATE", &[&codes]).await?;
    Ok(rows.iter().filter_map(|row| Some((row.get::<_, &str>(0).parse().ok()?, row.get(1)))).collect())
}

/// Carries out a write. For a result, it says whether that is a personal best.
async fn apply(db: &Connection, write: &Write, notice: &Notice, now: u64) -> StoreResult<Option<bool>> {
    match write {
        Write::Result(result) => return add_result(db, result, now).await,
        Write::Replay(piece) => add_piece(db, piece, now).await?,
        Write::Rename(renaming) => rename(db, renaming).await?,
        Write::Room(room) => put_room(db, room, notice, now).await?,
        Write::RoomEnded(code) => db.execute(FORGET_ROOM, &[&code.to_string()]).await.map(drop)?,
        _ => {}
    }
    Ok(None)
}

async fn add_result(db: &Connection, result: &GameResult, now: u64) -> StoreResult<Option<bool>> {
    let answer = db
        .row(
            ADD_RESULT,
            &[
                &result.key.bytes().as_slice(),
                &i64::from(result.slot),
                &result.name,
                &result.mode,
                &result.program,
                &result.ranked,
                &result.won,
                &i64::from(result.score),
                &i64::from(result.steps),
                &result.replay.map(|id| id.0 as i64),
                &i64::from(result.from_tick.0),
                &result.address.map(|address| address.to_string()),
                &(now as i64),
                &period_of(result, now),
            ],
        )
        .await?;
    if let Some(day) = date_of(result, now).filter(|_| result.ranked && result.score > 0) {
        db.execute(
            EXTEND_STREAK,
            &[&result.key.bytes().as_slice(), &i64::from(result.slot), &i64::from(day)],
        )
        .await?;
    }
    Ok(answer.map(|row| row.get(0)))
}

async fn add_piece(db: &Connection, piece: &ReplayPiece, now: u64) -> StoreResult<()> {
    let end = piece.end.as_ref();
    let viewers: Vec<_> = end.iter().flat_map(|end| &end.viewers).map(|key| key.bytes().to_vec()).collect();
    db.execute(
        ADD_PIECE,
        &[
            &(piece.id.0 as i64),
            &(piece.offset as i64),
            &piece.bytes,
            &piece.opener.map(|address| address.to_string()),
            &(now as i64),
            &end.map(|end| &end.mode),
            &end.map(|end| end.public),
            &end.map(|end| i64::from(end.seconds)),
            &viewers,
        ],
    )
    .await?;
    Ok(())
}

async fn put_room(db: &Connection, room: &SavedRoom, notice: &Notice, now: u64) -> StoreResult<()> {
    db.execute(
        PUT_ROOM,
        &[
            &room.code.to_string(),
            &room.opener,
            &(now as i64),
            &room.checkpoint,
            &notice.listing.as_ref().map(|listing| serde_json::json!(listing).to_string()),
            &(notice.quick_seats as i64),
            &notice.is_released,
        ],
    )
    .await?;
    Ok(())
}
