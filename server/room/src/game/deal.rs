//! Dealing a board: snakes on their starts, and the first food.

use super::{FoodSupply, Mode, SeededRng, battlesnake, par, terrain};
use rand::prelude::*;
use snake_protocol::rules::{Board, Change, Format, Ground, Journal, Rules, SeatId, Start};

/// Puzzles dealt in search of one with a known par. If none has one, the last is played without.
const PUZZLE_DEALS: usize = 16;

/// The board at tick 0, and its par if it has one.
pub(super) fn deal(
    mode: &Mode,
    players: &[(SeatId, Option<u8>)],
    supply: &mut FoodSupply,
    rng: &mut SeededRng,
) -> (Board, Option<u16>) {
    let rules = &mode.rules;
    let mut seated = mode.empty.board.clone();
    seat_players(&mut Journal::new(&mut seated), mode, players, rng);
    let puzzler = players.first().filter(|_| players.len() == 1 && par::applies(rules));
    let mut deals = 0;
    loop {
        let mut board = seated.clone();
        lay_food(&mut Journal::new(&mut board), rules, supply, rng);
        deals += 1;
        let route = puzzler.and_then(|&(seat, _)| par::route(&board, rules, seat));
        if puzzler.is_none() || route.is_some() || deals == PUZZLE_DEALS {
            return (board, route.map(|route| route.len() as u16));
        }
    }
}

fn seat_players(board: &mut Journal, mode: &Mode, players: &[(SeatId, Option<u8>)], rng: &mut SeededRng) {
    let Mode { rules, empty, .. } = mode;
    let is_stacked = rules.start == Start::Battlesnake;
    let fixed_spots = if is_stacked && empty.drawn.is_empty() {
        battlesnake::spots(board, rules, players.len(), rng)
    } else {
        None
    };
    let mut spots = fixed_spots.unwrap_or_else(|| empty.spots(rules, players.len()));

    // Starts from left to right meet players by team, so that teams face each other.
    tiny_sort::stable::sort_by_key(&mut spots, |spot| spot.cells[0]);
    if rng.random() {
        spots.reverse();
    }
    let mut players = players.to_vec();
    players.shuffle(rng);
    tiny_sort::stable::sort_by_key(&mut players, |&(_, team)| team);

    for ((seat, _), mut spot) in players.into_iter().zip(spots) {
        if is_stacked {
            spot.cells.truncate(1);
        }
        let length = rules.target_length();
        board.push(Change::Spawn { seat, cells: spot.cells, heading: spot.heading, length });
        if rules.health > 0 {
            board.push(Change::Health { seat, health: rules.health });
        }
    }
    let has_walls = board.open_cells() < board.grid().area();
    if has_walls && rules.format != Format::Respawn && board.snakes().next().is_some() {
        let unreachable = terrain::cut_off(board, board.snakes().map(|(_, snake)| snake.head()));
        terrain::fill(board, &unreachable, Ground::Wall);
    }
}

fn lay_food(board: &mut Journal, rules: &Rules, supply: &mut FoodSupply, rng: &mut SeededRng) {
    if rules.start == Start::Battlesnake && rules.food > 0 {
        battlesnake::lay_food(board, rules, rng);
    }
    while board.items().len() < rules.food.into() && supply.add_food(board, rules, rng) {}
}
