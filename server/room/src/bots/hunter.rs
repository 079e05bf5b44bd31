//! How a bot attacks: whom it goes after, where it makes for, and when it boosts.

use super::survey::View;
use snake_protocol::rules::{Cell, Snake};

/// How far along the prey's road it aims.
const ROAD: usize = 3;
/// It still turns aside for food this near, or the prey would soon be the longer.
const SNACK: u16 = 2;
const BOOST_RANGE: u16 = 8;

/// The rival to go after: the nearest within `range` whose head this snake would beat.
pub(super) fn prey<'a>(view: View<'a>, range: u16) -> Option<&'a Snake> {
    let apart = |rival: &Snake| view.board.grid().distance(rival.head(), view.snake.head());
    let is_weaker =
        |rival: &Snake| view.rules.wins_head_on(view.snake, rival) && !rival.is_ghost(view.board.tick());
    let weaker = view.rivals().map(|(_, rival)| rival).filter(|rival| is_weaker(rival));
    weaker.min_by_key(|rival| apart(rival)).filter(|prey| apart(prey) <= range)
}

/// The cell to make for: one that the prey is likely to take next, food on the way, or a point on the prey's road.
pub(super) fn aim(view: View, prey: &Snake) -> Cell {
    let (board, grid, head) = (view.board, view.board.grid(), view.snake.head());
    let nearest_food =
        |from: Cell| board.items().keys().copied().min_by_key(|&food| grid.distance(from, food));
    let exits =
        [0, 1, 3].into_iter().filter_map(|turn| board.passage(prey.head(), prey.heading.turned(turn)));
    let within_reach = exits.filter(|&cell| board.segments(cell) == 0 && grid.distance(head, cell) == 1);
    let strike =
        within_reach.min_by_key(|&cell| nearest_food(prey.head()).map(|food| grid.distance(cell, food)));
    if let Some(cell) =
        strike.or_else(|| nearest_food(head).filter(|&food| grid.distance(head, food) <= SNACK))
    {
        return cell;
    }
    let speed = if view.snake.is_boosting { 2 } else { 1 };
    let road = grid.ray(prey.head(), prey.heading).take(ROAD).take_while(|&cell| board.is_open(cell));
    let mut point = prey.head();
    for (steps, cell) in (1..).zip(road) {
        point = cell;
        if grid.distance(head, cell) <= steps * speed {
            break;
        }
    }
    point
}

/// Whether to boost after the prey. It must be near, and stay the shorter when the boost has been paid for.
pub(super) fn is_worth_boosting(view: View, prey: &Snake) -> bool {
    let apart = view.board.grid().distance(view.snake.head(), prey.head());
    view.rules.can_boost(view.snake) && view.snake.length() > prey.length() + 1 && apart <= BOOST_RANGE
}
