//! The thread that owns the database, and the handle through which others reach it.

use super::{Database, StoreError, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant, SystemTime};
use tokio::sync::{Semaphore, oneshot};

/// On a busy server, writes gather for this long and share one sync of the disk.
const GATHER: Duration = Duration::from_millis(500);
const WAITING_JOBS: usize = 2048;
/// Readers get few places in the queue, so that they cannot crowd out results.
const WAITING_READS: usize = 16;

/// Told whether a write is a personal best, or with `None` that it was not saved.
type Receipt = Box<dyn FnOnce(Option<bool>) + Send>;
type Read = Box<dyn FnOnce(Option<&Database>, u64) + Send>;
type OnOpen = Box<dyn Fn(&Database) -> Result<(), StoreError> + Send>;

enum Job {
    Write(Write, Option<Receipt>),
    Read(Read),
    Stop,
}

pub(crate) struct Store {
    jobs: SyncSender<Job>,
    reads: Semaphore,
    thread: std::sync::Mutex<Option<JoinHandle<()>>>,
}

struct Worker {
    folder: PathBuf,
    replay_cap: u64,
    on_open: OnOpen,
    database: Result<Database, StoreError>,
    failing: bool,
    batch: Vec<(Write, Option<Receipt>)>,
}

impl Store {
    /// Opens the database, and carries on without it if that fails. `on_open` runs once it has opened, which may be much later.
    pub(crate) fn start(folder: PathBuf, replay_cap: u64, on_open: OnOpen) -> std::io::Result<Self> {
        let (jobs, queue) = sync_channel(WAITING_JOBS);
        let thread = std::thread::Builder::new().name("store".into()).spawn(move || {
            let database = open(&folder, replay_cap, &on_open);
            let mut worker =
                Worker { folder, replay_cap, on_open, database, failing: false, batch: Vec::new() };
            worker.report(worker.database.as_ref().err().map(ToString::to_string));
            worker.run(&queue);
        })?;
        Ok(Self { jobs, reads: Semaphore::new(WAITING_READS), thread: Some(thread).into() })
    }

    /// Queues a write. If the queue is full it fails, or with `wait` blocks: as the server stops, every room
    /// saves at once, and no tick is left to delay.
    pub(crate) fn write(&self, write: Write, receipt: Option<Receipt>, wait: bool) {
        let job = Job::Write(write, receipt);
        let queued =
            if wait { self.jobs.send(job).map_err(TrySendError::from) } else { self.jobs.try_send(job) };
        if let Err(TrySendError::Full(job) | TrySendError::Disconnected(job)) = queued
            && let Job::Write(_, Some(receipt)) = job
        {
            receipt(None);
        }
    }

    /// Runs `query` with the database and the time of day. `None` if the database cannot be used.
    pub(crate) async fn ask<T: Send + 'static>(
        &self,
        query: impl FnOnce(&Database, u64) -> Result<T, StoreError> + Send + 'static,
    ) -> Option<T> {
        let _place = self.reads.acquire().await.ok()?;
        let (reply, answer) = oneshot::channel();
        let read = move |database: Option<&Database>, now| {
            let answer = database.map(|database| query(database, now));
            let _ = reply.send(answer.and_then(|answer| {
                answer.inspect_err(|error| tracing::warn!(%error, "a query failed")).ok()
            }));
        };
        self.jobs.try_send(Job::Read(Box::new(read))).ok()?;
        answer.await.ok()?
    }

    /// Waits until the first try at opening the database is over.
    pub(crate) async fn started(&self) {
        self.ask(|_, _| Ok(())).await;
    }

    /// Saves what is queued, and waits for that.
    pub(crate) fn stop(&self) {
        let _ = self.jobs.send(Job::Stop);
        let thread = self.thread.lock().ok().and_then(|mut thread| thread.take());
        let _ = thread.map(JoinHandle::join);
    }
}

fn open(folder: &Path, replay_cap: u64, on_open: &OnOpen) -> Result<Database, StoreError> {
    Database::open(folder, replay_cap).and_then(|database| on_open(&database).map(|()| database))
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
}

impl Worker {
    fn run(&mut self, queue: &Receiver<Job>) {
        let mut next_commit = Instant::now();
        loop {
            let job = match self.batch.is_empty() {
                true => queue.recv().map_err(RecvTimeoutError::from),
                false => queue.recv_timeout(next_commit.saturating_duration_since(Instant::now())),
            };
            match job {
                Ok(Job::Write(write, receipt)) if self.batch.len() < WAITING_JOBS => {
                    self.batch.push((write, receipt))
                }
                Ok(Job::Write(write, receipt)) => {
                    self.commit();
                    self.batch.push((write, receipt));
                }
                Ok(Job::Read(read)) => {
                    self.commit();
                    read(self.database.as_ref().ok(), now());
                }
                Err(RecvTimeoutError::Timeout) => {
                    self.commit();
                    next_commit = Instant::now() + GATHER;
                }
                Ok(Job::Stop) | Err(RecvTimeoutError::Disconnected) => return self.commit(),
            }
        }
    }

    fn commit(&mut self) {
        if self.batch.is_empty() {
            return;
        }
        // A full disk or a wrong permission may have been put right since.
        if let Err(StoreError::Io(_) | StoreError::Sqlite(_)) = self.database {
            self.database = open(&self.folder, self.replay_cap, &self.on_open);
        }
        let (writes, receipts): (Vec<_>, Vec<_>) = self.batch.drain(..).unzip();
        let saved = match &mut self.database {
            Ok(database) => database.save(&writes, now()).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        for (index, receipt) in receipts.into_iter().enumerate() {
            receipt.into_iter().for_each(|receipt| receipt(saved.as_ref().ok().map(|bests| bests[index])));
        }
        self.report(saved.err());
    }

    /// Tells the host when saving stops or starts again, but not of every failure in between.
    fn report(&mut self, error: Option<String>) {
        match (std::mem::replace(&mut self.failing, error.is_some()), error) {
            (false, Some(error)) => {
                tracing::error!(folder = ?self.folder, error, "scores are not being saved")
            }
            (true, None) => tracing::info!("scores are being saved again"),
            _ => {}
        }
    }
}
