//! Par: the shortest walk that collects enough food and never crosses itself.
//!
//! IDA* deepens over walks. Its estimate is the shortest tour of the remaining food on the bare board,
//! which is never too high, so the first walk found is a shortest one.

use snake_protocol::rules::{Board, Cell, Direction, Growth, Item, Rules, SeatId};
use std::collections::VecDeque;

/// The table of tours doubles with each food.
const MOST_FOODS: u16 = 10;
/// The search gives up after this many cells, so that dealing never stalls other rooms.
const MOST_NODES: u32 = 50_000;
/// Bounds the depth of the recursion.
const LONGEST_WALK: u16 = 1000;
const NEVER: u16 = u16::MAX;

/// Whether a lone player's game is a puzzle with a par.
pub(crate) fn applies(rules: &Rules) -> bool {
    rules.growth == Growth::Always
        && rules.foods_to_win > 0
        && rules.food <= MOST_FOODS
        && !(rules.food_refills || rules.items || rules.food_chance > 0 || rules.health > 0)
}

/// A shortest winning walk, last move first, unless there is none or the search gave up.
pub(crate) fn route(board: &Board, rules: &Rules, seat: SeatId) -> Option<Vec<Direction>> {
    let head = board.snake(seat)?.head();
    let foods = board.items().iter().filter(|(_, lying)| lying.item == Item::Food).map(|(&cell, _)| cell);
    let foods: Vec<Cell> = foods.take(MOST_FOODS.into()).collect();
    let needed = u32::from(rules.foods_to_win).saturating_sub(board.foods_eaten());
    let mut search = Search::new(board, foods, needed);
    let mut limit = search.estimate(head, 0);
    while limit <= LONGEST_WALK && search.nodes <= MOST_NODES {
        match search.extend(head, 0, limit) {
            Ok(()) => return Some(search.walk),
            Err(shortfall) => limit = limit.saturating_add(shortfall),
        }
    }
    None
}

struct Search<'a> {
    board: &'a Board,
    foods: Vec<Cell>,
    needed: u32,
    /// For each food, the steps to it from every cell.
    distances: Vec<Vec<u16>>,
    /// For each set of eaten foods, the fewest steps that finish from each food.
    tours: Vec<Vec<u16>>,
    visited: Vec<bool>,
    walk: Vec<Direction>,
    nodes: u32,
}

impl<'a> Search<'a> {
    fn new(board: &'a Board, foods: Vec<Cell>, needed: u32) -> Self {
        let mut search = Self {
            board,
            needed,
            distances: foods.iter().map(|&food| distances_from(board, food)).collect(),
            tours: vec![Vec::new(); 1 << foods.len()],
            visited: board.grid().bounds().cells().map(|cell| board.segments(cell) > 0).collect(),
            walk: Vec::new(),
            nodes: 0,
            foods,
        };
        for eaten in (0..search.tours.len()).rev() {
            search.tours[eaten] = search.foods.iter().map(|&food| search.estimate(food, eaten)).collect();
        }
        search
    }

    fn estimate(&self, cell: Cell, eaten: usize) -> u16 {
        if eaten.count_ones() >= self.needed {
            return 0;
        }
        let index = self.board.grid().index(cell);
        let via =
            |food: usize| self.distances[food][index].saturating_add(self.tours[eaten | 1 << food][food]);
        (0..self.foods.len()).filter(|food| eaten & 1 << food == 0).map(via).min().unwrap_or(NEVER)
    }

    /// Tries to finish within `moves`. On failure, says how many more moves could make a difference.
    fn extend(&mut self, head: Cell, eaten: usize, moves: u16) -> Result<(), u16> {
        self.nodes += 1;
        match self.estimate(head, eaten) {
            0 => return Ok(()),
            estimate if estimate > moves => return Err(estimate - moves),
            _ if self.nodes > MOST_NODES => return Err(NEVER),
            _ => {}
        }
        let mut shortfall = NEVER;
        for way in Direction::ALL {
            let Some(next) = self.board.passage(head, way) else { continue };
            let index = self.board.grid().index(next);
            if std::mem::replace(&mut self.visited[index], true) {
                continue;
            }
            let meal = self.foods.iter().position(|&food| food == next).map_or(0, |food| 1 << food);
            match self.extend(next, eaten | meal, moves - 1) {
                Ok(()) => {
                    self.walk.push(way);
                    return Ok(());
                }
                Err(more) => shortfall = shortfall.min(more),
            }
            self.visited[index] = false;
        }
        Err(shortfall)
    }
}

fn distances_from(board: &Board, source: Cell) -> Vec<u16> {
    let mut distances = vec![NEVER; board.grid().area()];
    let mut queue = VecDeque::from([(source, 0)]);
    while let Some((cell, steps)) = queue.pop_front() {
        let known = &mut distances[board.grid().index(cell)];
        if *known == NEVER {
            *known = steps;
            queue.extend(
                Direction::ALL.iter().filter_map(|&way| Some((board.passage(cell, way)?, steps + 1))),
            );
        }
    }
    distances
}
