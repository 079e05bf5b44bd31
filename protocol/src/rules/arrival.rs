//! A snake's arrival in a running game. The server chooses the place, and clients predict the rest.

use super::step::heal;
use super::{Arrival, Board, Change, Format, Journal, Rules, SeatId, Tally};

/// No snake appears this close to a head.
const PERSONAL_SPACE: u16 = 2;

/// Whether a snake may appear as announced: not on anything, beside a head or in anyone's next second of travel.
pub fn is_safe_to_arrive(board: &Board, rules: &Rules, arrival: Arrival) -> bool {
    let grid = board.grid();
    let steps = rules.steps_per_second(board);
    board.is_free(arrival.cell)
        && board.snakes().all(|(_, snake)| {
            grid.distance(snake.head(), arrival.cell) > PERSONAL_SPACE
                && !grid.ray(snake.head(), snake.heading).take(steps).any(|cell| cell == arrival.cell)
        })
}

/// Puts a new snake into a running game, coiled on one cell. It is a ghost for its first second,
/// so it can neither be ambushed nor cut anyone off.
pub fn arrive(board: &mut Journal, rules: &Rules, seat: SeatId, arrival: Arrival) {
    board.push(Change::Spawn {
        seat,
        cells: vec![arrival.cell],
        heading: arrival.heading,
        length: rules.target_length(),
    });
    board.push(Change::Ghost { seat, until: board.tick().after(rules.steps_per_second(board) as u32) });
    heal(board, rules, seat);
    if rules.format != Format::Timed && board.tally(seat) != Tally::default() {
        board.push(Change::Score { seat, score: 0, foods: 0 });
    }
}
