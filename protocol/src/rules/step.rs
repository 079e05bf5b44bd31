//! One step of the game, as a list of stages. It never asks which mode it is in, and spawns nothing
//! at random: that is the server's part.

use super::collide::{self, blocks};
use super::{
    Board, Cause, Change, Death, Direction, Growth, Item, Journal, Lying, Rules, SeatId, Snake, Steps,
};

/// What one snake does in a step.
#[derive(Clone, Copy)]
pub(super) struct Intent {
    pub(super) seat: SeatId,
    /// The way it goes, or `None` if it holds still.
    pub(super) direction: Option<Direction>,
}

/// Plays one tick. `turns` holds each seat's new direction, if it has one; a reversal is carried out.
pub fn step(board: &mut Journal, rules: &Rules, turns: &[Option<Direction>]) {
    board.begin_tick();
    let mut intents = intents(board, turns);
    hit_walls(board, rules, &mut intents);
    advance(board, rules, &intents);
    drain_health(board, rules);
    eat(board, rules);
    starve(board, rules);
    kill(board, collide::judge(board, rules));
    constrict(board, rules);
    trap(board, rules);
    set_pace(board, rules);
}

pub(super) fn intents(board: &Board, turns: &[Option<Direction>]) -> Vec<Intent> {
    let intent = |(seat, snake): (SeatId, &Snake)| {
        let turn = turns.get(seat.index()).copied().flatten();
        Intent { seat, direction: Some(turn.unwrap_or(snake.heading)) }
    };
    board.snakes().map(intent).collect()
}

/// A snake that hits a wall is gone before collisions are judged, so it harms nobody.
pub(super) fn hit_walls(board: &mut Journal, rules: &Rules, intents: &mut Vec<Intent>) {
    intents.retain(|&Intent { seat, direction }| {
        let (Some(snake), Some(direction)) = (board.snake(seat), direction) else { return true };
        if board.passage(snake.head(), direction).is_some() {
            return true;
        }
        let cause = if rules.health > 0 && snake.health <= 1 { Cause::Starved } else { Cause::Wall };
        board.push(Change::Die(Death { seat, cause, cell: snake.head(), by: None }));
        false
    });
}

pub(super) fn advance(board: &mut Journal, rules: &Rules, intents: &[Intent]) {
    // Whoever eats the last free cell grows at once, so that a win leaves every cell covered.
    if rules.full_board_wins && board.uncovered_cells() == 1 {
        for &Intent { seat, direction } in intents {
            if let Some(snake) = board.snake(seat)
                && let Some(direction) = direction
                && let Some(next) = board.passage(snake.head(), direction)
                && board.items().get(&next).is_some_and(|lying| lying.item == Item::Food)
            {
                grow(board, seat);
            }
        }
    }
    // One `Move` is enough when every snake moves. Otherwise each one that does gets a `Path`.
    let all_steps: Option<Vec<_>> = intents.iter().map(|intent| intent.direction).collect();
    match all_steps {
        Some(steps) if steps.is_empty() => {}
        Some(steps) => board.push(Change::Move(Steps(steps))),
        None => {
            for &Intent { seat, direction } in intents {
                if let Some(step) = direction {
                    board.push(Change::Path { seat, steps: Steps(vec![step]) });
                }
            }
        }
    }
}

fn drain_health(board: &mut Journal, rules: &Rules) {
    if rules.health == 0 {
        return;
    }
    for seat in living_seats(board) {
        let Some(snake) = board.snake(seat) else { continue };
        let cell = snake.head();
        // An item shields its cell from the hazards under it.
        let layers = if board.items().contains_key(&cell) { None } else { board.hazards().get(&cell) };
        let damage = layers.map_or(0, |layers| layers.saturating_mul(rules.hazard_damage));
        let health = snake.health.saturating_sub(1).saturating_sub(damage);
        if health == 0 && layers.is_some() {
            board.push(Change::Die(Death { seat, cause: Cause::Hazard, cell, by: None }));
        } else {
            board.push(Change::Health { seat, health });
        }
    }
}

/// Every head on an item eats it, also when they share the cell.
pub(super) fn eat(board: &mut Journal, rules: &Rules) {
    let under_head = |(seat, snake): (SeatId, &Snake)| Some((seat, *board.items().get(&snake.head())?));
    let is_full = rules.full_board_wins && board.uncovered_cells() == 0;
    for (seat, Lying { item, until }) in board.snakes().filter_map(under_head).collect::<Vec<_>>() {
        // Otherwise a snake could score without end, by boosting in a circle and eating what it drops.
        let was_left_by_a_snake = rules.boost && item == Item::Food && until.is_some();
        let points = if was_left_by_a_snake { 0 } else { item.points(rules, board.tally(seat)) };
        board.push(Change::Eat { seat, item, points });
        item.take_effect(board, rules, seat, is_full);
    }
}

pub(super) fn grow(board: &mut Journal, seat: SeatId) {
    if let Some(length) = board.snake(seat).and_then(|snake| snake.target) {
        board.push(Change::Resize { seat, length: Some(length.saturating_add(1)) });
    }
}

pub(super) fn heal(board: &mut Journal, rules: &Rules, seat: SeatId) {
    if rules.health > 0 {
        board.push(Change::Health { seat, health: rules.health });
    }
}

fn starve(board: &mut Journal, rules: &Rules) {
    if rules.health > 0 {
        kill(board, deaths_where(board, Cause::Starved, |_, snake| snake.health == 0));
    }
}

/// Battlesnake's constrictor: no food lasts, nobody hungers, and every snake keeps growing.
fn constrict(board: &mut Journal, rules: &Rules) {
    if rules.growth != Growth::Constrictor {
        return;
    }
    for cell in board.items().keys().copied().collect::<Vec<_>>() {
        board.push(Change::Clear { cell });
    }
    for seat in living_seats(board) {
        heal(board, rules, seat);
        if board.snake(seat).is_some_and(|snake| snake.length() == snake.cells.len()) {
            grow(board, seat);
        }
    }
}

fn trap(board: &mut Journal, rules: &Rules) {
    if !rules.trapped_loses || rules.is_won(board) {
        return;
    }
    let is_stuck = |seat, snake: &Snake| {
        Direction::ALL.iter().all(|&way| {
            board.passage(snake.head(), way).is_none_or(|cell| blocks(board, rules, seat, cell, 1))
        })
    };
    kill(board, deaths_where(board, Cause::Trapped, is_stuck));
}

pub(super) fn set_pace(board: &mut Journal, rules: &Rules) {
    let step_us = rules.step_us(board.foods_eaten());
    if step_us != board.step_us() {
        board.push(Change::Pace { step_us });
    }
}

fn living_seats(board: &Board) -> Vec<SeatId> {
    board.snakes().map(|(seat, _)| seat).collect()
}

/// A death of this cause for each snake that `dies`.
fn deaths_where(board: &Board, cause: Cause, dies: impl Fn(SeatId, &Snake) -> bool) -> Vec<Death> {
    let dying = board.snakes().filter(|&(seat, snake)| dies(seat, snake));
    dying.map(|(seat, snake)| Death { seat, cause, cell: snake.head(), by: None }).collect()
}

pub(super) fn kill(board: &mut Journal, deaths: Vec<Death>) {
    for death in deaths {
        board.push(Change::Die(death));
    }
}
