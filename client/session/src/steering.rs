//! One local player's turns, from the key press until the server has carried them out.

use crate::boost_key::BoostKey;
use crate::{Press, Review};
use snake_protocol::rules::{Board, Change, Direction, Rules, SeatId, Steps, Stride, Tick, Turn, TurnQueue};
use std::collections::VecDeque;

const PRESSES_KEPT: usize = 48;

pub(crate) struct Steering {
    pub(crate) seat: SeatId,
    /// The turns that have been sent and not yet answered.
    in_flight: VecDeque<(Stride, Turn)>,
    /// A copy of the server's queue, kept exact by its answers and ticks.
    mirror: TurnQueue,
    /// What is still waiting at the tick on show.
    pub(crate) predicted: TurnQueue,
    pub(crate) boost: BoostKey,
    presses: VecDeque<Press>,
    pub(crate) review: Option<Review>,
}

impl Steering {
    pub(crate) fn new(seat: SeatId) -> Self {
        Self {
            seat,
            in_flight: VecDeque::new(),
            mirror: TurnQueue::default(),
            predicted: TurnQueue::default(),
            boost: BoostKey::default(),
            presses: VecDeque::new(),
            review: None,
        }
    }

    /// Forgets the turns, and keeps the review.
    pub(crate) fn reset(&mut self) {
        *self = Self { review: self.review.take(), ..Self::new(self.seat) };
    }

    pub(crate) fn press(
        &mut self,
        next: Stride,
        shown: &Board,
        rules: &Rules,
        sequence: u8,
        direction: Direction,
    ) -> Option<(Tick, Stride)> {
        let (tick, stride) = self.predicted.stamp_from(next, shown, rules, self.seat, direction)?;
        let pressed_in = shown.snake(self.seat)?.head();
        self.predicted.push_for(stride, Turn { sequence, tick, direction });
        self.in_flight.push_back((stride, Turn { sequence, tick, direction }));
        if self.presses.len() == PRESSES_KEPT {
            self.presses.pop_front();
        }
        self.presses.push_back(Press {
            sequence,
            direction,
            pressed_in,
            tick,
            applied_in: None,
            late_ms: None,
        });
        Some((tick, stride))
    }

    /// Takes the server's answer to a turn, which it has `queued` or ignored.
    /// Returns whether that was a late turn of this seat.
    pub(crate) fn answered(
        &mut self,
        sequence: u8,
        queued: bool,
        lateness_ms: impl Fn(Tick) -> Option<u32>,
    ) -> bool {
        self.boost.answered(sequence, queued);
        let position = self.in_flight.iter().position(|(_, turn)| turn.sequence == sequence);
        let Some((stride, turn)) = position.and_then(|position| self.in_flight.remove(position)) else {
            return false;
        };
        if queued {
            self.mirror.push_for(stride, turn);
        }
        // The answer to a fatally late turn comes after the death, when its review is already made.
        let late_ms = lateness_ms(turn.tick);
        let reviewed = self.review.iter_mut().flat_map(|review| &mut review.presses);
        for press in self.presses.iter_mut().chain(reviewed) {
            if press.sequence == sequence && press.tick == turn.tick {
                press.late_ms = late_ms;
            }
        }
        late_ms.is_some()
    }

    /// Does what the server did to its queues for the tick that follows `confirmed`.
    pub(crate) fn confirm_tick(&mut self, confirmed: &Board, rules: &Rules) {
        self.boost.confirm(confirmed.tick().after(1));
        let Some(snake) = confirmed.snake(self.seat).filter(|snake| snake.is_boosting) else {
            self.confirm(Stride::Step, confirmed, rules);
            return;
        };
        // The turn for the step is judged by where the dash has left the snake.
        let way = self.confirm(Stride::Dash, confirmed, rules).unwrap_or(snake.heading);
        let mut dashed = confirmed.clone();
        if dashed.apply(&Change::Path { seat: self.seat, steps: Steps(vec![way]) }).is_ok() {
            self.confirm(Stride::Step, &dashed, rules);
        }
    }

    /// Takes the turn for one move out of the copy of the server's queue, and returns its way.
    fn confirm(&mut self, stride: Stride, board: &Board, rules: &Rules) -> Option<Direction> {
        let turn = self.mirror.take_for(stride, board, rules, self.seat)?;
        if let Some(press) = self.presses.iter_mut().rfind(|press| press.sequence == turn.sequence) {
            press.applied_in = board.snake(self.seat).map(|snake| snake.head());
        }
        Some(turn.direction)
    }

    /// Empties the queue as the server does at a death, and returns the presses meant for after `since`.
    pub(crate) fn died(&mut self, since: Tick) -> Vec<Press> {
        self.mirror.clear();
        self.presses.drain(..).filter(|press| press.tick > since).collect()
    }

    /// Starts a new prediction from the confirmed board.
    pub(crate) fn rewind(&mut self) {
        self.predicted.clone_from(&self.mirror);
        for &(stride, turn) in &self.in_flight {
            self.predicted.push_for(stride, turn);
        }
        self.boost.rewind();
    }
}
