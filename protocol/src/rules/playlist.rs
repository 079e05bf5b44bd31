//! What a cup plays: a list of modes and maps.

use super::{Clock, Format, Rules};
use serde::{Deserialize, Serialize};

/// The most entries in a cup's list.
pub const MAX_LEGS: usize = 16;

/// What one round of a cup plays.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Leg {
    /// The mode whose food, growth, edges and dangers it has.
    pub mode: String,
    /// A map in place of the mode's own board.
    pub map: Option<String>,
}

impl Rules {
    /// Whether the rounds go through a list, and points decide the match.
    pub fn is_cup(&self) -> bool {
        !self.playlist.is_empty()
    }

    /// A cup's list. A rules file writes each entry as `mode` or `mode/map`.
    pub fn legs(&self) -> Vec<Leg> {
        let leg = |entry: &String| match entry.split_once('/') {
            Some((mode, map)) => Leg { mode: mode.trim().to_owned(), map: Some(map.trim().to_owned()) },
            None => Leg { mode: entry.trim().to_owned(), map: None },
        };
        self.playlist.iter().map(leg).collect()
    }

    /// Whether a cup can play a round of this mode.
    pub fn can_be_leg(&self) -> bool {
        self.format != Format::Game && self.clock == Clock::Steady && !self.teams && !self.is_cup()
    }
}
