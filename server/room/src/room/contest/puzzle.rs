//! A solo puzzle's past, so that moves can be taken back.

use crate::game::{Game, par};
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Cell, Direction, MAX_SEATS, Rules, SeatId};

#[derive(Serialize, Deserialize)]
pub(in crate::room) struct Puzzle {
    /// The number that it was dealt from, unless its rules have a seed of their own.
    pub(super) number: Option<u32>,
    seat: SeatId,
    start: Game,
    moves: Vec<Option<Direction>>,
    /// Empty until it is asked for.
    pub(super) route: Vec<Cell>,
    pub(super) is_helped: bool,
    #[serde(default)]
    pub(super) has_result: bool,
}

impl Puzzle {
    /// Whether a lone player's game of these rules is one.
    pub(in crate::room) fn applies(rules: &Rules) -> bool {
        par::applies(rules) && rules.step.0 == 0
    }

    pub(in crate::room) fn new(start: Game, seat: SeatId, number: u32, is_helped: bool) -> Self {
        let number = (start.rules().seed == 0 && !start.rules().daily).then_some(number);
        Self { number, seat, start, moves: Vec::new(), route: Vec::new(), is_helped, has_result: false }
    }

    pub(super) fn record(&mut self, directions: &[Option<Direction>]) {
        self.moves.push(directions[self.seat.index()]);
    }

    /// The game as it was so many moves ago, or at its start. `None` if no move has been made.
    pub(super) fn take_back(&mut self, moves: usize) -> Option<Game> {
        if self.moves.is_empty() {
            return None;
        }
        self.is_helped = true;
        self.moves.truncate(self.moves.len().saturating_sub(moves));
        let mut game = self.start.clone();
        let mut directions = [None; MAX_SEATS as usize];
        for &direction in &self.moves {
            directions[self.seat.index()] = direction;
            game.step(&directions);
        }
        Some(game)
    }

    pub(super) fn show_route(&mut self) {
        let board = self.start.board();
        let Some(snake) = board.snake(self.seat).filter(|_| self.route.is_empty()) else { return };
        let Some(ways) = par::route(board, self.start.rules(), self.seat) else { return };
        self.is_helped = true;
        self.route.push(snake.head());
        for &way in ways.iter().rev() {
            self.route.extend(board.passage(self.route[self.route.len() - 1], way));
        }
    }
}
