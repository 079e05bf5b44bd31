//! What the server has said about the room, apart from its board.

use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Roster, Status, Welcome};

/// The latest message of each kind.
#[derive(Default)]
pub(crate) struct RoomState {
    pub(crate) welcome: Option<Welcome>,
    pub(crate) roster: Roster,
    pub(crate) seats: Vec<SeatId>,
    pub(crate) is_owner: bool,
    pub(crate) status: Status,
}

impl RoomState {
    /// Whether this client steers any snake.
    pub(crate) fn has_steering(&self) -> bool {
        !self.seats.is_empty() && !self.roster.setup.autopilot
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.seats.first().and_then(|&seat| self.roster.player(seat)).is_some_and(|player| player.ready)
    }

    pub(crate) fn is_running(&self) -> bool {
        self.status.phase.is_running()
    }
}
