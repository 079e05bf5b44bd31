//! The handle through which rooms and routes reach the store's thread.

use super::backend::{Backend, Opener, Pairing, PlayerId, RankedEntry, StoreResult, StoredRoom};
use super::backlog::Backlog;
use super::batch::{Batch, Receipt};
use super::health::Health;
use super::thread::{self, Job, Operation};
use super::{KeyHash, Renaming};
use ipnet::IpNet;
use parking_lot::Mutex;
use snake_protocol::wire::{Daily, Goodbye, Leaderboard, Profile, Reason, ReplayId, ReplayInfo, ReplayScore};
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::thread::JoinHandle;
use std::time::{Instant, SystemTime};
use tokio::sync::{Semaphore, oneshot};

/// Queries get few places in the queue, so that they cannot hold up results for long.
const WAITING_QUERIES: usize = 16;

/// The database could not be used. The log has the cause.
#[derive(Debug, thiserror::Error)]
#[error("the database cannot be used")]
pub(crate) struct Unavailable;

impl From<Unavailable> for Goodbye {
    fn from(_: Unavailable) -> Self {
        Self::new(Reason::Unavailable, "this server's scores cannot be read, and are not being saved")
    }
}

/// The operations of a [`Backend`], for callers that must not block.
pub(crate) struct Store {
    jobs: Sender<Job>,
    backlog: Arc<Backlog>,
    query_places: Semaphore,
    health: Arc<Health>,
    thread: Mutex<Option<JoinHandle<()>>>,
}

impl Store {
    /// Starts the store's thread, which carries on without a database for as long as `open` fails.
    pub(crate) fn start(open: Opener) -> std::io::Result<Self> {
        let (jobs, queue) = channel();
        let backlog = Arc::new(Backlog::default());
        let to_save = backlog.clone();
        let health = Arc::new(Health::new());
        let reported = health.clone();
        let thread = std::thread::Builder::new()
            .name("store".into())
            .spawn(move || thread::run(open, &queue, to_save, reported))?;
        Ok(Self {
            jobs,
            backlog,
            health,
            query_places: Semaphore::new(WAITING_QUERIES),
            thread: Mutex::new(Some(thread)),
        })
    }

    /// Waits until the database has been opened, and all that was written before has been saved.
    pub(crate) async fn flush(&self) -> Result<(), Unavailable> {
        self.call(|_| Ok(())).await
    }

    /// Whether so much waits to be saved that further results are given up.
    pub(crate) fn is_overflowing(&self) -> bool {
        self.backlog.is_full()
    }

    /// Why nothing can be saved, if that is so.
    pub(crate) fn fault(&self) -> Option<String> {
        self.health.fault(Instant::now())
    }

    /// Saves what is queued, and waits for that.
    pub(crate) fn stop(&self) {
        let _ = self.jobs.send(Job::Stop);
        if let Some(thread) = self.thread.lock().take() {
            let _ = thread.join();
        }
    }

    /// Queues a batch. Its receipt is called on the store's thread, or at once.
    pub(crate) fn write(&self, batch: Batch, receipt: Receipt) {
        if self.backlog.add(batch, receipt) {
            let _ = self.jobs.send(Job::Save);
        }
    }

    /// Puts new names on players' leaderboard entries, and waits until that is saved.
    pub(crate) async fn rename(&self, renamings: Vec<Renaming>) -> Result<(), Unavailable> {
        self.call(move |backend| backend.rename(&renamings)).await
    }

    pub(crate) async fn rooms(&self) -> Result<Vec<StoredRoom>, Unavailable> {
        self.call(|backend| backend.rooms()).await
    }

    pub(crate) async fn leaderboard(
        &self,
        mode: String,
        programs: bool,
        asker: Option<KeyHash>,
    ) -> Result<Leaderboard, Unavailable> {
        self.call(move |backend| backend.leaderboard(&mode, programs, asker, SystemTime::now())).await
    }

