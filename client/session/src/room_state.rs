//! What the server has said about the room, apart from its board.

use crate::Party;
use snake_protocol::rules::SeatId;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Finisher, Offers, Roster, Status, Welcome};

/// A status that is on its way, and will change what a press means.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Awaited {
    /// The answer to a request to pause.
    Pause,
    /// The first of a connection that has its old seats.
    Resumption,
    /// The first of a connection that has new seats.
    Arrival,
}

/// The latest message of each kind.
#[derive(Default)]
pub(crate) struct RoomState {
    pub(crate) welcome: Option<Welcome>,
    pub(crate) roster: Roster,
    pub(crate) seats: Vec<SeatId>,
    pub(crate) is_owner: bool,
    pub(crate) status: Status,
    /// What the server offers, if it is recent enough to say.
    pub(crate) offers: Option<Offers>,
    /// Who the status's outcome is about.
    pub(crate) finishers: Vec<Finisher>,
    /// When this client's players are taken out of the game for being idle, on the room's clock.
    pub(crate) idle_until: Option<Moment>,
    pub(crate) party: Party,
}

impl RoomState {
    /// Whether this client steers any snake.
    pub(crate) fn has_steering(&self) -> bool {
        !self.seats.is_empty() && !self.roster.setup.autopilot
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.seats.first().and_then(|&seat| self.roster.player(seat)).is_some_and(|player| player.ready)
    }

    /// Takes a new status. `is_newcomer` says that it is the first since this client was given new seats.
    pub(crate) fn set_status(&mut self, status: Status, is_newcomer: bool) {
        // A server of release 1 names no finishers, so they are taken from the roster before it can change.
        if status.outcome != self.status.outcome || is_newcomer {
            self.finishers.clear();
            for standing in status.outcome.iter().flat_map(|outcome| &outcome.standings) {
                let yours = self.seats.contains(&standing.seat);
                // A newcomer's seat was somebody else's when the game ended.
                if !(yours && is_newcomer)
                    && let Some(player) = self.roster.player(standing.seat)
                {
                    self.finishers.push(Finisher {
                        seat: player.seat,
                        name: player.name.clone(),
                        kind: player.kind,
                        team: player.team,
                        yours,
                    });
                }
            }
        }
        self.status = status;
    }

    /// Whether the server is known to understand a message.
    pub(crate) fn understands(&self, message: &ClientMessage) -> bool {
        message.offer().is_none_or(|name| self.offers.as_ref().is_some_and(|offers| offers.has_request(name)))
    }

    pub(crate) fn is_running(&self) -> bool {
        self.status.phase.is_running()
    }
}
