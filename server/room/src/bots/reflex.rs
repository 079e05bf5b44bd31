//! Looking a few cells ahead, which costs next to nothing. It steers where no bot may run.

use snake_protocol::rules::{Board, Cell, Direction, Ground, Rules, Snake};

/// How many cells of straight road are compared.
const SIGHT: usize = 8;

/// Whether going that way crashes in the next step, or is on floor that is about to become a wall.
pub(crate) fn is_in_danger(board: &Board, rules: &Rules, snake: &Snake, way: Direction) -> bool {
    let Some(cell) = board.passage(snake.head(), way) else { return true };
    let is_ghost = snake.is_ghost(board.tick().after(1));
    let hits_body = board.segments(cell) > 0 && !is_ghost && !is_being_left(board, rules, cell);
    hits_body || board.ground(cell) == Ground::Closing
}

/// Straight on if that is safe, and otherwise the way with the longest clear road.
pub(crate) fn steer(board: &Board, rules: &Rules, snake: &Snake) -> Direction {
    if !is_in_danger(board, rules, snake, snake.heading) {
        return snake.heading;
    }
    let road = |&way: &Direction| {
        let is_clear = |cell: &Cell| board.is_open(*cell) && board.segments(*cell) == 0;
        let cells = board.grid().ray(snake.head(), way).take(SIGHT).take_while(is_clear);
        cells.map(|cell| if board.ground(cell) == Ground::Closing { 1 } else { SIGHT }).sum::<usize>()
    };
    let ways = [1, 3, 0].map(|quarters| snake.heading.turned(quarters));
    ways.into_iter().max_by_key(road).unwrap_or(snake.heading)
}

/// Whether all that lies on a cell is a tail which moves on in the next step.
fn is_being_left(board: &Board, rules: &Rules, cell: Cell) -> bool {
    let leaves =
        |snake: &Snake| snake.cells.back() == Some(&cell) && snake.moves_to_leave(snake.cells.len() - 1) == 1;
    !rules.solid_tails && board.segments(cell) == 1 && board.snakes().any(|(_, snake)| leaves(snake))
}
