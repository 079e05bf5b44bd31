//! The operations that a database must offer. The rest of the server knows storage only by these.

use super::{KeyHash, SavedRoom, Write};
use ipnet::IpNet;
use snake_protocol::wire::{Leaderboard, ReplayId, ReplayInfo, ReplayScore};
use std::time::SystemTime;

/// Why the database cannot be used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum StoreError {
    #[error("snake.db is damaged and has been left as it is: {0}")]
    Damaged(String),
    #[error("snake.db has format {0}, from a newer version, and has been left as it is")]
    Newer(u32),
    #[error(transparent)]
    Sqlite(Box<dyn std::error::Error + Send + Sync>),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

/// Opens a backend. The store's thread calls it at the start, and again after it has failed.
pub(crate) type Opener = Box<dyn FnMut() -> StoreResult<Box<dyn Backend>> + Send>;

/// A saved room, and when it was saved.
pub(crate) struct StoredRoom {
    pub(crate) room: SavedRoom,
    pub(crate) at: SystemTime,
}

/// A database. Only the store's thread calls it, so an operation may block.
pub(crate) trait Backend {
    /// Saves all of `writes` for good, or none. For each, says whether it is a personal best.
    fn save(&mut self, writes: &[Write], now: SystemTime) -> StoreResult<Vec<bool>>;

    /// A mode's leaderboard, as the holder of `asker` may see it.
    fn leaderboard(
        &mut self,
        mode: &str,
        programs: bool,
        asker: Option<KeyHash>,
        now: SystemTime,
    ) -> StoreResult<Leaderboard>;

    /// The latest finished games that the holder of `viewer` was in.
    fn replays(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>>;

    /// The best result that the holder of `viewer` had in each of those.
    fn replay_scores(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>>;

    /// A finished replay's file, if it is public, a leaderboard offers it, or the holder of `viewer` was in it.
    fn replay(&mut self, id: ReplayId, viewer: Option<KeyHash>) -> StoreResult<Option<Vec<u8>>>;

    /// Every saved room, the latest first.
    fn rooms(&mut self) -> StoreResult<Vec<StoredRoom>>;

    fn bans(&mut self) -> StoreResult<Vec<IpNet>>;

    fn set_ban(&mut self, network: IpNet, banned: bool) -> StoreResult<()>;
}
