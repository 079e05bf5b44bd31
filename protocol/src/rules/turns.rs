//! The turn queue. The server runs it to steer a snake, and the client to foresee what the server will do.

use super::{Board, Clock, Direction, Rules, SeatId, Tick};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Presses that can wait for their step: enough for a U-turn, too few to feel like a backlog.
const PRESSES_HELD: usize = 2;
/// Turns for different ticks that can arrive together, as after a stall.
const BACKLOG: usize = 16;

/// A change of direction, and the tick that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Turn {
    /// The sender's number for it.
    pub sequence: u8,
    /// The step that should go the new way. A late turn takes the next free one.
    pub tick: Tick,
    /// The new way.
    pub direction: Direction,
}

/// One seat's turns that have not been carried out yet, in the order pressed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TurnQueue {
    waiting: VecDeque<Turn>,
}

impl TurnQueue {
    /// The tick that a key press is meant for, when the player sees `board` and these turns are
    /// waiting. `None` if it is to be dropped: a repeat, a reversal, or one too many.
    pub fn stamp(&self, board: &Board, rules: &Rules, seat: SeatId, direction: Direction) -> Option<Tick> {
        let snake = board.snake(seat)?;
        let repeats = |heading| direction == heading && rules.clock == Clock::Steady;
        match self.waiting.back() {
            None if repeats(snake.heading) || snake.would_reverse(rules, direction) => None,
            None => Some(board.tick().after(1)),
            Some(newest) if direction == newest.direction.opposite() => {
                // This press corrects the newest turn, unless it would reverse the snake. That can happen
                // in modes where a press straight ahead counts as a move, and so was queued.
                let reverses = match self.waiting.iter().nth_back(1) {
                    Some(earlier) => direction == earlier.direction.opposite(),
                    None => snake.would_reverse(rules, direction),
                };
                if reverses { None } else { Some(newest.tick) }
            }
            Some(newest) if repeats(newest.direction) || self.waiting.len() >= PRESSES_HELD => None,
            Some(newest) => Some(newest.tick.max(board.tick().after(self.waiting.len() as u32)).after(1)),
        }
    }

    /// Adds a turn. One that is opposite to the newest, and for the same tick, corrects it.
    pub fn push(&mut self, turn: Turn) {
        let same_tick = self.waiting.iter().filter(|waiting| waiting.tick == turn.tick).count();
        let has_room = same_tick < PRESSES_HELD && self.waiting.len() < BACKLOG;
        match self.waiting.back_mut().filter(|newest| newest.tick == turn.tick) {
            Some(newest) if newest.direction == turn.direction.opposite() => *newest = turn,
            Some(newest) if newest.direction == turn.direction => {}
            _ if has_room => self.waiting.push_back(turn),
            _ => {}
        }
    }

    /// Takes the turn for the step that follows `board`, dropping any on the way that would do nothing
    /// or reverse the snake.
    pub fn take(&mut self, board: &Board, rules: &Rules, seat: SeatId) -> Option<Turn> {
        while let Some(turn) = self.waiting.pop_front_if(|turn| turn.tick <= board.tick().after(1)) {
            let Some(snake) = board.snake(seat) else { continue };
            let repeats = turn.direction == snake.heading && rules.clock == Clock::Steady;
            if !repeats && (rules.fatal_reversal || !snake.would_reverse(rules, turn.direction)) {
                return Some(turn);
            }
        }
        None
    }

    /// The turn that comes next, whichever tick it is for.
    pub fn peek(&self) -> Option<Turn> {
        self.waiting.front().copied()
    }

    /// Forgets every turn, as when the snake dies.
    pub fn clear(&mut self) {
        self.waiting.clear();
    }
}
