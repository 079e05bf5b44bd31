//! The server's own players. A bot sees only the public board, and answers with a direction.

mod autopilot;
mod beginner;
mod hunter;
mod planner;
pub(crate) mod reflex;
mod stalker;
mod survey;

use crate::game::SeededRng;
use autopilot::Autopilot;
use planner::{Planner, Temper};
use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, Direction, Rules, SeatId};
use snake_protocol::wire::Skill;
use stalker::Stalker;

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Style {
    /// To win, this well.
    Skill(Skill),
    /// Only to stay alive, for a player whose connection has dropped.
    Cautious,
    /// Perfectly where it is alone on a bare board or in a puzzle, and as the hard bot elsewhere.
    Autopilot,
}

/// One seat's bot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Bot {
    style: Style,
    rng: SeededRng,
    planner: Planner,
    autopilot: Autopilot,
    #[serde(default)]
    stalker: Stalker,
}

impl Bot {
    /// A bot whose whims all follow from `seed`.
    pub fn new(style: Style, seed: u64) -> Self {
        let rng = SeededRng::seed_from_u64(seed);
        Self {
            style,
            rng,
            planner: Planner::default(),
            autopilot: Autopilot::default(),
            stalker: Stalker::default(),
        }
    }

    /// Whether it would boost, as of its latest [`Bot::steer`].
    pub fn wants_boost(&self) -> bool {
        self.planner.wants_boost()
    }

    /// The way for a seat's snake to go in the next step. It is never a reversal.
    pub fn steer(&mut self, board: &Board, rules: &Rules, seat: SeatId, allies: &[SeatId]) -> Direction {
        let Some(snake) = board.snake(seat) else { return Direction::Up };
        let view = survey::View { board, rules, seat, snake, allies };
        let stalks = matches!(self.style, Style::Skill(_)) && view.is_fight();
        let stalk = if stalks { self.stalker.steer(view) } else { None };
        let temper = match self.style {
            Style::Skill(Skill::Easy) => {
                return stalk.unwrap_or_else(|| beginner::steer(board, snake, &mut self.rng));
            }
            Style::Skill(Skill::Hard) => &Temper::HARD,
            Style::Skill(_) => &Temper::NORMAL,
            Style::Cautious => &Temper::CAUTIOUS,
            Style::Autopilot => match self.autopilot.steer(board, rules, seat) {
                Some(way) => return way,
                None => &Temper::HARD,
            },
        };
        self.planner.steer(view, temper, stalk, &mut self.rng)
    }
}
