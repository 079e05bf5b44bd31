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

/// One of the two moves that a snake can make in a tick, in their order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Stride {
    /// The extra move of a boosting snake.
    Dash,
    /// The move that every snake makes.
    #[default]
    Step,
}

/// A turn, with the move that it is meant for.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Waiting {
    sequence: u8,
    tick: Tick,
    #[serde(default)]
    stride: Stride,
    direction: Direction,
}

impl Waiting {
    fn due(&self) -> (Tick, Stride) {
        (self.tick, self.stride)
    }

    fn turn(self) -> Turn {
        Turn { sequence: self.sequence, tick: self.tick, direction: self.direction }
    }
}

/// One seat's turns that have not been carried out yet, in the order pressed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TurnQueue {
    waiting: VecDeque<Waiting>,
}

impl TurnQueue {
    /// The tick that a key press is meant for, when the player sees `board` and these turns are
    /// waiting. `None` if it is to be dropped: a repeat, a reversal, or one too many.
    pub fn stamp(&self, board: &Board, rules: &Rules, seat: SeatId, direction: Direction) -> Option<Tick> {
        self.stamp_from(Stride::Step, board, rules, seat, direction).map(|(tick, _)| tick)
    }

    /// [`TurnQueue::stamp`] for a snake whose next move is `next`. It also says which move of the tick is meant.
    pub fn stamp_from(
        &self,
        next: Stride,
        board: &Board,
        rules: &Rules,
        seat: SeatId,
        direction: Direction,
    ) -> Option<(Tick, Stride)> {
        let snake = board.snake(seat)?;
        let repeats = |heading| direction == heading && rules.clock == Clock::Steady;
        let next = (board.tick().after(1), next);
        match self.waiting.back() {
            None if repeats(snake.heading) || snake.would_reverse(rules, direction) => None,
            None => Some(next),
            Some(newest) if direction == newest.direction.opposite() => {
                // This press corrects the newest turn, unless it would reverse the snake. That can happen
                // in modes where a press straight ahead counts as a move, and so was queued.
                let reverses = match self.waiting.iter().nth_back(1) {
                    Some(earlier) => direction == earlier.direction.opposite(),
                    None => snake.would_reverse(rules, direction),
                };
                if reverses { None } else { Some(newest.due()) }
            }
            Some(newest) if repeats(newest.direction) || self.waiting.len() >= PRESSES_HELD => None,
            Some(newest) => Some(match newest.due().max(next) {
                (tick, Stride::Dash) => (tick, Stride::Step),
                // If the snake makes no dash in that tick, the turn waits for the step.
                (tick, Stride::Step) if rules.boost => (tick.after(1), Stride::Dash),
                (tick, Stride::Step) => (tick.after(1), Stride::Step),
            }),
        }
    }

    /// Adds a turn. One that is opposite to the newest, and for the same tick, corrects it.
    pub fn push(&mut self, turn: Turn) {
        self.push_for(Stride::Step, turn);
    }

    /// [`TurnQueue::push`] for either move of the turn's tick.
    pub fn push_for(&mut self, stride: Stride, turn: Turn) {
        let turn = Waiting { sequence: turn.sequence, tick: turn.tick, stride, direction: turn.direction };
        let same_move = self.waiting.iter().filter(|waiting| waiting.due() == turn.due()).count();
        let has_room = same_move < PRESSES_HELD && self.waiting.len() < BACKLOG;
        match self.waiting.back_mut().filter(|newest| newest.due() == turn.due()) {
            Some(newest) if newest.direction == turn.direction.opposite() => *newest = turn,
            Some(newest) if newest.direction == turn.direction => {}
            _ if has_room => self.waiting.push_back(turn),
            _ => {}
        }
    }

    /// Takes the turn for the step that follows `board`, dropping any on the way that would do nothing
    /// or reverse the snake.
    pub fn take(&mut self, board: &Board, rules: &Rules, seat: SeatId) -> Option<Turn> {
        self.take_for(Stride::Step, board, rules, seat)
    }

    /// [`TurnQueue::take`] for either move of the next tick. A snake that is not boosting takes none for the dash.
    pub fn take_for(&mut self, stride: Stride, board: &Board, rules: &Rules, seat: SeatId) -> Option<Turn> {
        if stride == Stride::Dash && !board.snake(seat)?.is_boosting {
            return None;
        }
        while let Some(turn) = self.waiting.pop_front_if(|turn| turn.due() <= (board.tick().after(1), stride))
        {
            let Some(snake) = board.snake(seat) else { continue };
            let repeats = turn.direction == snake.heading && rules.clock == Clock::Steady;
            if !repeats && (rules.fatal_reversal || !snake.would_reverse(rules, turn.direction)) {
                return Some(turn.turn());
            }
        }
        None
    }

    /// The turn that comes next, whichever tick it is for.
    pub fn peek(&self) -> Option<Turn> {
        self.waiting.front().copied().map(Waiting::turn)
    }

    /// Forgets every turn, as when the snake dies.
    pub fn clear(&mut self) {
        self.waiting.clear();
    }
}
