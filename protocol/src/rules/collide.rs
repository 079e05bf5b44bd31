//! Collisions. All are judged on the same board, after every snake has moved, so seat order decides nothing.

use super::{Board, Cause, Cell, Death, HeadOn, Rules, SeatId, Snake};
use std::cmp::Reverse;

/// The deaths after a move. In a dash only some snakes have moved, but a head that stood still can be met too.
pub(super) fn judge(board: &Board, rules: &Rules) -> Vec<Death> {
    // A collision nearly always leaves two segments on the head's cell, which is cheap to test. The exceptions
    // are a solid tail that has just moved on, and a snake of one cell that swaps places with another.
    let check_every_snake = rules.solid_tails || board.snakes().any(|(_, snake)| snake.cells.len() == 1);
    let mut deaths = Vec::new();
    for (seat, snake) in board.snakes() {
        if !snake.is_ghost(board.tick())
            && (check_every_snake || board.segments(snake.head()) > 1)
            && let Some(death) = collision(board, rules, seat, snake)
        {
            deaths.push(death);
        }
    }
    deaths
}

/// How a snake dies, if it does.
fn collision(board: &Board, rules: &Rules, seat: SeatId, snake: &Snake) -> Option<Death> {
    let head = snake.head();
    let death = |cause, by| Death { seat, cause, cell: head, by: Some(by) };
    let lies_under_head = |other: &Snake| {
        (board.segments(head) > 1 && other.cells.iter().skip(1).any(|&cell| cell == head))
            || (rules.solid_tails && other.vacated == Some(head))
    };
    let longest_rival = |is_hit: &dyn Fn(&Snake) -> bool| {
        let rivals = board.snakes().filter(|&(id, other)| id != seat && !other.is_ghost(board.tick()));
        rivals.filter(|(_, other)| is_hit(other)).min_by_key(|(_, other)| Reverse(other.length()))
    };

    if lies_under_head(snake) {
        return Some(death(Cause::Itself, seat));
    }
    let has_swapped = |other: &Snake| other.came_from == Some(head) && Some(other.head()) == snake.came_from;
    if let Some((by, other)) = longest_rival(&has_swapped) {
        match rules.head_swap {
            HeadOn::Longer if other.length() < snake.length() => {}
            HeadOn::Longer if other.length() > snake.length() => return Some(death(Cause::Longer, by)),
            _ => return Some(death(Cause::Swap, by)),
        }
    }
    if let Some((by, _)) = longest_rival(&|other| lies_under_head(other) && !has_swapped(other)) {
        return Some(death(Cause::Body, by));
    }
    let (by, other) = longest_rival(&|other| other.head() == head)?;
    match rules.head_on {
        HeadOn::Longer if other.length() < snake.length() => None,
        HeadOn::Longer if other.length() > snake.length() => Some(death(Cause::Longer, by)),
        _ => Some(death(Cause::HeadOn, by)),
    }
}

/// Whether a body that is on the board now will stop `seat` from entering `cell` in `steps` steps.
pub(super) fn blocks(board: &Board, rules: &Rules, seat: SeatId, cell: Cell, steps: usize) -> bool {
    blocking_position(board, rules, seat, cell, steps).is_some()
}

/// Finds the body that [`blocks`] a cell, and returns how far that cell lies behind the body's head.
pub(super) fn blocking_position(
    board: &Board,
    rules: &Rules,
    seat: SeatId,
    cell: Cell,
    steps: usize,
) -> Option<usize> {
    let is_solid = |snake: &Snake| !snake.is_ghost(board.tick().after(steps as u32));
    if !is_solid(board.snake(seat)?) || board.segments(cell) == 0 {
        return None;
    }
    for (_, snake) in board.snakes() {
        if is_solid(snake)
            && let Some(position) = snake.cells.iter().position(|&covered| covered == cell)
            && snake.moves_to_leave(position) > steps - usize::from(rules.solid_tails)
        {
            return Some(position);
        }
    }
    None
}
