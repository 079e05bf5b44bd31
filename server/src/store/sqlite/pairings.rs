//! The codes for pairing two devices. A handover holds a key, so they are in a temporary table and not in `snake.db`.

use crate::store::{PAIRING_SECONDS, Pairing};
use rusqlite::{Connection, OptionalExtension, Result};

pub(super) fn create(db: &Connection) -> Result<()> {
    db.execute_batch(
        "CREATE TEMP TABLE pairings (
             owner BLOB PRIMARY KEY, code TEXT NOT NULL UNIQUE, handover TEXT NOT NULL, expires INTEGER NOT NULL
         ) STRICT",
    )
}

pub(super) fn add(db: &Connection, pairing: &Pairing, now: u64) -> Result<()> {
    prune(db, now)?;
    let expires = now as i64 + i64::from(PAIRING_SECONDS);
    let row = (pairing.owner.bytes(), &pairing.code, &pairing.handover, expires);
    db.execute("INSERT OR REPLACE INTO pairings VALUES (?, ?, ?, ?)", row).map(drop)
}

pub(super) fn take(db: &Connection, code: &str, now: u64) -> Result<Option<String>> {
    prune(db, now)?;
    db.query_row("DELETE FROM pairings WHERE code = ? RETURNING handover", [code], |row| row.get(0))
        .optional()
}

/// Forgets the codes that have run out.
pub(super) fn prune(db: &Connection, now: u64) -> Result<()> {
    db.execute("DELETE FROM pairings WHERE expires <= ?", [now as i64]).map(drop)
}
