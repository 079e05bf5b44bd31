//! Putting food and items on the board, and taking away those that fade.

use super::SeededRng;
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, Cell, Change, Ground, Item, Journal, Rules, Start, Tick};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::RangeInclusive;

/// Blind guesses at a free cell, before all of them are listed.
const GUESSES: usize = 16;
const ITEM_SECONDS: u32 = 10;
const REMAINS_SECONDS: u32 = 15;
/// The most food that one dead snake leaves, which bounds the size of a diff.
const MOST_REMAINS: usize = 40;
const SECONDS_BETWEEN_ITEMS: RangeInclusive<u32> = 6..=12;
/// A board gets items more often for each time that it has this much food.
const FOODS_PER_ITEM: u32 = 6;

/// The supply of things to eat.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct FoodSupply {
    /// Whether the board had all its food when last counted, and has lost nothing since.
    is_stocked: bool,
    next_item: Option<Tick>,
    fading: BinaryHeap<Reverse<Fading>>,
    #[serde(default)]
    series: Option<Series>,
}

/// Foods that are the same in every game of one seed, whatever the players do.
///
/// Each has a generator of its own, so a food that finds its cell taken goes elsewhere without moving any later one.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Series {
    seed: u64,
    dealt: u32,
}

/// An item that will fade. They are ordered by when.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Fading {
    until: Tick,
    cell: Cell,
}

impl FoodSupply {
    pub(super) fn new(rules: &Rules, seed: u64) -> Self {
        let series = (rules.daily || rules.seed > 0).then_some(Series { seed, dealt: 0 });
        Self { series, ..Self::default() }
    }

    /// Puts down one lasting food, and says whether there was a cell for it.
    pub(super) fn add_food(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) -> bool {
        let Some(series) = &mut self.series else {
            return place(board, rules, Item::Food, None, rng).is_some();
        };
        let mut own_rng = SeededRng::seed_from_u64(series.seed ^ (u64::from(series.dealt) + 1) << 32);
        let is_placed = place(board, rules, Item::Food, None, &mut own_rng).is_some();
        series.dealt += u32::from(is_placed);
        is_placed
    }

    /// Ends a step: clears what has faded, replaces what was eaten, and now and then adds an item.
    pub(super) fn tend(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
        self.fade(board);
        self.restock(board, rules, rng);
        if rules.items {
            self.offer_item(board, rules, rng);
        }
    }

    /// Turns part of a dead snake into food that fades, spread evenly along its body.
    pub(super) fn strew(&mut self, board: &mut Journal, rules: &Rules, body: &[Cell]) {
        let pieces = (body.len() * usize::from(rules.food_from_dead) / 100).min(MOST_REMAINS);
        let until = seconds_later(board, rules, REMAINS_SECONDS);
        for cell in (0..pieces).map(|piece| body[piece * body.len() / pieces]) {
            if is_eligible(board, rules, cell) {
                board.push(Change::Put { cell, item: Item::Food, until: Some(until) });
                self.fading.push(Reverse(Fading { until, cell }));
            }
        }
    }

    /// Has the food that boosting snakes have dropped in `changes` fade in its time.
    pub(super) fn adopt(&mut self, changes: &[Change]) {
        for change in changes {
            if let Change::Put { cell, until: Some(until), .. } = *change {
                self.fading.push(Reverse(Fading { until, cell }));
            }
        }
    }

    fn fade(&mut self, board: &mut Journal) {
        while let Some(&Reverse(Fading { until, cell })) = self.fading.peek()
            && until <= board.tick()
        {
            self.fading.pop();
            if board.items().get(&cell).is_some_and(|lying| lying.until == Some(until)) {
                board.push(Change::Clear { cell });
            }
        }
    }

    fn restock(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
        let takes_food = |change: &Change| matches!(change, Change::Eat { .. } | Change::Clear { .. });
        // What was eaten in a dash is not among this step's changes.
        self.is_stocked &= !rules.boost;
        let mut missing = 0;
        if rules.food_refills && (!self.is_stocked || board.changes().iter().any(takes_food)) {
            let lasting = board.items().values().filter(|lying| lying.until.is_none()).count();
            missing = usize::from(rules.food).saturating_sub(lasting);
            self.is_stocked = (0..missing).all(|_| self.add_food(board, rules, rng));
        }
        if missing == 0 && rules.food_chance > 0 && rng.random_range(0..100) < rules.food_chance {
            place(board, rules, Item::Food, None, rng);
        }
    }

    fn offer_item(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
        match self.next_item {
            Some(due) if board.tick() < due => return,
            Some(_) => {
                let until = seconds_later(board, rules, ITEM_SECONDS);
                let item = Item::KNOWN.choose_weighted(rng, |item| item.odds(rules)).ok();
                if let Some(&item) = item
                    && let Some(cell) = place(board, rules, item, Some(until), rng)
                {
                    self.fading.push(Reverse(Fading { until, cell }));
                }
            }
            None => {}
        }
        let steps = rng.random_range(SECONDS_BETWEEN_ITEMS) * rules.steps_per_second(board) as u32;
        self.next_item = Some(board.tick().after(steps / (u32::from(rules.food) / FOODS_PER_ITEM).max(1)));
    }
}

fn seconds_later(board: &Board, rules: &Rules, seconds: u32) -> Tick {
    board.tick().after(seconds * rules.steps_per_second(board) as u32)
}

/// Puts an item on a cell drawn evenly from the eligible ones, if there is any.
pub(super) fn place(
    board: &mut Journal,
    rules: &Rules,
    item: Item,
    until: Option<Tick>,
    rng: &mut SeededRng,
) -> Option<Cell> {
    // Growth that is still to come has a claim on the last cells: the board fills without another food.
    let lengths: usize = board.snakes().map(|(_, snake)| snake.length()).sum();
    if lengths + board.items().len() >= board.open_cells() {
        return None;
    }
    let is_eligible = |cell: &Cell| is_eligible(board, rules, *cell);
    let cell = (0..GUESSES).map(|_| any_cell(board, rng)).find(is_eligible).or_else(|| {
        let eligible: Vec<Cell> = board.grid().bounds().cells().filter(is_eligible).collect();
        eligible.choose(rng).copied()
    })?;
    board.push(Change::Put { cell, item, until });
    Some(cell)
}

/// A cell drawn evenly from the whole board.
pub(super) fn any_cell(board: &Board, rng: &mut SeededRng) -> Cell {
    Cell::new(rng.random_range(0..board.grid().width), rng.random_range(0..board.grid().height))
}

fn is_eligible(board: &Board, rules: &Rules, cell: Cell) -> bool {
    let is_beside = |head: Cell| head.x.abs_diff(cell.x) + head.y.abs_diff(cell.y) == 1;
    board.is_free(cell)
        && board.ground(cell) == Ground::Floor
        && !(rules.start == Start::Battlesnake && board.snakes().any(|(_, snake)| is_beside(snake.head())))
}
