//! The easy bot. It heads straight for the nearest food, looks one cell ahead, and is sometimes late.

use crate::game::SeededRng;
use rand::prelude::*;
use snake_protocol::rules::{Board, Cell, Direction, Ground, Snake};

/// The odds of missing a turn toward food.
const DAYDREAM: f64 = 0.25;
/// The odds of missing a turn that would have avoided a crash.
const BLUNDER: f64 = 0.04;

pub(super) fn steer(board: &Board, snake: &Snake, rng: &mut SeededRng) -> Direction {
    let (grid, head) = (board.grid(), snake.head());
    let clear_cell = |way| board.passage(head, way).filter(|&cell| board.segments(cell) == 0);
    let is_late = rng.random_bool(if clear_cell(snake.heading).is_some() { DAYDREAM } else { BLUNDER });
    if is_late {
        return snake.heading;
    }
    let food = board.items().keys().copied().min_by_key(|&food| grid.distance(head, food));
    let centre = Cell::new(grid.width / 2, grid.height / 2);
    let goal = if board.ground(head) == Ground::Closing { Some(centre) } else { food };
    let side = if rng.random() { 1 } else { 3 };
    [0, side, 4 - side]
        .into_iter()
        .map(|quarters| snake.heading.turned(quarters))
        .filter_map(|way| Some((way, clear_cell(way)?)))
        .min_by_key(|&(_, cell)| goal.map(|goal| grid.distance(cell, goal)))
        .map_or(snake.heading, |(way, _)| way)
}
