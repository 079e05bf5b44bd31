//! The step as a client runs it ahead of the server: the same moving and eating, but nobody dies.

use super::collide::blocks;
use super::step::{advance, arrive, eat, grant_grace, intents, is_safe_to_arrive, set_pace};
use super::{Board, Change, Direction, Journal, Rules, SeatId};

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
    let is_sure_to_crash = |seat: SeatId, direction: Direction| {
        let Some(snake) = predicted.snake(seat) else { return true };
        predicted.passage(snake.head(), direction).is_none_or(|cell| {
            blocks(predicted, rules, seat, cell, 1)
                && (snake.cells.contains(&cell) || blocks(confirmed, rules, seat, cell, ahead))
        })
    };
    // No later turn gets a snake out of a crash: only grace does.
    let has_crashed = |seat: SeatId| {
        let stood_still = predicted.snake(seat).filter(|snake| ahead > 1 && snake.came_from.is_none());
        confirmed.snake(seat).is_some()
            && stood_still.is_some_and(|snake| snake.grace_ready != predicted.tick().after(rules.grace_steps.into()))
    };
    intents.iter_mut().filter(|(seat, _)| has_crashed(*seat)).for_each(|(_, intent)| *intent = None);
    let crashing: Vec<bool> =
        intents.iter().map(|&(seat, way)| way.is_some_and(|way| is_sure_to_crash(seat, way))).collect();

    let mut board = Journal::new(predicted);
    board.begin_tick();
    for (intent, _) in intents.iter_mut().zip(crashing).filter(|&(_, crashing)| crashing) {
        grant_grace(&mut board, rules, std::slice::from_mut(intent));
        if let (seat, Some(heading)) = (intent.0, intent.1.take()) {
            let ready = board.snake(seat).map(|snake| snake.grace_ready).unwrap_or_default();
            board.push(Change::Hold { seat, heading, ready });
        }
    }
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
