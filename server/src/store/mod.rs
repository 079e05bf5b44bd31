//! Scores, replays, bans and saved rooms. One thread owns the database, so no room ever waits for a disk.

mod backend;
mod backlog;
mod batch;
// Only PostgreSQL makes the values that a directory returns.
#[cfg_attr(not(feature = "postgres"), expect(dead_code))]
pub(crate) mod directory;
#[cfg(test)]
pub(crate) mod failing;
mod handle;
mod health;
mod policy;
#[cfg(feature = "postgres")]
pub(crate) mod postgres;
mod rooms_lock;
mod sqlite;
#[cfg(test)]
mod tests;
mod thread;

pub use backend::StoreError;
pub(crate) use backend::{Backend, Opener, Pairing, PlayerId, RankedEntry, StoredRoom};
pub(crate) use batch::{Batch, Lease, Notice, Outcome, Receipt, ServerId, Transaction};
pub(crate) use handle::{Store, Unavailable};
pub(crate) use policy::{PAIRING_SECONDS, today};
pub(crate) use rooms_lock::RoomsLock;
pub(crate) use snake_room::records::{Renaming, SavedRoom};
pub use sqlite::Database;
pub(crate) use sqlite::{backup, restore};

pub use snake_room::records::{GameResult, KeyHash, ReplayPiece, Write};
