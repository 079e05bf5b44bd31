//! The normal, hard and cautious bots. Each weighs the same few things about every move, by its temper.

use super::survey::{Survey, View};
use crate::game::SeededRng;
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Cell, Direction, Ground, Growth, HeadOn, Item, Snake};

/// Cells searched for food. Beyond them a bot goes as the crow flies.
const FOOD_BUDGET: usize = 900;
/// Cells shared out between a bot and its nearest rival.
const DUEL_BUDGET: usize = 300;
/// A rival further away than this is no threat and no target.
const DUEL_RANGE: u16 = 10;
/// The most room that a snake of any length asks for.
const MOST_ROOM: usize = 300;
/// Steps for which a path is followed before looking for a better one.
const PATIENCE: usize = 6;

// What a move is worth, from the gravest matter to the slightest.
const CERTAIN_DEATH: i32 = -100_000;
const NO_ROOM: i32 = -6000;
const ONCOMING: i32 = -500;
const ON_CLOSING_FLOOR: i32 = -500;
const ON_HAZARD: i32 = -150;
const ON_PATH: i32 = 60;
const STRAIGHT_ON: i32 = 12;
/// Chance adds up to this much, so that a bot with nothing to do turns now and then.
const WHIM: i32 = 16;

/// What a bot cares about.
pub(super) struct Temper {
    /// Whether it goes for food when it is not starving.
    is_hungry: bool,
    /// The room that it wants, in halves of its length.
    room: usize,
    /// The worth of a cell that a rival can turn onto and not lose.
    head_on: i32,
    /// The worth of shutting a rival in, and the cost of being shut in. With 0 it does not look.
    duel: i32,
}

impl Temper {
    pub(super) const NORMAL: Self = Self { is_hungry: true, room: 2, head_on: 0, duel: 0 };
    pub(super) const HARD: Self = Self { is_hungry: true, room: 4, head_on: -1500, duel: 1200 };
    pub(super) const CAUTIOUS: Self = Self { is_hungry: false, room: 4, head_on: -1500, duel: 0 };
}

/// A bot's memory: where it is going.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Planner {
    #[serde(skip)]
    survey: Survey,
    /// The cells still to cross, the goal first.
    path: Vec<Cell>,
    /// Steps until it plans again.
    patience: usize,
}

impl Planner {
    pub(super) fn steer(&mut self, view: View, temper: &Temper, rng: &mut SeededRng) -> Direction {
        let View { board, snake, .. } = view;
        self.survey.look(view);
        let wish = self.next_on_path(view, temper);
        let rival = (temper.duel > 0).then(|| nearest_rival(view)).flatten();
        // In an order relative to the snake, so that ties favour no side of the board.
        let ways = (0..4)
            .map(|quarters| snake.heading.turned(quarters))
            .filter(|&way| !snake.would_reverse(view.rules, way));
        let best = ways.max_by_key(|&way| {
            let Some(cell) = board.passage(snake.head(), way) else { return 2 * CERTAIN_DEATH };
            self.safety(view, temper, cell)
                + rival.map_or(0, |rival| self.advantage(view, temper, cell, rival))
                + if Some(cell) == wish { ON_PATH } else { 0 }
                + if way == snake.heading { STRAIGHT_ON } else { 0 }
                + rng.random_range(0..WHIM)
        });
        best.unwrap_or(snake.heading)
    }

