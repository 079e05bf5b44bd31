//! The thread that owns the database. It gathers writes into transactions, and reopens what failed to open.

use super::Write;
use super::backend::{Backend, Opener, StoreError, StoreResult};
use super::health::Health;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

/// On a busy server, writes gather for this long and share one sync of the disk.
const GATHER: Duration = Duration::from_millis(500);
/// How often a store with nothing to do checks that it could still save.
const IDLE_CHECK: Duration = Duration::from_secs(1);
pub(super) const WAITING_JOBS: usize = 2048;

/// What became of a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// It is on the disk. `best` says whether it is a personal best.
    Saved {
        best: bool,
    },
    NotSaved,
}

/// Called once with the outcome of a write.
pub(crate) type Receipt = Box<dyn FnOnce(Outcome) + Send>;
pub(super) type Operation = Box<dyn FnOnce(&mut dyn Backend) + Send>;

/// A write, and whom to tell what became of it.
pub(crate) struct PendingWrite {
    pub(crate) write: Write,
    pub(crate) receipt: Option<Receipt>,
}

impl From<Write> for PendingWrite {
    fn from(write: Write) -> Self {
        Self { write, receipt: None }
    }
}

pub(super) enum Job {
    /// Writes that must go into one transaction.
    Write(Vec<PendingWrite>),
    /// Runs once all earlier writes are saved.
    Call(Operation),
    /// Needs none of the writes that are gathering, and so does not hurry them to the disk.
    Peek(Operation),
    Stop,
}

struct Writer {
    open: Opener,
    backend: StoreResult<Box<dyn Backend>>,
    health: Arc<Health>,
    /// The writes of the next transaction.
    writes: Vec<Write>,
    /// One for each of `writes`.
    receipts: Vec<Option<Receipt>>,
}

/// Opens the database, and carries out jobs until it is told to stop.
pub(super) fn run(mut open: Opener, queue: &Receiver<Job>, health: Arc<Health>) {
    let mut writer = Writer { backend: open(), open, health, writes: Vec::new(), receipts: Vec::new() };
    writer.health.report(writer.backend.as_ref().err().map(ToString::to_string));
    let mut next_commit = Instant::now();
    loop {
        writer.health.beat();
        let job = if writer.writes.is_empty() {
            queue.recv_timeout(IDLE_CHECK)
        } else {
            queue.recv_timeout(next_commit.saturating_duration_since(Instant::now()))
        };
        match job {
            Ok(Job::Write(writes)) => writer.add(writes),
            Ok(Job::Call(operation)) => {
                writer.commit();
                writer.check();
                writer.call(operation);
            }
            Ok(Job::Peek(operation)) => {
                if !writer.writes.is_empty() && Instant::now() >= next_commit {
                    writer.commit();
                    next_commit = Instant::now() + GATHER;
                }
                writer.call(operation);
            }
            Err(RecvTimeoutError::Timeout) if writer.writes.is_empty() => writer.check(),
            Err(RecvTimeoutError::Timeout) => {
                writer.commit();
                next_commit = Instant::now() + GATHER;
            }
            Ok(Job::Stop) | Err(RecvTimeoutError::Disconnected) => return writer.commit(),
        }
    }
}

impl Writer {
    fn add(&mut self, writes: Vec<PendingWrite>) {
        if self.writes.len() >= WAITING_JOBS {
            self.commit();
        }
        for PendingWrite { write, receipt } in writes {
            self.writes.push(write);
            self.receipts.push(receipt);
        }
    }

    fn commit(&mut self) {
        if self.writes.is_empty() {
            return;
        }
        // A full disk or a wrong permission may have been put right since.
        if let Err(StoreError::Io(_) | StoreError::Sqlite(_)) = self.backend {
            self.backend = (self.open)();
        }
        let saved = match &mut self.backend {
            Ok(backend) => backend.save(&self.writes, SystemTime::now()).map_err(|error| error.to_string()),
            Err(error) => Err(error.to_string()),
        };
        self.writes.clear();
        self.health.report(saved.as_ref().err().cloned());
        for (index, receipt) in self.receipts.drain(..).enumerate() {
            let Some(receipt) = receipt else { continue };
            match &saved {
                Ok(bests) => receipt(Outcome::Saved { best: bests[index] }),
                Err(_) => receipt(Outcome::NotSaved),
            }
        }
    }

    /// Gives up a database that can no longer save.
    fn check(&mut self) {
        if let Ok(backend) = &mut self.backend
            && let Err(error) = backend.check()
        {
            self.health.report(Some(error.to_string()));
            self.backend = Err(error);
        }
    }

    fn call(&mut self, operation: Operation) {
        if let Ok(backend) = &mut self.backend {
            operation(backend.as_mut());
        }
    }
}
