//! The stages of a match. The `Status` on the wire is derived from these.

use serde::{Deserialize, Serialize};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Outcome, Phase};
use std::time::Duration;

/// Where a match stands. Each stage holds what only it needs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Stage {
    /// `starts` is when those who are ready stop waiting for the others.
    Lobby {
        starts: Option<Moment>,
    },
    Countdown {
        ends: Moment,
    },
    /// There is no `next_tick` where steps wait for moves.
    Playing {
        next_tick: Option<Moment>,
    },
    Paused,
    RoundOver {
        outcome: Outcome,
        ends: Moment,
    },
    /// `starts` is when the rematch begins.
    GameOver {
        outcome: Outcome,
        starts: Option<Moment>,
    },
}

impl Stage {
    pub(super) fn phase(&self) -> Phase {
        match self {
            Self::Lobby { .. } => Phase::Lobby,
            Self::Countdown { .. } => Phase::Countdown,
            Self::Playing { .. } => Phase::Playing,
            Self::Paused => Phase::Paused,
            Self::RoundOver { .. } => Phase::RoundOver,
            Self::GameOver { .. } => Phase::GameOver,
        }
    }

    /// When this stage ends by itself, if it will.
    pub(super) fn ends(&self) -> Option<Moment> {
        match *self {
            Self::Lobby { starts } | Self::GameOver { starts, .. } => starts,
            Self::Countdown { ends } | Self::RoundOver { ends, .. } => Some(ends),
            Self::Playing { .. } | Self::Paused => None,
        }
    }

    /// Moves the end of this stage back.
    pub(super) fn postpone(&mut self, delay: Duration) {
        match self {
            Self::Lobby { starts: Some(ends) }
            | Self::GameOver { starts: Some(ends), .. }
            | Self::Countdown { ends }
            | Self::RoundOver { ends, .. } => *ends += delay,
            _ => {}
        }
    }

    pub(super) fn outcome(&self) -> Option<&Outcome> {
        match self {
            Self::RoundOver { outcome, .. } | Self::GameOver { outcome, .. } => Some(outcome),
            Self::Lobby { .. } | Self::Countdown { .. } | Self::Playing { .. } | Self::Paused => None,
        }
    }
}
