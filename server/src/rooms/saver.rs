//! When a room is saved, and what is saved with it.
//!
//! Results and replay pieces wait for the next checkpoint, and go into the same transaction. So the database
//! never holds a result that its room would play again after a crash, and never a room that has lost one.

use crate::register::command::{Command, RoomSender};
use crate::state::ServerState;
use crate::store::{Outcome, PendingWrite, Receipt, SavedRoom, Write};
use ipnet::IpNet;
use snake_protocol::time::Moment;
use snake_protocol::wire::{RoomCode, ServerMessage};
use snake_room::Room;
use std::time::Duration;

/// While a game runs. With the store's own wait for a transaction, a crash loses under three seconds.
const WHILE_PLAYING: Duration = Duration::from_secs(2);
/// Someone has joined or a match has ended. That is saved at once, unless a checkpoint was just taken.
const AFTER_CHANGE: Duration = Duration::from_millis(500);
/// While nothing happens, so that a room which only waits does not look stale.
const WHILE_IDLE: Duration = Duration::from_secs(600);

pub(super) struct Saver {
    code: RoomCode,
    opener: Option<IpNet>,
    /// Where receipts go.
    sender: RoomSender,
    /// Whether this room is to outlive the server. If not, its writes have nothing to wait for.
    takes_checkpoints: bool,
    waiting: Vec<PendingWrite>,
    last_saved: Option<Moment>,
    /// How long after the last checkpoint the next one is due.
    interval: Duration,
}

impl Saver {
    pub(super) fn new(
        code: RoomCode,
        opener: Option<IpNet>,
        sender: RoomSender,
        takes_checkpoints: bool,
    ) -> Self {
        Self {
            code,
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
        let receipt = self.receipt_for(&write, state);
        self.waiting.push(PendingWrite { write, receipt });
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
        if self.takes_checkpoints {
            let opener = self.opener.map(|network| network.to_string());
            let saved = SavedRoom { code: self.code, opener, checkpoint: room.checkpoint(now) };
            self.waiting.push(Write::Room(Box::new(saved)).into());
        }
        self.hand_over(state);
        self.last_saved = Some(now);
        self.interval = WHILE_IDLE;
    }

    /// Saves what is waiting, and makes sure that the room does not come back.
    pub(super) fn finish(&mut self, state: &ServerState) {
        if self.takes_checkpoints {
            self.waiting.push(Write::RoomEnded(self.code).into());
        }
        self.hand_over(state);
    }

    fn hand_over(&mut self, state: &ServerState) {
        if !self.waiting.is_empty() {
            state.store.write(std::mem::take(&mut self.waiting), state.stopping.is_cancelled());
        }
    }

    /// For a result, what tells its player whether it was saved.
    fn receipt_for(&self, write: &Write, state: &ServerState) -> Option<Receipt> {
        let Write::Result(result) = write else { return None };
        let player = result.player;
        let score = result.score;
        let sender = self.sender.clone();
        let unsaved = state.metrics.unsaved_results.clone();
        Some(Box::new(move |outcome| {
            if outcome == Outcome::NotSaved {
                unsaved.inc();
            }
            let Some((id, seat)) = player else { return };
            let message = match outcome {
                Outcome::Saved { best } => ServerMessage::Saved { seat, score, best },
                Outcome::NotSaved => ServerMessage::NotSaved,
            };
            let _ = sender.send(Command::Tell(id, Box::new(message)));
        }))
    }
}
