//! Scores, replays, bans and saved rooms. One thread owns the database, so no room ever waits for a disk.

mod backend;
#[cfg(test)]
pub(crate) mod failing;
mod handle;
mod health;
mod rooms_lock;
mod sqlite;
mod thread;

pub use backend::StoreError;
pub(crate) use backend::{Backend, Opener, PlayerId, RankedEntry, StoredRoom};
pub(crate) use handle::{Store, Unavailable};
pub(crate) use rooms_lock::RoomsLock;
pub(crate) use snake_room::records::{Renaming, SavedRoom};
pub use sqlite::Database;
pub(crate) use sqlite::{backup, restore};
pub(crate) use thread::{Outcome, PendingWrite, Receipt};

pub use snake_room::records::{GameResult, KeyHash, ReplayPiece, Write};
