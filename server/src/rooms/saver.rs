//! When a room is saved, and what is saved with it.
//!
//! Results and replay pieces wait for the next checkpoint, and go into the same transaction. So the database
//! never holds a result that its room would play again after a crash, and never a room that has lost one.

use crate::register::command::{Command, RoomSender};
use crate::state::ServerState;
use crate::store::{Batch, Lease, Notice, Outcome, Receipt, SavedRoom, Write};
use ipnet::IpNet;
use snake_protocol::time::Moment;
use snake_protocol::wire::ServerMessage;
use snake_room::Room;
use std::time::Duration;

/// While a game runs. With the store's own wait for a transaction, a crash loses under three seconds.
const WHILE_PLAYING: Duration = Duration::from_secs(2);
/// Someone has joined or a match has ended. That is saved at once, unless a checkpoint was just taken.
const AFTER_CHANGE: Duration = Duration::from_millis(500);
/// While nothing happens, so that a room which only waits does not look stale.
const WHILE_IDLE: Duration = Duration::from_secs(600);

pub(super) struct Saver {
    lease: Lease,
    opener: Option<IpNet>,
    /// Where receipts go.
    sender: RoomSender,
    /// Whether this room is to outlive the server. If not, its writes have nothing to wait for.
    takes_checkpoints: bool,
    waiting: Vec<Write>,
    last_saved: Option<Moment>,
    /// How long after the last checkpoint the next one is due.
    interval: Duration,
}

impl Saver {
    pub(super) fn new(
        lease: Lease,
        opener: Option<IpNet>,
        sender: RoomSender,
        takes_checkpoints: bool,
    ) -> Self {
        Self {
            lease,
            opener,
            sender,
            takes_checkpoints,
            waiting: Vec::new(),
            last_saved: None,
            interval: WHILE_IDLE,
        }
    }

    pub(super) fn sender(&self) -> RoomSender {
        self.sender.clone()
    }

    pub(super) fn takes_checkpoints(&self) -> bool {
        self.takes_checkpoints
    }

    pub(super) fn note_tick(&mut self) {
        self.interval = self.interval.min(WHILE_PLAYING);
    }

    pub(super) fn note_change(&mut self) {
        self.interval = AFTER_CHANGE;
    }

    pub(super) fn add(&mut self, mut write: Write, state: &ServerState) {
        self.add_address(&mut write, state);
        self.waiting.push(write);
        self.note_tick();
    }

    /// Adds to a record the address that it came from, which the room does not know.
    fn add_address(&self, write: &mut Write, state: &ServerState) {
        match write {
            Write::Result(result) => result.address = state.visitors.address_of(result.key),
            Write::Replay(piece) => piece.opener = self.opener.map(|network| network.addr()),
            _ => {}
        }
    }

    /// When [`Saver::save_if_due`] next has work to do.
    pub(super) fn deadline(&self) -> Option<Moment> {
        if !self.takes_checkpoints {
            return (!self.waiting.is_empty()).then_some(Moment::START);
        }
        match self.last_saved {
            Some(last) => Some(last + self.interval),
            None => (self.interval != WHILE_IDLE).then_some(Moment::START),
        }
    }

    pub(super) fn save_if_due(&mut self, room: &Room, now: Moment, state: &ServerState) {
        if self.deadline().is_some_and(|due| due <= now) {
            self.save(room, now, state);
        }
    }

    /// Saves what is waiting, with a checkpoint if this room takes any.
    pub(super) fn save(&mut self, room: &Room, now: Moment, state: &ServerState) {
        let quick_seats = if self.opener.is_none() { room.free_seats() } else { 0 };
        self.add_checkpoint(room, now);
        self.send(Notice { listing: room.listing(), quick_seats, is_released: false }, state);
        self.last_saved = Some(now);
        self.interval = WHILE_IDLE;
    }

    /// Saves the room for the last time here, so that any server can go on with it.
    pub(super) fn release(&mut self, room: &Room, now: Moment, state: &ServerState) {
        self.add_checkpoint(room, now);
        self.send(Notice { listing: room.listing(), quick_seats: 0, is_released: true }, state);
    }

    /// Saves what is waiting, and makes sure that the room does not come back.
    pub(super) fn finish(&mut self, state: &ServerState) {
        if self.takes_checkpoints {
            self.waiting.push(Write::RoomEnded(self.lease.code));
        }
        self.send(Notice::default(), state);
    }

    fn add_checkpoint(&mut self, room: &Room, now: Moment) {
        if self.takes_checkpoints {
            let opener = self.opener.map(|network| network.to_string());
            let saved = SavedRoom { code: self.lease.code, opener, checkpoint: room.checkpoint(now) };
            self.waiting.push(Write::Room(Box::new(saved)));
        }
    }

    fn send(&mut self, notice: Notice, state: &ServerState) {
        if !self.waiting.is_empty() {
            let writes = std::mem::take(&mut self.waiting);
            let receipt = self.receipt_for(&writes, state);
            state.store.write(Batch { lease: self.lease, writes, notice }, receipt);
            self.lease.unclaimed_by = None;
        }
    }

    /// What tells the players whether their results were saved, and the room if it has been taken over.
    fn receipt_for(&self, writes: &[Write], state: &ServerState) -> Receipt {
        let mut results = Vec::new();
        for write in writes {
            if let Write::Result(result) = write {
                results.push((result.player, result.score));
            }
        }
        let sender = self.sender.clone();
        let unsaved = state.metrics.unsaved_results.clone();
        Box::new(move |outcome| {
            match outcome {
                Outcome::Superseded => {
                    let _ = sender.send(Command::Abandon);
                    return;
                }
                Outcome::NotSaved => {
                    unsaved.inc_by(results.len() as u64);
                }
                Outcome::Saved { .. } | Outcome::Delayed => {}
            }
            for (index, &(player, score)) in results.iter().enumerate() {
                let Some((id, seat)) = player else { continue };
                let message = match outcome {
                    Outcome::Saved { bests } => {
                        ServerMessage::Saved { seat, score, best: bests.get(index) == Some(&true) }
                    }
                    _ => ServerMessage::NotSaved,
                };
                let _ = sender.send(Command::Tell(id, Box::new(message)));
            }
        })
    }
}

/// Saves the last writes of a room that is not running, and makes sure that it does not come back.
pub(super) fn save_end(lease: Lease, mut writes: Vec<Write>, state: &ServerState) {
    writes.push(Write::RoomEnded(lease.code));
    state.store.write(Batch { lease, writes, notice: Notice::default() }, Box::new(|_| {}));
}
