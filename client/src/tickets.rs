//! What it takes to get a place back after a reload or a restart.

use crate::platform::Platform;
use serde::{Deserialize, Serialize};
use snake_protocol::wire::{RoomCode, Setup};
use snake_session::net::Invite;

/// The claim to a place in a room.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    /// The server's address. A solo game has none, since its server may get another port each time.
    pub server: Option<String>,
    pub room: RoomCode,
    /// Whether quick play led there. Any other public room will then do if the place is gone.
    #[serde(default)]
    pub quick_play: bool,
    pub token: String,
    /// Who was playing. A watcher has no names.
    pub names: Vec<String>,
    /// The room's settings, with which a solo game starts afresh if it is gone.
    pub setup: Setup,
    /// When the place is sure to be gone, in seconds since 1970.
    pub expires: u64,
}

impl Ticket {
    pub(crate) fn kind(&self) -> TicketKind {
        if self.server.is_some() { TicketKind::Online } else { TicketKind::Solo }
    }

    /// The room on its server, unless this is a solo game.
    pub(crate) fn invite(&self) -> Option<Invite> {
        Some(self.server.as_ref()?.parse::<Invite>().ok()?.to_room(Some(self.room)))
    }
}

/// A player holds at most one ticket of each kind, so a game with friends does not cost them their solo game.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TicketKind {
    Online,
    Solo,
}

/// The tickets that the player holds.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tickets {
    #[serde(default, rename = "ticket")]
    held: Vec<Ticket>,
}

impl Tickets {
    /// Reads stored tickets, and leaves out those that have expired by `date`. Damaged text holds none.
    pub(crate) fn parse(text: &str, date: u64) -> Self {
        let mut tickets: Self = toml::from_str(text).unwrap_or_default();
        tickets.held.retain(|ticket| date < ticket.expires);
        tickets
    }

    pub(crate) fn get(&self, kind: TicketKind) -> Option<&Ticket> {
        self.held.iter().find(|ticket| ticket.kind() == kind)
    }

    /// Keeps a ticket in place of any other of its kind.
    pub(crate) fn keep(&mut self, ticket: Ticket, platform: &mut dyn Platform) {
        self.held.retain(|held| held.kind() != ticket.kind());
        self.held.push(ticket);
        self.save(platform);
    }

    /// Removes the ticket of a kind, and returns it.
    pub(crate) fn take(&mut self, kind: TicketKind, platform: &mut dyn Platform) -> Option<Ticket> {
        let position = self.held.iter().position(|ticket| ticket.kind() == kind)?;
        let ticket = self.held.remove(position);
        self.save(platform);
        Some(ticket)
    }

    pub(crate) fn save(&self, platform: &mut dyn Platform) {
        platform.save_tickets(&toml::to_string(self).expect("tickets are plain strings and numbers"));
    }
}
