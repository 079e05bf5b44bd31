//! What a room asks of its shell, and the queue in which that waits.

use crate::records::{LinkId, Write};
use snake_protocol::rules::{Cell, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, ServerMessage};
use std::collections::VecDeque;

/// One thing to do, in the order given.
#[derive(Debug)]
#[non_exhaustive]
pub enum Output {
    /// Send this to one connection.
    Send(LinkId, ServerMessage),
    /// Send this to every connection in the room.
    Broadcast(ServerMessage),
    /// Say goodbye to a connection, which the room has already forgotten.
    Close(LinkId, Goodbye),
    /// Save this.
    Store(Write),
    /// Count this.
    Note(Note),
}

/// Something worth counting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Note {
    /// A tick ran, this long after it was due.
    Ticked { late_us: u64 },
    /// The room fell a whole step behind, and gave the time up instead of hurrying.
    Skipped,
    /// A connection's turn was carried out in the tick that follows.
    Turned { seat: SeatId, sequence: u8, late: bool },
    /// A client asked for the board afresh.
    Resynced,
    /// The room's listing may have changed.
    Changed,
    /// A snake dashed to this cell. The turns that are noted after this belong to the step from there.
    Dashed { seat: SeatId, cell: Cell },
}

/// The answer to a turn or probe. It waits for the next tick, so that both go out in one write.
struct PendingAnswer {
    link: LinkId,
    sequence: u8,
    early_ms: u32,
}

#[derive(Default)]
pub(super) struct Outbox {
    outputs: VecDeque<Output>,
    answers: Vec<PendingAnswer>,
    /// When the tick is due that the pending answers are measured against.
    answers_due: Option<Moment>,
}

impl Outbox {
    pub(super) fn pop(&mut self) -> Option<Output> {
        let output = self.outputs.pop_front();
        if output.is_none() {
            // Memory that the next room's tick can use is still in the cache, which this room's would not be.
            self.outputs = VecDeque::new();
        }
        output
    }

    pub(super) fn send(&mut self, link: LinkId, message: ServerMessage) {
        self.outputs.push_back(Output::Send(link, message));
    }

    pub(super) fn broadcast(&mut self, message: ServerMessage) {
        self.outputs.push_back(Output::Broadcast(message));
    }

    pub(super) fn close(&mut self, link: LinkId, why: Goodbye) {
        self.outputs.push_back(Output::Close(link, why));
    }

    pub(super) fn store(&mut self, write: Write) {
        self.outputs.push_back(Output::Store(write));
    }

    pub(super) fn note(&mut self, note: Note) {
        self.outputs.push_back(Output::Note(note));
    }

    /// Tells a client at once when its message arrived.
    pub(super) fn pong(&mut self, link: LinkId, sequence: u8, arrived: Moment) {
        self.send(link, ServerMessage::Pong { sequence, time_us: arrived.as_micros() });
    }

    /// Tells a client how long before `next_tick` its message arrived. With no tick due, that is said at once.
    pub(super) fn answer(&mut self, link: LinkId, sequence: u8, arrived: Moment, next_tick: Option<Moment>) {
        let early_us = next_tick.map_or(0, |due| due.since(arrived).as_micros());
        self.answers.push(PendingAnswer { link, sequence, early_ms: ((early_us + 500) / 1000) as u32 });
        self.answers_due = next_tick;
        if next_tick.is_none() {
            self.send_answers();
        }
    }

    /// Pending answers refer to the old schedule, so they must go out ahead of a new one.
    pub(super) fn reschedule(&mut self, next_tick: Option<Moment>) {
        if next_tick != self.answers_due {
            self.send_answers();
        }
    }

    pub(super) fn send_answers(&mut self) {
        for PendingAnswer { link, sequence, early_ms } in self.answers.drain(..) {
            self.outputs.push_back(Output::Send(link, ServerMessage::Answer { sequence, early_ms }));
        }
    }
}
