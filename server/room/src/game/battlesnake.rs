//! Battlesnake's opening: its start spots and first food, with the official engine's odds.

use super::starts::Spot;
use super::{SeededRng, food};
use rand::prelude::*;
use snake_protocol::rules::{Board, Cell, Change, Item, Journal, Rules};

/// The side of the board, if it is a bare square large enough for the fixed spots.
fn square_side(board: &Board) -> Option<u8> {
    let grid = board.grid();
    (grid.width == grid.height && grid.width >= 7 && board.open_cells() == grid.area()).then_some(grid.width)
}

/// Battlesnake counts rows from the bottom.
fn from_below(board: &Board, (x, y): (u8, u8)) -> Cell {
    Cell::new(x, board.grid().height - 1 - y)
}

fn centre(board: &Board) -> Cell {
    from_below(board, ((board.grid().width - 1) / 2, (board.grid().height - 1) / 2))
}

/// Where the snakes start, each stacked on one cell, or `None` if the board has too few such cells.
pub(super) fn spots(board: &Board, rules: &Rules, players: usize, rng: &mut SeededRng) -> Option<Vec<Spot>> {
    let places: Vec<(u8, u8)> = match square_side(board) {
        Some(side) if players <= 8 => {
            let (middle, far) = ((side - 1) / 2, side - 2);
            let mut groups = [
                [(1, 1), (1, far), (far, 1), (far, far)],
                [(1, middle), (middle, 1), (middle, far), (far, middle)],
            ];
            for group in &mut groups {
                group.shuffle(rng);
            }
            groups.shuffle(rng);
            groups.concat()
        }
        Some(side @ 11..) if players <= 16 => {
            let (near, far) = (side / 2 / 3, side / 2 - side / 2 / 3);
            let mirrored = |at: u8, mirror: bool| if mirror { side - 1 - at } else { at };
            let mut quadrants = [(false, false), (true, false), (false, true), (true, true)].map(|flip| {
                let mut spots = [(near, near), (far, near), (near, far), (far, far)];
                spots.shuffle(rng);
                spots.map(|(x, y)| (mirrored(x, flip.0), mirrored(y, flip.1)))
            });
            quadrants.rotate_left(rng.random_range(0..4));
            (0..16).map(|turn| quadrants[turn % 4][turn / 4]).collect()
        }
        _ => {
            let even = board.grid().bounds().cells().map(<(u8, u8)>::from).filter(|(x, y)| x % 2 == y % 2);
            let is_usable = |cell: Cell| board.is_open(cell) && cell != centre(board);
            let mut places: Vec<_> = even.filter(|&place| is_usable(from_below(board, place))).collect();
            places.shuffle(rng);
            places
        }
    };
    let stack = |&place| Spot { cells: vec![from_below(board, place)], heading: rules.start_heading };
    Some(places.get(..players)?.iter().map(stack).collect())
}

/// Lays a food diagonally beside each snake, away from the centre, and one in the centre.
pub(super) fn lay_food(board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
    let heads: Vec<Cell> = board.snakes().map(|(_, snake)| snake.head()).collect();
    let Some(side) = square_side(board) else {
        for _ in heads {
            food::place(board, rules, Item::Food, None, rng);
        }
        return;
    };
    let centre = centre(board);
    let is_crowded = heads.len() > 4 && side < 11;
    for head in heads.into_iter().filter(|_| !is_crowded) {
        let lies_beyond = |food: u8, head: u8, centre: u8| head != centre && (food < head) == (head < centre);
        let diagonals = [(-1, -1), (-1, 1), (1, -1), (1, 1)].into_iter().filter_map(|(dx, dy)| {
            Some(Cell::new(head.x.checked_add_signed(dx)?, head.y.checked_add_signed(dy)?))
        });
        let allowed = diagonals.filter(|&cell| {
            let is_corner = [cell.x, cell.y].iter().all(|&at| at == 0 || at == side - 1);
            cell.x.max(cell.y) < side
                && board.is_free(cell)
                && cell != centre
                && !is_corner
                && (lies_beyond(cell.x, head.x, centre.x) || lies_beyond(cell.y, head.y, centre.y))
        });
        if let Some(cell) = allowed.choose(rng) {
            board.push(Change::Put { cell, item: Item::Food, until: None });
        }
    }
    if board.is_free(centre) {
        board.push(Change::Put { cell: centre, item: Item::Food, until: None });
    }
}
