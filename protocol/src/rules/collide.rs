//! Who hits whom. Every verdict is reached from one picture, so seat order never decides a death.

use super::{Board, Cause, Cell, Death, HeadOn, Rules, SeatId, Snake};
use std::cmp::Reverse;

/// The deaths among snakes that have just moved.
pub(super) fn judge(board: &Board, rules: &Rules) -> Vec<Death> {
    // Without these two, every collision shows as two segments on the head's cell.
    let look_closely = rules.solid_tails || board.snakes().any(|(_, snake)| snake.cells.len() == 1);
    board
        .snakes()
        .filter(|(_, snake)| snake.came_from.is_some() && !snake.is_ghost(board.tick()))
        .filter(|(_, snake)| look_closely || board.segments(snake.head()) > 1)
        .filter_map(|(seat, snake)| {
            let (cause, by) = verdict(board, rules, seat, snake)?;
            Some(Death { seat, cause, cell: snake.head(), by: Some(by) })
        })
        .collect()
}

fn verdict(board: &Board, rules: &Rules, seat: SeatId, snake: &Snake) -> Option<(Cause, SeatId)> {
    let head = snake.head();
    let lies_under_head = |other: &Snake| {
        let behind_head = usize::from(other.came_from.is_some());
        (board.segments(head) > 1 && other.cells.iter().skip(behind_head).any(|&cell| cell == head))
            || (rules.solid_tails && other.vacated == Some(head))
    };
    let longest_rival = |is_hit: &dyn Fn(&Snake) -> bool| {
        let rivals = board.snakes().filter(|&(id, other)| id != seat && !other.is_ghost(board.tick()));
        rivals.filter(|(_, other)| is_hit(other)).min_by_key(|(_, other)| Reverse(other.length()))
    };

    if lies_under_head(snake) {
        return Some((Cause::Itself, seat));
    }
    if let Some((by, _)) =
        longest_rival(&|other| other.came_from == Some(head) && Some(other.head()) == snake.came_from)
    {
        return Some((Cause::Swap, by));
    }
    if let Some((by, _)) = longest_rival(&lies_under_head) {
        return Some((Cause::Body, by));
    }
    let (by, other) = longest_rival(&|other| other.head() == head)?;
    match rules.head_on {
        HeadOn::Longer if other.length() < snake.length() => None,
        HeadOn::Longer if other.length() > snake.length() => Some((Cause::Longer, by)),
        _ => Some((Cause::HeadOn, by)),
    }
}

/// Whether a body that is on the board now will stop `seat` from entering `cell` in `steps` steps.
pub(super) fn blocks(board: &Board, rules: &Rules, seat: SeatId, cell: Cell, steps: usize) -> bool {
    blocking_position(board, rules, seat, cell, steps).is_some()
}

/// If one will, how far behind its own head it covers that cell.
pub(super) fn blocking_position(
    board: &Board,
    rules: &Rules,
    seat: SeatId,
    cell: Cell,
    steps: usize,
) -> Option<usize> {
    let is_solid = |snake: &&Snake| !snake.is_ghost(board.tick().after(steps as u32));
    board.snake(seat).filter(is_solid).filter(|_| board.segments(cell) > 0)?;
    board.snakes().map(|(_, snake)| snake).filter(is_solid).find_map(|snake| {
        let position = snake.cells.iter().position(|&covered| covered == cell)?;
        (snake.moves_to_leave(position) > steps - usize::from(rules.solid_tails)).then_some(position)
    })
}
