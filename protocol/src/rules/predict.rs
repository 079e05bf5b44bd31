//! The step as a client runs it ahead of the server: the same moving and eating, but nobody dies.

use super::boost::dash_intents;
use super::collide::{blocking_position, blocks};
use super::step::{Intent, advance, eat, intents, set_pace};
use super::{Board, Change, Direction, Journal, Rules, SeatId, arrive, is_safe_to_arrive};

/// The first cells of a rival, from its head, do not count as an obstacle beyond the next tick. A rival that
/// close is fighting us, and often dies before we reach it.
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
    let mut intents = intents(predicted, turns);
    let turns_in_place = hold_crashes(predicted, confirmed, rules, &mut intents);
    let mut board = Journal::new(predicted);
    board.begin_tick();
    move_and_eat(&mut board, rules, turns_in_place, &intents);
    let due: Vec<_> = board.arrivals().filter(|(_, arrival)| arrival.at == board.tick()).collect();
    for (seat, arrival) in due {
        if board.snake(seat).is_none() && is_safe_to_arrive(&board, rules, arrival) {
            arrive(&mut board, rules, seat, arrival);
        }
    }
    board.finish()
}

/// Plays the [`dash`](super::dash) before the next tick in the same way. The other snakes are left as they are.
pub fn predict_dash(
    predicted: &mut Board,
    confirmed: &Board,
    rules: &Rules,
    turns: &[Option<Direction>],
) -> Vec<Change> {
    let mut intents = dash_intents(predicted, turns);
    let turns_in_place = hold_crashes(predicted, confirmed, rules, &mut intents);
    for change in &turns_in_place {
        if let Change::Face { seat, .. } = *change {
            predicted.hold(seat);
        }
    }
    let mut board = Journal::new(predicted);
    move_and_eat(&mut board, rules, turns_in_place, &intents);
    board.finish()
}

fn move_and_eat(board: &mut Journal, rules: &Rules, turns_in_place: Vec<Change>, intents: &[Intent]) {
    for change in turns_in_place {
        board.push(change);
    }
    advance(board, rules, intents);
    eat(board, rules);
    set_pace(board, rules);
}

/// Stops the snakes that are sure to crash, and returns the changes that turn them where they stand.
fn hold_crashes(predicted: &Board, confirmed: &Board, rules: &Rules, intents: &mut [Intent]) -> Vec<Change> {
    let ahead = predicted.tick().since(confirmed.tick()) as usize + 1;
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
    // A held snake still takes its turns, so that the next press is judged as the server will judge it.
    let mut turns_in_place = Vec::new();
    for intent in intents {
        if let Some(heading) = intent.direction
            && crashes(intent.seat, heading)
        {
            intent.direction = None;
            turns_in_place.push(Change::Face { seat: intent.seat, heading });
        }
    }
    turns_in_place
}