    pub(crate) async fn daily(
        &self,
        mode: &'static str,
        asker: Option<KeyHash>,
    ) -> Result<Daily, Unavailable> {
        self.call(move |backend| backend.daily(mode, asker, SystemTime::now())).await
    }

    pub(crate) async fn profile(&self, key: Option<KeyHash>) -> Result<Profile, Unavailable> {
        self.call(move |backend| backend.profile(key, SystemTime::now())).await
    }

    pub(crate) async fn add_pairing(&self, pairing: Pairing) -> Result<(), Unavailable> {
        self.call(move |backend| backend.add_pairing(&pairing, SystemTime::now())).await
    }

    pub(crate) async fn take_pairing(&self, code: String) -> Result<Option<String>, Unavailable> {
        self.call(move |backend| backend.take_pairing(&code, SystemTime::now())).await
    }

    pub(crate) async fn replays(&self, viewer: Option<KeyHash>) -> Result<Vec<ReplayInfo>, Unavailable> {
        self.call(move |backend| backend.replays(viewer)).await
    }

    pub(crate) async fn replay_scores(
        &self,
        viewer: Option<KeyHash>,
    ) -> Result<Vec<ReplayScore>, Unavailable> {
        self.call(move |backend| backend.replay_scores(viewer)).await
    }

    pub(crate) async fn replay_size(
        &self,
        id: ReplayId,
        viewer: Option<KeyHash>,
    ) -> Result<Option<usize>, Unavailable> {
        self.call(move |backend| backend.replay_size(id, viewer)).await
    }

    pub(crate) async fn replay_part(
        &self,
        id: ReplayId,
        offset: usize,
        about: usize,
    ) -> Result<Vec<u8>, Unavailable> {
        self.submit(Job::Peek, move |backend| backend.replay_part(id, offset, about)).await
    }

    pub(crate) async fn entries(&self, mode: String) -> Result<Vec<RankedEntry>, Unavailable> {
        self.call(move |backend| backend.entries(&mode, SystemTime::now())).await
    }

    pub(crate) async fn impose_name(
        &self,
        player: PlayerId,
        name: Option<String>,
    ) -> Result<bool, Unavailable> {
        self.call(move |backend| backend.impose_name(player, name.as_deref())).await
    }

    pub(crate) async fn remove_entries(
        &self,
        player: PlayerId,
        mode: Option<String>,
    ) -> Result<usize, Unavailable> {
        self.call(move |backend| backend.remove_entries(player, mode.as_deref())).await
    }

    pub(crate) async fn remove_entries_from(&self, network: IpNet) -> Result<usize, Unavailable> {
        self.call(move |backend| backend.remove_entries_from(network)).await
    }

    pub(crate) async fn bans(&self) -> Result<Vec<IpNet>, Unavailable> {
        self.call(|backend| backend.bans()).await
    }

    pub(crate) async fn set_ban(&self, network: IpNet, banned: bool) -> Result<(), Unavailable> {
        self.call(move |backend| backend.set_ban(network, banned)).await
    }

    /// Runs one operation on the store's thread, after all the writes that were queued before it.
    async fn call<T: Send + 'static>(
        &self,
        operation: impl FnOnce(&mut dyn Backend) -> StoreResult<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        self.submit(Job::Call, operation).await
    }

    async fn submit<T: Send + 'static>(
        &self,
        kind: fn(Operation) -> Job,
        operation: impl FnOnce(&mut dyn Backend) -> StoreResult<T> + Send + 'static,
    ) -> Result<T, Unavailable> {
        let _place = self.query_places.acquire().await.map_err(|_| Unavailable)?;
        let (reply, answer) = oneshot::channel();
        // Without a database the job is dropped, and with it the sender of the reply.
        let job = kind(Box::new(move |backend| match operation(backend) {
            Ok(value) => {
                let _ = reply.send(value);
            }
            Err(error) => tracing::warn!(%error, "a query failed"),
        }));
        self.jobs.send(job).map_err(|_| Unavailable)?;
        answer.await.map_err(|_| Unavailable)
    }
}
