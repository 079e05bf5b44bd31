//! The codes for pairing two devices, which may ask different servers.

use super::session::Connection;
use crate::store::backend::StoreResult;
use crate::store::{PAIRING_SECONDS, Pairing};

pub(super) async fn add(db: &Connection, pairing: &Pairing, now: u64) -> StoreResult<()> {
    prune(db, now).await?;
    let sql = "INSERT INTO pairings VALUES ($1, $2, $3, $4)
        ON CONFLICT (owner) DO UPDATE SET code = $2, handover = $3, expires = $4";
    let expires = now as i64 + i64::from(PAIRING_SECONDS);
    db.execute(sql, &[&pairing.owner.bytes().as_slice(), &pairing.code, &pairing.handover, &expires])
        .await
        .map(drop)
}

pub(super) async fn take(db: &Connection, code: &str, now: u64) -> StoreResult<Option<String>> {
    prune(db, now).await?;
    let found = db.row("DELETE FROM pairings WHERE code = $1 RETURNING handover", &[&code]).await?;
    Ok(found.map(|row| row.get(0)))
}

/// Forgets the codes that have run out.
pub(super) async fn prune(db: &Connection, now: u64) -> StoreResult<()> {
    db.execute("DELETE FROM pairings WHERE expires <= $1", &[&(now as i64)]).await.map(drop)
}
