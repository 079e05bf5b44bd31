//! Things to eat: which there are, how often each comes, what it is worth and what it does.

use super::step::{grow, heal};
use super::{Change, Growth, Journal, Rules, Scoring, SeatId, Tally};
use crate::open_enum::open_enum;

const GOLDEN_POINTS: u16 = 5;
const GHOST_STEPS: u32 = 30;

open_enum! {
    /// Something to eat.
    Item {
        /// Adds one to the length.
        Food = 0 "food",
        /// Food that is worth more, and fades.
        Golden = 1 "golden",
        /// Shortens the tail and keeps the score.
        Scissors = 2 "scissors",
        /// Lets a snake pass over bodies for a few steps.
        Ghost = 3 "ghost",
    }
}

impl Item {
    /// Its weight in the draw for the next item. Food is not drawn, but kept in stock.
    pub fn odds(self, rules: &Rules) -> u32 {
        match self {
            Self::Golden => 2,
            Self::Scissors => (rules.growth == Growth::Food).into(),
            Self::Ghost => 1,
            Self::Food | Self::Unknown(_) => 0,
        }
    }

    /// What it is worth to a seat that has earned `tally` so far.
    pub(super) fn points(self, rules: &Rules, tally: Tally) -> u16 {
        match self {
            Self::Food if rules.scoring == Scoring::Rising => {
                u16::try_from(tally.foods).unwrap_or(u16::MAX).saturating_add(1)
            }
            Self::Food => 1,
            Self::Golden => GOLDEN_POINTS,
            Self::Scissors | Self::Ghost | Self::Unknown(_) => 0,
        }
    }

    /// Applies its effect to the snake that ate it. `has_grown` says that the snake grew before it moved, as it
    /// does when it fills the board.
    pub(super) fn take_effect(self, board: &mut Journal, rules: &Rules, seat: SeatId, has_grown: bool) {
        match self {
            Self::Food | Self::Golden => {
                if !has_grown {
                    grow(board, seat);
                }
                heal(board, rules, seat);
            }
            Self::Scissors => {
                let target = board.snake(seat).and_then(|snake| snake.target);
                let length = target.map(|length| (length / 2).max(rules.start_length.clamp(1, length)));
                board.push(Change::Resize { seat, length });
            }
            Self::Ghost => board.push(Change::Ghost { seat, until: board.tick().after(GHOST_STEPS) }),
            Self::Unknown(_) => {}
        }
    }
}
