//! The step as a client runs it ahead of the server: the same moving and eating, but nobody dies.

use super::collide::{blocking_position, blocks};
use super::step::{advance, eat, intents, set_pace};
use super::{Board, Change, Direction, Journal, Rules, SeatId, arrive, is_safe_to_arrive};

/// A rival whose head is this close is in a fight with us, and too often dies first to count as an obstacle.
const FIGHTING_CELLS: usize = 3;

/// Plays one tick on `predicted`, a copy of `confirmed` that may already be some ticks ahead.
///
/// Only the server declares a death, so a snake that is sure to crash is held at the obstacle. Rivals'
/// unconfirmed cells are guesses, and hold nobody.
pub fn predict_step(
    predicted: &mut Board,
    confirmed: &Board,
    rules: &Rules,
    turns: &[Option<Direction>],
) -> Vec<Change> {
    let ahead = predicted.tick().since(confirmed.tick()) as usize + 1;
    let mut intents = intents(predicted, turns);
    let crashes = |seat: SeatId, direction: Direction| {
        let Some(snake) = predicted.snake(seat) else { return true };
        // No later turn gets a snake out of a crash.
        let has_crashed = ahead > 1 && snake.came_from.is_none() && confirmed.snake(seat).is_some();
        let is_known = |cell| {
            let position = blocking_position(confirmed, rules, seat, cell, ahead);
            snake.cells.contains(&cell)
                || position.is_some_and(|position| ahead == 1 || position >= FIGHTING_CELLS)
        };
        let next = predicted.passage(snake.head(), direction);
        has_crashed || next.is_none_or(|cell| blocks(predicted, rules, seat, cell, 1) && is_known(cell))
    };
    let held: Vec<_> = intents
        .iter_mut()
        .filter_map(|(seat, way)| Some((*seat, way.take_if(|way| crashes(*seat, *way))?)))
        .collect();

    let mut board = Journal::new(predicted);
    board.begin_tick();
    // A held snake still takes its turns, so that the next press is judged as the server will judge it.
    held.into_iter().for_each(|(seat, heading)| board.push(Change::Face { seat, heading }));
    advance(&mut board, rules, &intents);
    eat(&mut board, rules);
    set_pace(&mut board, rules);
    for (seat, arrival) in
        board.arrivals().filter(|(_, arrival)| arrival.at == board.tick()).collect::<Vec<_>>()
    {
        if board.snake(seat).is_none() && is_safe_to_arrive(&board, rules, arrival) {
            arrive(&mut board, rules, seat, arrival);
        }
    }
    board.finish()
}
