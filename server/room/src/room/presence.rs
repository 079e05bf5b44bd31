//! Whether a member is connected, and what is known of their connection.

use super::attention::{Attention, Pulse};
use crate::records::LinkId;
use serde::{Deserialize, Serialize};
use snake_protocol::time::Moment;

#[derive(Clone, Copy)]
pub(super) struct Connection {
    pub(super) link: LinkId,
    pub(super) is_ready: bool,
    pub(super) pulse: Pulse,
    pub(super) attention: Attention,
}

impl Connection {
    pub(super) fn new(link: LinkId, is_ready: bool) -> Self {
        Self { link, is_ready, pulse: Pulse::default(), attention: Attention::default() }
    }
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(into = "SavedPresence", from = "SavedPresence")]
pub(super) enum Presence {
    Connected(Connection),
    /// They were connected when the room was saved, and it waits for them.
    Awaited {
        is_ready: bool,
    },
    /// Their connection dropped, and their place is held.
    Away {
        until: Moment,
    },
}

impl Presence {
    pub(super) fn connection(&self) -> Option<&Connection> {
        match self {
            Self::Connected(connection) => Some(connection),
            Self::Awaited { .. } | Self::Away { .. } => None,
        }
    }

    pub(super) fn is_ready(&self) -> bool {
        match *self {
            Self::Connected(Connection { is_ready, .. }) | Self::Awaited { is_ready } => is_ready,
            Self::Away { .. } => false,
        }
    }

    pub(super) fn set_ready(&mut self, ready: bool) {
        if let Self::Connected(Connection { is_ready, .. }) | Self::Awaited { is_ready } = self {
            *is_ready = ready;
        }
    }

    /// When the held place or the patience with an idle player runs out.
    pub(super) fn deadline(&self) -> Option<Moment> {
        match *self {
            Self::Connected(connection) => connection.attention.deadline(),
            Self::Awaited { .. } => None,
            Self::Away { until } => Some(until),
        }
    }
}

/// No connection outlives the process, so whoever had one is saved as someone to wait for.
#[derive(Serialize, Deserialize)]
enum SavedPresence {
    Awaited { is_ready: bool },
    Away { until: Moment },
}

impl From<Presence> for SavedPresence {
    fn from(presence: Presence) -> Self {
        match presence {
            Presence::Connected(_) | Presence::Awaited { .. } => {
                Self::Awaited { is_ready: presence.is_ready() }
            }
            Presence::Away { until } => Self::Away { until },
        }
    }
}

impl From<SavedPresence> for Presence {
    fn from(saved: SavedPresence) -> Self {
        match saved {
            SavedPresence::Awaited { is_ready } => Self::Awaited { is_ready },
            SavedPresence::Away { until } => Self::Away { until },
        }
    }
}