    /// The next cell on the way off harmful ground, or else to food.
    fn next_on_path(&mut self, view: View, temper: &Temper) -> Option<Cell> {
        let View { board, rules, snake, .. } = view;
        let (grid, head) = (board.grid(), snake.head());
        let is_starving = rules.health > 0 && snake.health < rules.health / 2;
        let wants_food = (temper.is_hungry || is_starving) && !board.items().is_empty();
        let must_flee = view.is_harmful(head);
        if !wants_food && !must_flee {
            return None;
        }
        let is_food = |cell: Cell| board.items().get(&cell).is_some_and(|lying| lying.item != Item::Scissors);
        let is_stale = self.path.first().is_some_and(|&goal| !is_food(goal))
            || self.path.last().is_some_and(|&next| {
                grid.direction(head, next).is_none() || !self.survey.is_clear(board, next, 1)
            });
        if must_flee || is_stale || self.patience == 0 {
            let is_lost = |cell: Cell, steps: u16| {
                let mut others = board.snakes().filter(|&(seat, _)| seat != view.seat);
                temper.duel > 0 && others.any(|(_, other)| grid.distance(other.head(), cell) < steps / 2)
            };
            let is_goal = |cell: Cell, steps: u16| {
                if must_flee {
                    !view.is_harmful(cell) || (is_food(cell) && board.ground(cell) == Ground::Floor)
                } else {
                    is_food(cell) && !is_lost(cell, steps)
                }
            };
            self.survey.find(view, FOOD_BUDGET, is_goal, &mut self.path);
            // A search that found nothing was the most expensive kind, and is not repeated at once.
            self.patience = self.path.len().checked_sub(1).map_or(PATIENCE, |left| left.min(PATIENCE));
        } else {
            self.patience -= 1;
        }
        self.path.pop().or_else(|| {
            let food = board.items().keys().min_by_key(|&&food| grid.distance(head, food))?;
            let exits = Direction::ALL.into_iter().filter_map(|way| board.passage(head, way));
            exits.filter(|&cell| board.segments(cell) == 0).min_by_key(|&cell| grid.distance(cell, *food))
        })
    }

    /// What stepping on a cell risks, now and later. Never above 0.
    fn safety(&mut self, view: View, temper: &Temper, cell: Cell) -> i32 {
        let View { board, rules, seat, snake, allies } = view;
        if !self.survey.is_clear(board, cell, 1) && !snake.is_ghost(board.tick().after(1)) {
            return CERTAIN_DEATH;
        }
        let wanted = room_wanted(view, snake, temper);
        let missing = wanted - self.survey.room(view, cell, wanted);
        let mut worth = NO_ROOM * missing as i32 / wanted as i32;

        if board.ground(cell) == Ground::Closing {
            worth += ON_CLOSING_FLOOR;
        } else if view.is_harmful(cell) && !board.items().contains_key(&cell) {
            worth += if snake.health - 1 <= rules.hazard_damage { CERTAIN_DEATH / 2 } else { ON_HAZARD };
        }
        for (other_seat, other) in board.snakes().filter(|&(other, _)| other != seat) {
            let is_near = board.grid().distance(other.head(), cell) == 1 || !board.grid().portals.is_empty();
            let Some(way) = is_near.then(|| board.grid().direction(other.head(), cell)).flatten() else {
                continue;
            };
            let is_ally = allies.contains(&other_seat);
            if is_ally || rules.head_on != HeadOn::Longer || other.length() >= snake.length() {
                // Any bot gives way to a snake that it can see coming.
                worth += temper.head_on + if way == other.heading || is_ally { ONCOMING } else { 0 };
            }
        }
        worth
    }

    /// What a cell gains in the struggle for space with a rival.
    fn advantage(&mut self, view: View, temper: &Temper, cell: Cell, rival: &Snake) -> i32 {
        if !self.survey.is_clear(view.board, cell, 1) {
            return 0;
        }
        let [own, theirs] = self.survey.shares(view, cell, rival, DUEL_BUDGET * foresight(view));
        let squeeze = |snake: &Snake, share: usize| {
            let wanted = room_wanted(view, snake, temper).min(DUEL_BUDGET / 4);
            temper.duel * wanted.saturating_sub(share) as i32 / wanted as i32
        };
        squeeze(rival, theirs) - 2 * squeeze(view.snake, own) + (own as i32 - theirs as i32) / 2
    }
}

/// Where no tail ever leaves, space is all that counts, and it is worth looking further for.
fn foresight(view: View) -> usize {
    if view.rules.growth != Growth::Food && view.board.snakes().count() <= 8 { 3 } else { 1 }
}

fn room_wanted(view: View, snake: &Snake, temper: &Temper) -> usize {
    let length = if view.rules.growth == Growth::Food { snake.length() } else { MOST_ROOM / 2 };
    (length * temper.room / 2 + 4).min(MOST_ROOM)
}

fn nearest_rival<'a>(view: View<'a>) -> Option<&'a Snake> {
    let apart = |other: &Snake| view.board.grid().distance(other.head(), view.snake.head());
    let rivals = view.board.snakes().filter(|(seat, _)| *seat != view.seat && !view.allies.contains(seat));
    rivals
        .map(|(_, rival)| rival)
        .min_by_key(|rival| apart(rival))
        .filter(|rival| apart(rival) <= DUEL_RANGE * foresight(view) as u16)
}
