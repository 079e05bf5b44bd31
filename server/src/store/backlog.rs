//! The batches that wait to be saved. Adding one never waits for a disk, and they take a bounded amount of memory.

use super::Write;
use super::batch::{Batch, Outcome, Receipt};
use parking_lot::Mutex;
use snake_protocol::wire::RoomCode;
use std::collections::BTreeMap;
use std::ops::Bound;

/// Past this, results and replays are given up. Each room's latest checkpoint is always kept.
const MOST_BYTES: usize = 64 << 20;
/// About what a write takes in memory, apart from a replay's bytes.
const BYTES_PER_WRITE: usize = 400;

/// A batch, and whom to tell what became of it.
pub(super) struct Pending {
    pub(super) batch: Batch,
    pub(super) receipt: Receipt,
    /// Whether the receipt has been told that the batch is delayed.
    pub(super) is_known_late: bool,
}

#[derive(Default)]
struct Waiting {
    /// Each room's batches, the oldest first.
    rooms: BTreeMap<RoomCode, Vec<Pending>>,
    bytes: usize,
}

pub(super) struct Backlog {
    waiting: Mutex<Waiting>,
    most_bytes: usize,
}

impl Default for Backlog {
    fn default() -> Self {
        Self { waiting: Mutex::default(), most_bytes: MOST_BYTES }
    }
}

impl Backlog {
    /// Adds a batch, and returns whether it is the only one.
    pub(super) fn add(&self, mut batch: Batch, mut receipt: Receipt) -> bool {
        let mut waiting = self.waiting.lock();
        let was_empty = waiting.rooms.is_empty();
        if waiting.bytes >= self.most_bytes {
            batch.writes.retain(is_room_state);
            receipt(&Outcome::NotSaved);
            receipt = without_results(receipt);
        }
        waiting.bytes += bytes_of(&batch);
        let queue = waiting.rooms.entry(batch.lease.code).or_default();
        if let Some(last) = queue.last_mut()
            && last.batch.lease.epoch == batch.lease.epoch
            && batch.writes.iter().any(is_room_state)
        {
            // A room's batches are taken together, so only the latest needs its checkpoint.
            last.batch.writes.retain(|write| !matches!(write, Write::Room(_)));
            if last.batch.writes.is_empty() {
                batch.lease = last.batch.lease;
                queue.pop();
            }
        }
        queue.push(Pending { batch, receipt, is_known_late: false });
        was_empty
    }

    /// Takes all the batches of the rooms whose codes follow `after`, up to about `writes` writes in all.
    pub(super) fn take(&self, after: Bound<RoomCode>, writes: usize) -> Vec<Pending> {
        let mut waiting = self.waiting.lock();
        let mut taken = Vec::new();
        let mut count = 0;
        while count < writes
            && let Some((&code, _)) = waiting.rooms.range((after, Bound::Unbounded)).next()
        {
            for pending in waiting.rooms.remove(&code).unwrap_or_default() {
                count += pending.batch.writes.len();
                waiting.bytes -= bytes_of(&pending.batch);
                taken.push(pending);
            }
        }
        taken
    }

