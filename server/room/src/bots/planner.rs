//! The normal, hard and cautious bots. Each weighs the same few things about every move, by its temper.

use super::hunter;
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
const ON_PREY: i32 = 200;
const ON_HAZARD: i32 = -150;
/// A hunter without prey must outgrow someone first, so its way to food counts for more than another bot's.
const ON_HUNTERS_PATH: i32 = 140;
const ON_PATH: i32 = 60;
const STRAIGHT_ON: i32 = 12;
/// Chance adds up to this much, so that a bot with nothing to do turns now and then.
const WHIM: i32 = 16;

/// The odds, in each step, that a hunter overlooks a rival who could turn into it. Two snakes that never do cannot
/// catch each other in the open, and nor could a person catch them.
const BOLDNESS: f64 = 0.4;
/// How far a normal bot goes after prey, which it does only where kills score.
const POUNCE_RANGE: u16 = 5;
/// A normal bot spares a snake until it has grown by this much. Otherwise whoever has just come back dies again.
const GROWN: usize = 5;
/// A hunter that is the shorter gives this much less weight to space, so that it goes on eating in order to catch up.
const HUNGER: i32 = 12;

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
    /// Whether it goes after any shorter rival, and boosts.
    hunts: bool,
}

impl Temper {
    pub(super) const NORMAL: Self = Self { is_hungry: true, room: 2, head_on: 0, duel: 0, hunts: false };
    pub(super) const HARD: Self = Self { is_hungry: true, room: 4, head_on: -1500, duel: 1200, hunts: true };
    pub(super) const CAUTIOUS: Self =
        Self { is_hungry: false, room: 4, head_on: -1500, duel: 0, hunts: false };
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
    #[serde(default)]
    wants_boost: bool,
}

impl Planner {
    pub(super) fn wants_boost(&self) -> bool {
        self.wants_boost
    }

    /// The best way to go. `stalk` is the way to a rival that circles, if there is one.
    pub(super) fn steer(
        &mut self,
        view: View,
        temper: &Temper,
        stalk: Option<Direction>,
        rng: &mut SeededRng,
    ) -> Direction {
        let View { board, snake, .. } = view;
        self.survey.look(view);
        let is_hunter = temper.hunts && is_hunting_ground(view);
        let prey = if is_hunter {
            hunter::prey(view, u16::MAX)
        } else if temper.is_hungry && view.rules.kill_points > 0 && is_hunting_ground(view) {
            hunter::prey(view, POUNCE_RANGE).filter(|prey| has_grown(view, prey))
        } else {
            None
        };
        self.wants_boost = is_hunter && prey.is_some_and(|prey| hunter::is_worth_boosting(view, prey));
        let (wish, urge) = match (stalk, prey) {
            (Some(way), _) => (board.passage(snake.head(), way), ON_PREY),
            (None, Some(prey)) => (toward(view, hunter::aim(view, prey)), ON_PREY),
            (None, None) if is_hunter => (self.next_on_path(view, temper), ON_HUNTERS_PATH),
            (None, None) => (self.next_on_path(view, temper), ON_PATH),
        };
        let is_bold = is_hunter && rng.random_bool(BOLDNESS);
        let hunger = if is_hunter && prey.is_none() { HUNGER } else { 1 };
        let rival = (temper.duel > 0).then(|| nearest_rival(view)).flatten();
        // In an order relative to the snake, so that ties favour no side of the board.
        let ways = (0..4)
            .map(|quarters| snake.heading.turned(quarters))
            .filter(|&way| !snake.would_reverse(view.rules, way));
        let best = ways.max_by_key(|&way| {
            let Some(cell) = board.passage(snake.head(), way) else { return 2 * CERTAIN_DEATH };
            self.safety(view, temper, cell, is_bold)
                + rival.map_or(0, |rival| self.advantage(view, temper, cell, rival) / hunger)
                + if Some(cell) == wish { urge } else { 0 }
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
    fn safety(&mut self, view: View, temper: &Temper, cell: Cell, is_bold: bool) -> i32 {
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
                if way == other.heading || is_ally {
                    // Any bot gives way to a snake that it can see coming.
                    worth += temper.head_on + ONCOMING;
                } else if !is_bold {
                    worth += temper.head_on;
                }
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

/// Whether attacking can pay just now. It cannot where all are equally long, and hunger or closing floor comes first.
fn is_hunting_ground(view: View) -> bool {
    let View { rules, snake, .. } = view;
    view.is_fight() && rules.growth == Growth::Food && rules.health == 0 && !view.is_harmful(snake.head())
}

fn has_grown(view: View, snake: &Snake) -> bool {
    snake.length() >= usize::from(view.rules.start_length) + GROWN
}

/// The free cell beside the head that is nearest to a goal. Among equals it closes the larger gap, which keeps
/// a chased snake from slipping past.
fn toward(view: View, goal: Cell) -> Option<Cell> {
    let board = view.board;
    let exits = Direction::ALL.into_iter().filter_map(|way| board.passage(view.snake.head(), way));
    let gaps = |cell: Cell| {
        (board.grid().distance(cell, goal), cell.x.abs_diff(goal.x).max(cell.y.abs_diff(goal.y)))
    };
    exits.filter(|&cell| board.segments(cell) == 0).min_by_key(|&cell| gaps(cell))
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
    view.rivals()
        .map(|(_, rival)| rival)
        .min_by_key(|rival| apart(rival))
        .filter(|rival| apart(rival) <= DUEL_RANGE * foresight(view) as u16)
}
