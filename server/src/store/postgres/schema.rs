//! Creating and migrating the tables.

use super::session::Connection;
use crate::store::backend::{StoreError, StoreResult};

/// Applied in order. Never edit one: add the next. The previous release's servers keep running through an
/// upgrade, so a migration may add things, and must leave alone all that those servers use.
const MIGRATIONS: &[&str] = &[include_str!("migrations/001.sql"), include_str!("migrations/002.sql")];

/// The keys of the advisory locks, under which one server at a time does a thing.
#[derive(Clone, Copy)]
pub(super) enum Lock {
    Migration = 0x736e_6b01,
    QuickPlay,
    Upkeep,
}

pub(super) async fn migrate(db: &Connection) -> StoreResult<()> {
    db.begin().await?;
    db.execute("SELECT pg_advisory_xact_lock($1)", &[&(Lock::Migration as i64)]).await?;
    db.script("CREATE TABLE IF NOT EXISTS schema_version (version bigint PRIMARY KEY)").await?;
    let latest = db.row("SELECT version FROM schema_version ORDER BY version DESC LIMIT 1", &[]).await?;
    let version: i64 = latest.map_or(0, |row| row.get(0));
    if version > MIGRATIONS.len() as i64 {
        return Err(StoreError::Refused(format!(
            "the database has schema version {version}, from a newer release, and this server knows only up to {}",
            MIGRATIONS.len()
        )));
    }
    for (number, migration) in (1_i64..).zip(MIGRATIONS).skip(version as usize) {
        db.script(migration).await?;
        db.execute("INSERT INTO schema_version VALUES ($1)", &[&number]).await?;
    }
    db.commit().await
}
