//! The SQLite backend: one file in the data folder. Each group of tables has a module with its SQL.

mod bans;
mod files;
mod identity;
mod import;
mod moderation;
mod pairings;
mod profile;
mod replays;
mod retention;
mod rooms;
mod scores;

#[cfg(feature = "postgres")]
pub(super) use files::{Scratch, open_backup};
pub(crate) use files::{backup, restore};

use super::backend::{Backend, Pairing, PlayerId, RankedEntry, StoreError, StoreResult, StoredRoom};
use super::policy::{Upkeep, unix_seconds};
use super::{KeyHash, Outcome, Renaming, Transaction, Write};
use identity::Identity;
use ipnet::IpNet;
use rusqlite::{Connection, TransactionBehavior};
use snake_protocol::wire::{Daily, Leaderboard, Profile, ReplayId, ReplayInfo, ReplayScore};
use std::path::Path;
use std::time::SystemTime;

const FILE_NAME: &str = "snake.db";
/// Applied in order. The file's `user_version` counts those it has had. Never edit one: add the next.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001.sql"),
    include_str!("migrations/002.sql"),
    include_str!("migrations/003.sql"),
];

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
    upkeep: Upkeep,
    identity: Identity,
    /// Whether the files were found deleted or replaced. That is final.
    is_abandoned: bool,
}

