//! What a room asks of its shell.

use crate::store::Write;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Goodbye, ServerMessage};

/// Names one connection for as long as the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LinkId(pub u64);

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
}
