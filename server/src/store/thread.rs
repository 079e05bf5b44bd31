//! The thread that owns the database. It gathers batches into transactions, reopens what failed to open, and
//! waits for a database that is away.

use super::backend::{Backend, Opener, StoreError, StoreResult};
use super::backlog::Backlog;
use super::batch::{Outcome, Receipt, Transaction};
use super::health::Health;
use std::ops::Bound;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};

/// On a busy server, writes gather for this long and share one sync of the disk.
const GATHER: Duration = Duration::from_millis(500);
/// How often a store with nothing to do checks that it could still save.
const IDLE_CHECK: Duration = Duration::from_secs(1);
const WRITES_PER_TRANSACTION: usize = 2048;

pub(super) type Operation = Box<dyn FnOnce(&mut dyn Backend) + Send>;

pub(super) enum Job {
    /// The backlog is no longer empty.
    Save,
    /// Runs once all earlier writes are saved.
    Call(Operation),
    /// Needs none of the writes that are gathering, and so does not hurry them to the disk.
    Peek(Operation),
    Stop,
}

/// A transaction, with a receipt for each of its batches.
struct Attempt {
    transaction: Transaction,
    receipts: Vec<Receipt>,
    /// Whether the receipts have been told of a delay.
    is_known_late: bool,
}

struct Writer {
    open: Opener,
    backend: StoreResult<Box<dyn Backend>>,
    backlog: Arc<Backlog>,
    health: Arc<Health>,
    /// The transaction during which the database went away. It is tried again before any other.
    interrupted: Option<Attempt>,
    /// While this holds, queries fail at once, so that they do not each wait for the database in turn.
    is_away: bool,
}

/// Opens the database, and carries out jobs until it is told to stop.
pub(super) fn run(mut open: Opener, queue: &Receiver<Job>, backlog: Arc<Backlog>, health: Arc<Health>) {
    let mut writer = Writer { backend: open(), open, backlog, health, interrupted: None, is_away: false };
    writer.health.report(writer.backend.as_ref().err().map(ToString::to_string));
    let mut next_commit = Instant::now();
    let mut next_check = Instant::now() + IDLE_CHECK;
    loop {
        writer.health.beat();
        let due = if writer.has_work() { next_commit } else { next_check };
        match queue.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Job::Call(operation)) if !writer.is_away => {
                writer.commit();
                writer.check();
                writer.call(operation);
            }
            Ok(Job::Peek(operation)) => writer.call(operation),
            Ok(Job::Call(_) | Job::Save) | Err(RecvTimeoutError::Timeout) => {}
            Ok(Job::Stop) | Err(RecvTimeoutError::Disconnected) => return writer.stop(),
        }
        if writer.has_work() && Instant::now() >= next_commit {
            writer.commit();
            next_commit = Instant::now() + GATHER;
            next_check = Instant::now() + IDLE_CHECK;
        } else if Instant::now() >= next_check {
            writer.check();
            next_check = Instant::now() + IDLE_CHECK;
        }
    }
}

impl Writer {
    fn has_work(&self) -> bool {
        self.interrupted.is_some() || !self.backlog.is_empty()
    }

    /// Saves all that is waiting now, unless the database is away.
    fn commit(&mut self) {
        if let Some(attempt) = self.interrupted.take() {
            self.save(attempt);
        }
        // Batches keep coming, so this goes through the rooms once, in the order of their codes.
        let mut after = Bound::Unbounded;
        while self.interrupted.is_none() {
            let taken = self.backlog.take(after, WRITES_PER_TRANSACTION);
            let Some(last) = taken.last() else { return };
            after = Bound::Excluded(last.batch.lease.code);
            let (batches, receipts) =
                taken.into_iter().map(|pending| (pending.batch, pending.receipt)).unzip();
            let transaction = Transaction { number: rand::random(), batches };
            self.save(Attempt { transaction, receipts, is_known_late: false });
        }
    }

    fn save(&mut self, attempt: Attempt) {
        // A full disk or a wrong permission may have been put right since.
        if let Err(StoreError::Io(_) | StoreError::Sqlite(_)) = self.backend {
            self.backend = (self.open)();
        }
        let backend = match &mut self.backend {
            Ok(backend) => backend,
            Err(error) => {
                self.health.report(Some(error.to_string()));
                return attempt.tell_all(&Outcome::NotSaved);
            }
        };
        let saved = backend.save(&attempt.transaction, SystemTime::now());
        self.health.beat();
        self.health.report(saved.as_ref().err().map(ToString::to_string));
        self.is_away = matches!(saved, Err(StoreError::Away(_)));
        match saved {
            Ok(outcomes) => {
                for (receipt, outcome) in attempt.receipts.iter().zip(&outcomes) {
                    receipt(outcome);
                }
            }
            Err(StoreError::Away(_)) => {
                if !attempt.is_known_late {
                    attempt.tell_all(&Outcome::Delayed);
                }
                self.backlog.report_delay();
                self.interrupted = Some(Attempt { is_known_late: true, ..attempt });
            }
            Err(_) => attempt.tell_all(&Outcome::NotSaved),
        }
    }

    /// Notices that the database is away or back, and gives up one that can no longer save.
    fn check(&mut self) {
        let Ok(backend) = &mut self.backend else { return };
        if self.interrupted.is_some() {
            return;
        }
        match backend.check() {
            Ok(()) if self.is_away => {
                self.is_away = false;
                self.health.report(None);
            }
            Ok(()) => {}
            Err(error @ StoreError::Away(_)) => {
                self.is_away = true;
                self.health.report(Some(error.to_string()));
            }
            Err(error) => {
                self.health.report(Some(error.to_string()));
                self.backend = Err(error);
            }
        }
    }

    /// Without a database the operation is dropped, which its caller takes for a failure.
    fn call(&mut self, operation: Operation) {
        if let Ok(backend) = &mut self.backend
            && !self.is_away
        {
            operation(backend.as_mut());
        }
    }

    fn stop(mut self) {
        self.commit();
        if self.has_work() {
            tracing::error!("the database is away, so rooms will go on from where they were last saved");
        }
    }
}

impl Attempt {
    fn tell_all(&self, outcome: &Outcome) {
        for receipt in &self.receipts {
            receipt(outcome);
        }
    }
}
