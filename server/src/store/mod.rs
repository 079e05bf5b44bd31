//! Scores, replays and bans. One thread owns the database, so no room ever waits for a disk.

mod backend;
#[cfg(test)]
pub(crate) mod failing;
mod handle;
mod sqlite;
mod thread;

pub use backend::StoreError;
pub(crate) use backend::{Backend, Opener};
pub(crate) use handle::Store;
pub use sqlite::Database;
pub(crate) use sqlite::backup;
pub(crate) use thread::{Outcome, Receipt};

pub use snake_room::records::{GameResult, KeyHash, ReplayPiece, Write};
