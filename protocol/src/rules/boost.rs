//! Boost: twice the speed, paid for with length.
//!
//! A snake that is boosting at one tick makes a dash, an extra move of one cell, half a step later. The server plays
//! the dash just before the next step, and reports both in one diff. So each move is still decided by a key that was
//! pressed a whole lead before the server needs it.

use super::step::{Intent, advance, eat, hit_walls, intents, kill, set_pace};
use super::{Board, Change, Direction, Item, Journal, Rules, SeatId, Snake, Steps, Tick, collide};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// Boosting makes no snake shorter than this.
const SHORTEST: u16 = 3;
const DROPPED_FOOD_SECONDS: usize = 8;
/// Switches that can wait for their tick. Any more take effect early.
const BACKLOG: usize = 16;

impl Rules {
    /// Whether a snake has length to pay for boost with. One whose tail never leaves has none.
    pub fn can_boost(&self, snake: &Snake) -> bool {
        self.boost && snake.target.is_some_and(|length| length > SHORTEST)
    }
}

/// Plays the half step that comes before a [`step`](super::step), in which only the boosting snakes move.
pub fn dash(board: &mut Journal, rules: &Rules, turns: &[Option<Direction>]) {
    if !board.snakes().any(|(_, snake)| snake.is_boosting) {
        return;
    }
    board.begin_dash();
    let mut intents = dash_intents(board, turns);
    hit_walls(board, rules, &mut intents);
    advance(board, rules, &intents);
    eat(board, rules);
    kill(board, collide::judge(board, rules));
    set_pace(board, rules);
}

pub(super) fn dash_intents(board: &Board, turns: &[Option<Direction>]) -> Vec<Intent> {
    let mut intents = intents(board, turns);
    for intent in &mut intents {
        if !board.snake(intent.seat).is_some_and(|snake| snake.is_boosting) {
            intent.direction = None;
        }
    }
    intents
}

/// Ends a step by having a snake boost until the next one, if it can pay.
///
/// It pays as it starts, which it does unless it `has_dashed` in this tick, and then once in every `boost_steps`.
pub fn boost(board: &mut Journal, rules: &Rules, seat: SeatId, has_dashed: bool) {
    // A snake that has only just appeared starts with a plain step.
    let Some(snake) = board.snake(seat).filter(|snake| snake.came_from.is_some()) else { return };
    let must_pay = !has_dashed || board.tick().0.is_multiple_of(rules.boost_steps.max(1).into());
    if must_pay {
        if !rules.can_boost(snake) {
            return;
        }
        let length = snake.target.map(|length| length - 1);
        let tail = snake.cells[snake.cells.len() - 1];
        board.push(Change::Resize { seat, length });
        if board.is_free(tail) {
            let until = board.tick().after((DROPPED_FOOD_SECONDS * rules.steps_per_second(board)) as u32);
            board.push(Change::Put { cell: tail, item: Item::Food, until: Some(until) });
        }
    }
    board.push(Change::Path { seat, steps: Steps(Vec::new()) });
}

/// A press or release of the boost key, and the tick that it is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoostSwitch {
    /// The first tick at which the snake is boosting, or no longer is. A late switch takes the next one.
    pub tick: Tick,
    /// Whether the key is now down.
    pub is_held: bool,
}

/// One seat's boost key. The server runs it, and the client runs a copy to foresee what the server will do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct BoostQueue {
    is_held: bool,
    waiting: VecDeque<BoostSwitch>,
}

impl BoostQueue {
    /// Adds a switch.
    pub fn push(&mut self, switch: BoostSwitch) {
        if self.waiting.len() == BACKLOG
            && let Some(oldest) = self.waiting.pop_front()
        {
            self.is_held = oldest.is_held;
        }
        self.waiting.push_back(switch);
    }

    /// Whether the snake should boost at `tick`. A tap that is over within a step still counts for that one.
    pub fn take(&mut self, tick: Tick) -> bool {
        let mut was_tapped = false;
        while let Some(switch) = self.waiting.pop_front_if(|switch| switch.tick <= tick) {
            self.is_held = switch.is_held;
            was_tapped |= switch.is_held;
        }
        self.is_held || was_tapped
    }
}

#[cfg(test)]
mod tests;
