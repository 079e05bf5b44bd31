//! Scattering short walls over a board, so that each deal has its own.

use super::SeededRng;
use rand::prelude::*;
use snake_protocol::rules::{Area, Board, Cell, Change, Ground, Journal};

/// The open cells that are left around each wall, so that there is no dead end.
const CLEARANCE: u8 = 2;
const TRIES_FOR_EACH: usize = 20;

/// Adds up to so many pairs of walls. The two of a pair swap places in a half turn of the board.
pub(super) fn scatter(board: &mut Journal, pairs: u8, rng: &mut SeededRng) {
    let far = board.grid().bounds().to;
    let turned = |cell: Cell| Cell::new(far.x - cell.x, far.y - cell.y);
    let mut placed = 0;
    for _ in 0..usize::from(pairs) * TRIES_FOR_EACH {
        let from = super::food::any_cell(board, rng);
        let (across, down) = [(1, 1), (3, 0), (0, 3), (5, 0), (0, 2)][usize::from(rng.random_range(0..5_u8))];
        let area = Area { from, to: Cell::new(from.x + across, from.y + down) };
        if placed == pairs || !has_clearance(board, area) {
            continue;
        }
        let twin = Area { from: turned(area.to), to: turned(area.from) };
        let is_apart =
            surroundings(area).is_some_and(|near| near.cells().all(|cell| twin.cells().all(|it| it != cell)));
        if is_apart && has_clearance(board, twin) {
            board.push(Change::Fill { area, ground: Ground::Wall });
            board.push(Change::Fill { area: twin, ground: Ground::Wall });
            placed += 1;
        }
    }
}

fn has_clearance(board: &Board, area: Area) -> bool {
    let far = board.grid().bounds().to;
    surroundings(area).is_some_and(|near| {
        near.to.x <= far.x && near.to.y <= far.y && near.cells().all(|it| board.is_open(it))
    })
}

fn surroundings(Area { from, to }: Area) -> Option<Area> {
    let from = Cell::new(from.x.checked_sub(CLEARANCE)?, from.y.checked_sub(CLEARANCE)?);
    Some(Area { from, to: Cell::new(to.x + CLEARANCE, to.y + CLEARANCE) })
}
