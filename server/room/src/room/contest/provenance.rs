//! Where the game on the board came from, for the kinds of game that can be had again.

use super::Puzzle;
use crate::game::Game;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::Direction;
use snake_protocol::wire::DealNotes;

#[derive(Default, Serialize, Deserialize)]
pub(in crate::room) struct Provenance {
    /// The date of a daily game.
    pub(in crate::room) day: Option<u32>,
    pub(in crate::room) puzzle: Option<Box<Puzzle>>,
}

impl Provenance {
    /// A puzzle's number would let its route be looked up in another room, so it is told only once that cannot rank.
    pub(in crate::room) fn notes(&self) -> DealNotes {
        let puzzle = self.puzzle.as_deref();
        DealNotes {
            day: self.day,
            has_help: puzzle.is_some(),
            number: puzzle
                .filter(|puzzle| puzzle.is_helped || puzzle.has_result)
                .and_then(|puzzle| puzzle.number),
            route: puzzle.map(|puzzle| puzzle.route.clone()).unwrap_or_default(),
        }
    }

    /// Whether the player has had help with this deal.
    pub(in crate::room) fn is_helped(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.is_helped)
    }

    /// Whether this is a puzzle that is dealt from a number, and not always the same.
    pub(in crate::room) fn is_numbered(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.number.is_some())
    }

    /// Whether this is a puzzle that has ended before. Moves were taken back since, and it counts only once.
    pub(in crate::room) fn has_result(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| puzzle.has_result)
    }

    pub(in crate::room) fn note_result(&mut self) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.has_result = true;
        }
    }

    pub(in crate::room) fn show_route(&mut self) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.show_route();
        }
    }

    pub(in crate::room) fn take_back(&mut self, moves: usize) -> Option<Game> {
        self.puzzle.as_mut()?.take_back(moves)
    }

    pub(super) fn record(&mut self, directions: &[Option<Direction>]) {
        if let Some(puzzle) = &mut self.puzzle {
            puzzle.record(directions);
        }
    }
}
