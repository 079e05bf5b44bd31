//! What a player has done that can earn a title.

use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, Cell, Direction, Rules, SeatId, Snake, Tick};
use snake_protocol::wire::Feat;

/// The room that a snake has in a tight spot is the free cells within this many steps.
const REACH: usize = 3;

/// One player's best figures, in a game or a whole match.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Feats {
    pub(crate) kills: u16,
    longest: u32,
    /// The least room from which the snake got away.
    closest_escape: Option<u32>,
    /// A tighter spot, which counts if the snake is still alive at that tick.
    tight_spot: Option<(u32, Tick)>,
}

impl Feats {
    /// The figure for a feat, if the player has one.
    pub(crate) fn value(&self, feat: Feat) -> Option<u32> {
        match feat {
            Feat::MostKills => Some(self.kills.into()).filter(|&kills| kills > 0),
            Feat::LongestSnake => Some(self.longest).filter(|&length| length > 0),
            Feat::ClosestEscape => self.closest_escape,
            _ => None,
        }
    }

    /// These figures and those of another game together.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            kills: self.kills.saturating_add(other.kills),
            longest: self.longest.max(other.longest),
            closest_escape: self.closest_escape.into_iter().chain(other.closest_escape).min(),
            tight_spot: None,
        }
    }

    /// Takes note of a living snake after a step.
    pub(super) fn follow(&mut self, board: &Board, rules: &Rules, seat: SeatId, snake: &Snake) {
        // A tail that never leaves is as long as its round, which is no feat.
        self.longest = self.longest.max(snake.target.unwrap_or(0).into());
        if let Some((room, _)) = self.tight_spot.take_if(|(_, until)| *until <= board.tick()) {
            self.closest_escape = Some(room);
        }
        if snake.is_ghost(board.tick()) || !has_rival_beside(board, seat, snake) {
            return;
        }
        let room = room_around(board, snake.head());
        let to_beat = self.tight_spot.map(|(room, _)| room).or(self.closest_escape);
        if to_beat.is_none_or(|least| room < least) {
            self.tight_spot = Some((room, board.tick().after(2 * rules.steps_per_second(board) as u32)));
        }
    }

    pub(super) fn note_death(&mut self) {
        self.tight_spot = None;
    }
}

fn has_rival_beside(board: &Board, seat: SeatId, snake: &Snake) -> bool {
    let ahead =
        [0, 1, 3].into_iter().filter_map(|turn| board.passage(snake.head(), snake.heading.turned(turn)));
    let mut covered = ahead.filter(|&cell| board.segments(cell) > 0);
    covered.any(|cell| board.snakes().any(|(other, rival)| other != seat && rival.cells.contains(&cell)))
}

fn room_around(board: &Board, head: Cell) -> u32 {
    let mut reached = vec![head];
    for _ in 0..REACH {
        for index in 0..reached.len() {
            for way in Direction::ALL {
                if let Some(cell) = board.passage(reached[index], way)
                    && board.segments(cell) == 0
                    && !reached.contains(&cell)
                {
                    reached.push(cell);
                }
            }
        }
    }
    reached.len() as u32 - 1
}