    /// Tells each receipt, once, that its batch has to wait.
    pub(super) fn report_delay(&self) {
        for pending in self.waiting.lock().rooms.values_mut().flatten() {
            if !pending.is_known_late {
                pending.is_known_late = true;
                (pending.receipt)(&Outcome::Delayed);
            }
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.waiting.lock().rooms.is_empty()
    }

    pub(super) fn is_full(&self) -> bool {
        self.waiting.lock().bytes >= self.most_bytes
    }
}

fn is_room_state(write: &Write) -> bool {
    matches!(write, Write::Room(_) | Write::RoomEnded(_))
}

/// The receipt of a batch whose results were given up. It has only to learn of a takeover.
fn without_results(receipt: Receipt) -> Receipt {
    Box::new(move |outcome| {
        if *outcome == Outcome::Superseded {
            receipt(outcome);
        }
    })
}

/// The memory that a batch takes. Checkpoints are left out, since there is only ever one for each room.
fn bytes_of(batch: &Batch) -> usize {
    let size = |write: &Write| match write {
        Write::Room(_) => 0,
        Write::Replay(piece) => BYTES_PER_WRITE + piece.bytes.len(),
        _ => BYTES_PER_WRITE,
    };
    batch.writes.iter().map(size).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::{GameResult, KeyHash, Lease, Notice, SavedRoom, ServerId};
    use std::sync::Arc;

    fn batch(lease: Lease, checkpoint: u8, results: usize) -> Batch {
        let result = || Write::Result(Box::new(GameResult::ranked(KeyHash::of("key"), "Ada", "arena", 1)));
        let mut writes: Vec<_> = std::iter::repeat_with(result).take(results).collect();
        let room = SavedRoom { code: lease.code, opener: None, checkpoint: vec![checkpoint] };
        writes.push(Write::Room(Box::new(room)));
        Batch { lease, writes, notice: Notice::default() }
    }

    /// The checkpoints among what was taken, and how many results.
    fn contents(taken: &[Pending]) -> (Vec<u8>, usize) {
        let mut checkpoints = Vec::new();
        let mut results = 0;
        for write in taken.iter().flat_map(|pending| &pending.batch.writes) {
            match write {
                Write::Room(room) => checkpoints.extend(&room.checkpoint),
                _ => results += 1,
            }
        }
        (checkpoints, results)
    }

    #[test]
    fn a_room_keeps_its_results_its_claim_and_only_its_latest_checkpoint() {
        let backlog = Backlog::default();
        let lease = Lease::new(RoomCode::from_number(1));
        let unclaimed = Lease { unclaimed_by: Some(ServerId(7)), ..lease };
        for (lease, checkpoint, results) in [(unclaimed, 1, 0), (lease, 2, 2), (lease, 3, 0), (lease, 4, 1)] {
            backlog.add(batch(lease, checkpoint, results), Box::new(|_| {}));
        }
        // However little is asked for, the results come with the checkpoint that follows them.
        let taken = backlog.take(Bound::Unbounded, 1);
        assert_eq!(contents(&taken), (vec![4], 3));
        assert_eq!((taken.len(), taken[0].batch.lease), (2, unclaimed));
        assert_eq!((backlog.is_empty(), backlog.waiting.lock().bytes), (true, 0));
    }

    #[test]
    fn a_room_that_writes_again_does_not_get_ahead_of_those_that_wait() {
        let backlog = Backlog::default();
        let [first, second] = ["BBBBB", "ZZZZZ"].map(|code| Lease::new(code.parse().unwrap()));
        backlog.add(batch(second, 2, 0), Box::new(|_| {}));
        backlog.add(batch(first, 1, 0), Box::new(|_| {}));
        assert_eq!(contents(&backlog.take(Bound::Unbounded, 1)).0, [1]);
        backlog.add(batch(first, 3, 0), Box::new(|_| {}));
        assert_eq!(contents(&backlog.take(Bound::Excluded(first.code), 1)).0, [2]);
    }

    #[test]
    fn past_the_limit_results_are_given_up_and_their_players_told() {
        let backlog = Backlog { most_bytes: 3 * BYTES_PER_WRITE, ..Backlog::default() };
        let lease = Lease::new(RoomCode::from_number(1));
        let outcomes = Arc::new(Mutex::new(Vec::new()));
        for checkpoint in 1..=200 {
            let outcomes = outcomes.clone();
            let receipt = move |outcome: &Outcome| outcomes.lock().push(outcome.clone());
            backlog.add(batch(lease, checkpoint, 1), Box::new(receipt));
            backlog.report_delay();
        }
        let taken = backlog.take(Bound::Unbounded, usize::MAX);
        assert_eq!((contents(&taken), taken.len()), ((vec![200], 3), 4));
        let expected = [vec![Outcome::Delayed; 3], vec![Outcome::NotSaved; 197]].concat();
        assert_eq!(*outcomes.lock(), expected);
    }
}
