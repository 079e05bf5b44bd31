//! The thread that owns the database. It gathers writes into transactions, and reopens what failed to open.

use super::Write;
use super::backend::{Backend, Opener, StoreError, StoreResult};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

/// On a busy server, writes gather for this long and share one sync of the disk.
const GATHER: Duration = Duration::from_millis(500);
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
type Operation = Box<dyn FnOnce(&mut dyn Backend) + Send>;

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
    Call(Operation),
    Stop,
}

struct Writer {
    open: Opener,
    backend: StoreResult<Box<dyn Backend>>,
    is_failing: bool,
    /// The writes of the next transaction.
    writes: Vec<Write>,
    /// One for each of `writes`.
    receipts: Vec<Option<Receipt>>,
}

/// Opens the database, and carries out jobs until it is told to stop.
pub(super) fn run(mut open: Opener, queue: &Receiver<Job>) {
    let mut writer =
        Writer { backend: open(), open, is_failing: false, writes: Vec::new(), receipts: Vec::new() };
    writer.report(writer.backend.as_ref().err().map(ToString::to_string));
    let mut next_commit = Instant::now();
    loop {
        let job = if writer.writes.is_empty() {
            queue.recv().map_err(RecvTimeoutError::from)
        } else {
            queue.recv_timeout(next_commit.saturating_duration_since(Instant::now()))
        };
        match job {
            Ok(Job::Write(writes)) => writer.add(writes),
            Ok(Job::Call(operation)) => {
                writer.commit();
                if let Ok(backend) = &mut writer.backend {
                    operation(backend.as_mut());
                }
            }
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
        for (index, receipt) in self.receipts.drain(..).enumerate() {
            let Some(receipt) = receipt else { continue };
            match &saved {
                Ok(bests) => receipt(Outcome::Saved { best: bests[index] }),
                Err(_) => receipt(Outcome::NotSaved),
            }
        }
        self.report(saved.err());
    }

    /// Tells the host when saving stops or starts again, but not of every failure in between.
    fn report(&mut self, error: Option<String>) {
        match &error {
            Some(error) if !self.is_failing => tracing::error!(error, "scores are not being saved"),
            None if self.is_failing => tracing::info!("scores are being saved again"),
            _ => {}
        }
        self.is_failing = error.is_some();
    }
}
