//! The operations that a database must offer. The rest of the server knows storage only by these.

use super::batch::{Outcome, Transaction};
use super::{KeyHash, Renaming, SavedRoom};
use ipnet::IpNet;
use snake_protocol::wire::{Daily, Leaderboard, Profile, ReplayId, ReplayInfo, ReplayScore};
use std::net::IpAddr;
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
    #[error("snake.db was deleted or replaced while it was in use, so the server must be restarted")]
    Replaced,
    /// A database server cannot be reached, or cannot do its work just now.
    #[error("{0}")]
    Away(String),
    /// A database server will not do what was asked, however often it is asked.
    #[error("{0}")]
    Refused(String),
}

pub(crate) type StoreResult<T> = Result<T, StoreError>;

/// The number by which a host names one player's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct PlayerId(pub(crate) i64);

/// A line of a leaderboard, as the host sees it.
#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct RankedEntry {
    pub(crate) player: PlayerId,
    pub(crate) name: String,
    pub(crate) score: u32,
    /// Where the player last scored from, if that is still known.
    pub(crate) address: Option<IpAddr>,
    /// Whether it is in the list of programs.
    pub(crate) program: bool,
    /// Whether it is in the list of the week.
    pub(crate) weekly: bool,
}

/// Opens a backend. The store's thread calls it at the start, and again after it has failed.
pub(crate) type Opener = Box<dyn FnMut() -> StoreResult<Box<dyn Backend>> + Send>;

/// A saved room, and when it was saved.
pub(crate) struct StoredRoom {
    pub(crate) room: SavedRoom,
    pub(crate) at: SystemTime,
}

/// A code that one device shows, and what a second device gets for it.
pub(crate) struct Pairing {
    pub(crate) code: String,
    /// Whose key it hands over.
    pub(crate) owner: KeyHash,
    /// A `Handover`, as JSON.
    pub(crate) handover: String,
}

/// A database. Only the store's thread calls it, so an operation may block.
pub(crate) trait Backend {
    /// Fails if what is saved from now on would not be there after a restart.
    fn check(&mut self) -> StoreResult<()>;

    /// Saves a transaction for good, or none of it, and says what became of each batch. After
    /// [`StoreError::Away`] it is given the same transaction again, and must not save that twice.
    fn save(&mut self, transaction: &Transaction, now: SystemTime) -> StoreResult<Vec<Outcome>>;

    /// Puts players' new names on their leaderboard entries.
    fn rename(&mut self, renamings: &[Renaming]) -> StoreResult<()>;

    /// A mode's leaderboard, as the holder of `asker` may see it.
    fn leaderboard(
        &mut self,
        mode: &str,
        programs: bool,
        asker: Option<KeyHash>,
        now: SystemTime,
    ) -> StoreResult<Leaderboard>;

    /// Today's list of a daily mode, with the place and the streak of the holder of `asker`.
    fn daily(&mut self, mode: &str, asker: Option<KeyHash>, now: SystemTime) -> StoreResult<Daily>;

    /// The records of the first player behind a key.
    fn profile(&mut self, key: Option<KeyHash>, now: SystemTime) -> StoreResult<Profile>;

    /// Keeps a pairing for a few minutes, in place of any earlier one of its owner. No backup holds it.
    fn add_pairing(&mut self, pairing: &Pairing, now: SystemTime) -> StoreResult<()>;

    /// Forgets a code, and returns its handover if it was still good.
    fn take_pairing(&mut self, code: &str, now: SystemTime) -> StoreResult<Option<String>>;

    /// The latest finished games that the holder of `viewer` was in.
    fn replays(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>>;

    /// The best result that the holder of `viewer` had in each of those.
    fn replay_scores(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>>;

    /// The size of a finished replay, if it is public, a leaderboard offers it, or the holder of `viewer` was in it.
    fn replay_size(&mut self, id: ReplayId, viewer: Option<KeyHash>) -> StoreResult<Option<usize>>;

    /// Roughly `about` bytes of a replay, from an `offset` that is 0 or where the last part ended.
    /// It is empty if the replay is gone.
    fn replay_part(&mut self, id: ReplayId, offset: usize, about: usize) -> StoreResult<Vec<u8>>;

    /// All that a mode's leaderboards show.
    fn entries(&mut self, mode: &str, now: SystemTime) -> StoreResult<Vec<RankedEntry>>;

    /// Gives a player's entries a name that the player cannot change, or with `None` their own again.
    /// Returns whether there is such a player.
    fn impose_name(&mut self, player: PlayerId, name: Option<&str>) -> StoreResult<bool>;

    /// Removes a player's entries in one mode or in all, and returns how many there were.
    fn remove_entries(&mut self, player: PlayerId, mode: Option<&str>) -> StoreResult<usize>;

    /// Removes the entries of all who last scored from a network, and returns how many there were.
    fn remove_entries_from(&mut self, network: IpNet) -> StoreResult<usize>;

    /// The rooms to go on with at the start, the latest first. Servers that share a database adopt theirs instead.
    fn rooms(&mut self) -> StoreResult<Vec<StoredRoom>>;

    fn bans(&mut self) -> StoreResult<Vec<IpNet>>;

    fn set_ban(&mut self, network: IpNet, banned: bool) -> StoreResult<()>;
}
