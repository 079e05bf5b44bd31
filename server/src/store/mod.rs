//! Scores, replays and bans in SQLite. One thread owns the database, so no room ever waits for a disk.

mod database;
mod replays;
mod scores;
mod worker;

pub(crate) use database::backup;
pub use database::{Database, StoreError};
pub(crate) use worker::Store;

pub use snake_room::records::{GameResult, KeyHash, ReplayPiece, Write};

#[cfg(test)]
mod tests;
