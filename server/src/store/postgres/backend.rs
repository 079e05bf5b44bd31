//! PostgreSQL as the store's thread calls it.

use super::address::Address;
use super::session::{Connection, Session};
use super::{pairings, profile, replays, retention, saving, scores};
use crate::store::backend::{Backend, Pairing, PlayerId, RankedEntry, StoreResult, StoredRoom};
use crate::store::policy::{Upkeep, unix_seconds};
use crate::store::{KeyHash, Outcome, Renaming, Transaction, Write};
use ipnet::IpNet;
use snake_protocol::wire::{Daily, Leaderboard, Profile, ReplayId, ReplayInfo, ReplayScore};
use std::sync::Arc;
use std::time::{Duration, SystemTime};
use tokio::runtime::{Builder, Runtime};

const PATIENCE: Duration = Duration::from_secs(10);

pub(crate) struct PostgresBackend {
    session: Session,
    /// It runs only while an operation waits.
    runtime: Runtime,
    /// The number under which this server's last transaction is noted.
    writer: i64,
    upkeep: Upkeep,
}

impl PostgresBackend {
    /// It connects when it is first used. At most `replay_cap` bytes of replays are kept.
    pub(crate) fn new(address: Arc<Address>, replay_cap: u64) -> StoreResult<Self> {
        Ok(Self {
            session: Session::new(address, PATIENCE),
            runtime: Builder::new_current_thread().enable_all().build()?,
            writer: rand::random(),
            upkeep: Upkeep::new(replay_cap),
        })
    }

    fn run<T>(&mut self, operation: impl AsyncFnOnce(&Connection) -> StoreResult<T>) -> StoreResult<T> {
        self.runtime.block_on(async { operation(self.session.connection().await?).await })
    }
}

impl Backend for PostgresBackend {
    fn check(&mut self) -> StoreResult<()> {
        self.run(async |db| db.script("").await)
    }

    fn save(&mut self, transaction: &Transaction, now: SystemTime) -> StoreResult<Vec<Outcome>> {
        let Self { session, runtime, writer, upkeep } = self;
        let now = unix_seconds(now);
        runtime.block_on(async {
            let db = session.connection().await?;
            let outcomes = saving::save(db, *writer, transaction, now).await?;
            for write in transaction.batches.iter().flat_map(|batch| &batch.writes) {
                if let Write::Replay(piece) = write {
                    upkeep.count_replay_bytes(piece.bytes.len());
                }
            }
            if let Err(error) = retention::keep_up(db, upkeep, now).await {
                tracing::warn!(%error, "old records could not be removed");
            }
            Ok(outcomes)
        })
    }

    fn rename(&mut self, renamings: &[Renaming]) -> StoreResult<()> {
        for renaming in renamings {
            self.run(async |db| saving::rename(db, renaming).await)?;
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
        self.run(async |db| scores::leaderboard(db, mode, programs, asker, unix_seconds(now)).await)
    }

    fn daily(&mut self, mode: &str, asker: Option<KeyHash>, now: SystemTime) -> StoreResult<Daily> {
        self.run(async |db| profile::daily(db, mode, asker, unix_seconds(now)).await)
    }

    fn profile(&mut self, key: Option<KeyHash>, now: SystemTime) -> StoreResult<Profile> {
        self.run(async |db| profile::profile(db, key, unix_seconds(now)).await)
    }

    fn add_pairing(&mut self, pairing: &Pairing, now: SystemTime) -> StoreResult<()> {
        self.run(async |db| pairings::add(db, pairing, unix_seconds(now)).await)
    }

    fn take_pairing(&mut self, code: &str, now: SystemTime) -> StoreResult<Option<String>> {
        self.run(async |db| pairings::take(db, code, unix_seconds(now)).await)
    }

    fn replays(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayInfo>> {
        self.run(async |db| replays::latest(db, viewer).await)
    }

    fn replay_scores(&mut self, viewer: Option<KeyHash>) -> StoreResult<Vec<ReplayScore>> {
        self.run(async |db| replays::scores(db, viewer).await)
    }

    fn replay_size(&mut self, id: ReplayId, viewer: Option<KeyHash>) -> StoreResult<Option<usize>> {
        self.run(async |db| replays::size(db, id, viewer).await)
    }

    fn replay_part(&mut self, id: ReplayId, offset: usize, about: usize) -> StoreResult<Vec<u8>> {
        self.run(async |db| replays::part(db, id, offset, about).await)
    }

    fn entries(&mut self, mode: &str, now: SystemTime) -> StoreResult<Vec<RankedEntry>> {
        self.run(async |db| scores::entries(db, mode, unix_seconds(now)).await)
    }

    fn impose_name(&mut self, player: PlayerId, name: Option<&str>) -> StoreResult<bool> {
        self.run(async |db| scores::set_name(db, player, name).await)
    }

    fn remove_entries(&mut self, player: PlayerId, mode: Option<&str>) -> StoreResult<usize> {
        self.run(async |db| scores::remove_entries(db, player, mode).await)
    }

    fn remove_entries_from(&mut self, network: IpNet) -> StoreResult<usize> {
        self.run(async |db| scores::remove_entries_from(db, network).await)
    }

    fn rooms(&mut self) -> StoreResult<Vec<StoredRoom>> {
        Ok(Vec::new())
    }

    fn bans(&mut self) -> StoreResult<Vec<IpNet>> {
        let rows = self.run(async |db| db.rows("SELECT network FROM bans ORDER BY network", &[]).await)?;
        Ok(rows.iter().filter_map(|row| row.get::<_, &str>(0).parse().ok()).collect())
    }

    fn set_ban(&mut self, network: IpNet, banned: bool) -> StoreResult<()> {
        let sql = if banned {
            "INSERT INTO bans VALUES ($1) ON CONFLICT DO NOTHING"
        } else {
            "DELETE FROM bans WHERE network = $1"
        };
        self.run(async |db| db.execute(sql, &[&network.to_string()]).await.map(drop))
    }
}
