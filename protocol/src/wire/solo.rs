//! Playing the same board again: the daily game's date, and help with a puzzle.

use crate::rules::Cell;
use serde::{Deserialize, Serialize};

/// The highest number that a puzzle's deal has.
pub const MAX_DEAL: u32 = 999_999;

/// What is known of the game on the board, beyond its snapshot.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DealNotes {
    /// The date that a daily game was dealt for, in days since 1970 in UTC.
    pub day: Option<u32>,
    /// Whether it is a solo puzzle, with which [`Help`] can be asked for.
    pub has_help: bool,
    /// The number that deals this puzzle again. It is kept back while the game could still rank.
    pub number: Option<u32>,
    /// The cells of a par route, from the start on, once that has been asked for.
    pub route: Vec<Cell>,
}

/// Help with a solo puzzle. After any of them, that deal does not rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Help {
    /// Takes back the last move, also one that lost or won.
    Undo,
    /// Takes back all moves.
    Retry,
    /// Shows a par route.
    Route,
    /// Deals the puzzle of this number.
    Deal(u32),
}