impl Database {
    /// Opens or creates the database in a data folder. At most `replay_cap` bytes of replays are kept.
    pub fn open(folder: &Path, replay_cap: u64) -> Result<Self, StoreError> {
        std::fs::create_dir_all(folder)?;
        let path = folder.join(FILE_NAME);
        if path.exists() {
            files::inspect(&path)?;
        } else {
            files::create_private(&path)?;
        }
        let mut connection = Connection::open(&path)?;
        // A full sync is what lets a player be told that a result is saved.
        connection.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -128;",
        )?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        migrate(&transaction)?;
        Identity::mark(&transaction)?;
        transaction.commit()?;
        connection.pragma_update(None, "journal_mode", "WAL")?;
        // This carries a new mark into the file itself.
        connection.execute_batch("PRAGMA wal_checkpoint(PASSIVE)")?;
        pairings::create(&connection)?;
        let identity = Identity::of(&connection, &path)?;
        Ok(Self { connection, upkeep: Upkeep::new(replay_cap), identity, is_abandoned: false })
    }

    /// Saves all of `writes` or none, at `now` in seconds since 1970. For each, says whether it is a personal best.
    pub fn save(&mut self, writes: &[Write], now: u64) -> Result<Vec<bool>, StoreError> {
        self.save_all(writes, now)
    }

    fn save_all<'a>(
        &mut self,
        writes: impl IntoIterator<Item = &'a Write>,
        now: u64,
    ) -> StoreResult<Vec<bool>> {
        self.check()?;
        let transaction = self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut bests = Vec::new();
        for write in writes {
            let mut is_best = false;
            match write {
                Write::Result(result) => is_best = scores::add(&transaction, result, now)?,
                Write::Replay(piece) => {
                    self.upkeep.count_replay_bytes(piece.bytes.len());
                    replays::add(&transaction, piece, now)?;
                    retention::note_opener(&transaction, piece, now)?;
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
        if self.upkeep.take_tidying(now) {
            scores::prune(&transaction, now)?;
            retention::forget_stale(&transaction, now)?;
            pairings::prune(&transaction, now)?;
        }
        if let Some(bytes) = self.upkeep.take_trimming() {
            retention::trim_replays(&transaction, bytes)?;
        }
        transaction.commit()?;
        // The files may have gone during the transaction.
        self.check()?;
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

impl Drop for Database {
    fn drop(&mut self) {
        // Closing would otherwise leave the write-ahead log beside, or write it into, somebody else's file.
        let _ = self.check();
    }
}

impl Backend for Database {
    fn check(&mut self) -> StoreResult<()> {
        if !self.is_abandoned
            && let Some(tampering) = self.identity.tampering()
        {
            self.is_abandoned = true;
            if let Err(error) = files::abandon(&self.connection, self.identity.path(), tampering) {
                tracing::warn!(%error, "what the database held could not be set aside");
            }
        }
        if self.is_abandoned { Err(StoreError::Replaced) } else { Ok(()) }
    }

    fn save(&mut self, transaction: &Transaction, now: SystemTime) -> StoreResult<Vec<Outcome>> {
        let writes = transaction.batches.iter().flat_map(|batch| &batch.writes);
        let mut all_bests = self.save_all(writes, unix_seconds(now))?.into_iter();
        let mut outcomes = Vec::new();
        for batch in &transaction.batches {
            let own = batch.writes.iter().zip(&mut all_bests);
            let bests =
                own.filter(|(write, _)| matches!(write, Write::Result(_))).map(|(_, is_best)| is_best);
            outcomes.push(Outcome::Saved { bests: bests.collect() });
        }
        Ok(outcomes)
    }

    fn rename(&mut self, renamings: &[Renaming]) -> StoreResult<()> {
        for Renaming { key, slot, name } in renamings {
            scores::rename(&self.connection, *key, *slot, name)?;
        }
        Ok(())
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

    fn daily(&mut self, mode: &str, asker: Option<KeyHash>, now: SystemTime) -> StoreResult<Daily> {
        Ok(profile::daily(&self.connection, mode, asker, unix_seconds(now))?)
    }

    fn profile(&mut self, key: Option<KeyHash>, now: SystemTime) -> StoreResult<Profile> {
        Ok(profile::profile(&self.connection, key, unix_seconds(now))?)
    }

    fn add_pairing(&mut self, pairing: &Pairing, now: SystemTime) -> StoreResult<()> {
        Ok(pairings::add(&self.connection, pairing, unix_seconds(now))?)
    }

    fn take_pairing(&mut self, code: &str, now: SystemTime) -> StoreResult<Option<String>> {
        Ok(pairings::take(&self.connection, code, unix_seconds(now))?)
    }

    fn replays(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>> {
        Ok(replays::latest(&self.connection, viewer)?)
    }

    fn replay_scores(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>> {
        Ok(replays::scores(&self.connection, viewer)?)
    }

    fn replay_size(&mut self, id: ReplayId, viewer: Option<KeyHash>) -> StoreResult<Option<usize>> {
        Ok(replays::size(&self.connection, id, viewer)?)
    }

    fn replay_part(&mut self, id: ReplayId, offset: usize, about: usize) -> StoreResult<Vec<u8>> {
        Ok(replays::part(&self.connection, id, offset, about)?)
    }

    fn entries(&mut self, mode: &str, now: SystemTime) -> StoreResult<Vec<RankedEntry>> {
        Ok(moderation::entries(&self.connection, mode, unix_seconds(now))?)
    }

    fn impose_name(&mut self, player: PlayerId, name: Option<&str>) -> StoreResult<bool> {
        Ok(moderation::set_name(&self.connection, player, name)?)
    }

    fn remove_entries(&mut self, player: PlayerId, mode: Option<&str>) -> StoreResult<usize> {
        Ok(moderation::remove_entries(&self.connection, player, mode)?)
    }

    fn remove_entries_from(&mut self, network: IpNet) -> StoreResult<usize> {
        Ok(moderation::remove_entries_from(&mut self.connection, network)?)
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

fn migrate(db: &Connection) -> rusqlite::Result<()> {
    for (number, migration) in (1..).zip(MIGRATIONS).skip(version(db)? as usize) {
        db.execute_batch(migration)?;
        db.pragma_update(None, "user_version", number)?;
    }
    Ok(())
}

fn version(connection: &Connection) -> rusqlite::Result<u32> {
    connection.pragma_query_value(None, "user_version", |row| row.get(0))
}
