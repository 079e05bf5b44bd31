//! The SQLite backend: one file in the data folder. Each group of tables has a module with its SQL.

mod bans;
mod import;
mod replays;
mod rooms;
mod scores;
#[cfg(test)]
mod tests;

use super::backend::{Backend, StoreError, StoreResult, StoredRoom};
use super::{KeyHash, Write};
use ipnet::IpNet;
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use snake_protocol::wire::{Leaderboard, ReplayId, ReplayInfo, ReplayScore};
use std::path::Path;
use std::time::SystemTime;

const FILE_NAME: &str = "snake.db";
/// Applied in order. The file's `user_version` counts those it has had. Never edit one: add the next.
const MIGRATIONS: &[&str] = &[include_str!("migrations/001.sql"), include_str!("migrations/002.sql")];

// The error is boxed, so that a new version of rusqlite changes no public type.
#[doc(hidden)]
impl From<rusqlite::Error> for StoreError {
    fn from(error: rusqlite::Error) -> Self {
        Self::Sqlite(error.into())
    }
}

/// An open database. Several processes may have the same one open.
pub struct Database {
    connection: Connection,
    replay_cap: u64,
    /// Replay bytes written since the total was last held against the cap.
    unchecked_bytes: u64,
}

impl Database {
    /// Opens or creates the database in a data folder. At most `replay_cap` bytes of replays are kept.
    pub fn open(folder: &Path, replay_cap: u64) -> Result<Self, StoreError> {
        std::fs::create_dir_all(folder)?;
        let path = folder.join(FILE_NAME);
        if path.exists() {
            inspect(&path)?;
        }
        let mut connection = Connection::open(path)?;
        // A full sync is what lets a player be told that a result is saved.
        connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -256;",
        )?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        for (number, migration) in (1..).zip(MIGRATIONS).skip(version(&transaction)? as usize) {
            transaction.execute_batch(migration)?;
            transaction.pragma_update(None, "user_version", number)?;
        }
        transaction.commit()?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        Ok(Self { connection, replay_cap, unchecked_bytes: replay_cap })
    }

    /// Saves all of `writes` or none, at `now` in seconds since 1970. For each, says whether it is a personal best.
    pub fn save(&mut self, writes: &[Write], now: u64) -> Result<Vec<bool>, StoreError> {
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut bests = Vec::with_capacity(writes.len());
        for write in writes {
            let mut is_best = false;
            match write {
                Write::Result(result) => is_best = scores::add(&transaction, result, now)?,
                Write::Replay(piece) => {
                    self.unchecked_bytes += piece.bytes.len() as u64;
                    replays::add(&transaction, piece, now)?;
                }
                Write::Rename(renaming) => {
                    scores::rename(&transaction, renaming.key, renaming.slot, &renaming.name)?
                }
                Write::Room(room) => rooms::put(&transaction, room, now)?,
                Write::RoomEnded(code) => rooms::forget(&transaction, *code)?,
                _ => {}
            }
            bests.push(is_best);
        }
        // Pruning to nine tenths and looking again after a twentieth keeps the total under the cap.
        if self.unchecked_bytes >= self.replay_cap / 20 {
            scores::prune(&transaction, now)?;
            replays::prune(&transaction, self.replay_cap / 10 * 9)?;
            self.unchecked_bytes = 0;
        }
        transaction.commit()?;
        Ok(bests)
    }

    /// A mode's leaderboard at `now`, in seconds since 1970, as the holder of `asker` may see it.
    pub fn leaderboard(
        &self,
        mode: &str,
        programs: bool,
        asker: Option<KeyHash>,
        now: u64,
    ) -> Result<Leaderboard, StoreError> {
        Ok(scores::leaderboard(&self.connection, mode, programs, asker, now)?)
    }
}

impl Backend for Database {
    fn save(&mut self, writes: &[Write], now: SystemTime) -> StoreResult<Vec<bool>> {
        Database::save(self, writes, unix_seconds(now))
    }

    fn leaderboard(
        &mut self,
        mode: &str,
        programs: bool,
        asker: Option<KeyHash>,
        now: SystemTime,
    ) -> StoreResult<Leaderboard> {
        Database::leaderboard(self, mode, programs, asker, unix_seconds(now))
    }

    fn replays(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>> {
        Ok(replays::latest(&self.connection, viewer)?)
    }

    fn replay_scores(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>> {
        Ok(replays::scores(&self.connection, viewer)?)
    }

    fn replay(&mut self, id: ReplayId, viewer: Option<KeyHash>) -> StoreResult<Option<Vec<u8>>> {
        Ok(replays::file(&self.connection, id, viewer)?)
    }

    fn rooms(&mut self) -> StoreResult<Vec<StoredRoom>> {
        Ok(rooms::all(&self.connection)?)
    }

    fn bans(&mut self) -> StoreResult<Vec<IpNet>> {
        Ok(bans::all(&self.connection)?)
    }

    fn set_ban(&mut self, network: IpNet, banned: bool) -> StoreResult<()> {
        Ok(bans::set(&self.connection, network, banned)?)
    }
}

/// A time as the tables hold it.
fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}

/// Checks a file without the right to change it.
fn inspect(path: &Path) -> Result<(), StoreError> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let check = || {
        Ok((
            version(&connection)?,
            connection.pragma_query_value(None, "quick_check", |row| row.get::<_, String>(0))?,
        ))
    };
    match check() {
        Ok((version, _)) if version as usize > MIGRATIONS.len() => Err(StoreError::Newer(version)),
        Ok((_, verdict)) if verdict == "ok" => Ok(()),
        Ok((_, verdict)) => Err(StoreError::Damaged(verdict.lines().take(2).collect::<Vec<_>>().join(" "))),
        Err(rusqlite::Error::SqliteFailure(error, _)) => match error.code {
            ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt => {
                Err(StoreError::Damaged(error.to_string()))
            }
            // A crash left a journal behind, which only a writer can roll back.
            ErrorCode::ReadOnly => Ok(()),
            _ => Err(rusqlite::Error::SqliteFailure(error, None).into()),
        },
        Err(error) => Err(error.into()),
    }
}

/// Writes a consistent copy of a data folder's database to a new file, whether or not a server is using it.
pub(crate) fn backup(folder: &Path, to: &Path) -> Result<(), StoreError> {
    let connection = Connection::open_with_flags(folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    connection.execute("VACUUM INTO ?", [to.to_string_lossy()])?;
    Ok(())
}
