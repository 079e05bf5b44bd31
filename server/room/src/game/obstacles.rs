//! Scattering short walls over a board, so that each deal has its own.

use super::SeededRng;
use rand::prelude::*;
use snake_protocol::rules::{Area, Board, Cell, Change, Ground, Journal};

/// The open cells that are left around each wall, so that there is no dead end.
const CLEARANCE: u8 = 2;
const TRIES_FOR_EACH: usize = 20;

/// Adds up to so many pairs of walls. The two of a pair swap places in a half turn of the board.
/// They keep their distance from the cells of `starts`.
pub(super) fn scatter(board: &mut Journal, pairs: u8, starts: &[Cell], rng: &mut SeededRng) {
    let far = board.grid().bounds().to;
    let turned = |cell: Cell| Cell::new(far.x - cell.x, far.y - cell.y);
    let mut placed = 0;
    for _ in 0..usize::from(pairs) * TRIES_FOR_EACH {
        let from = super::food::any_cell(board, rng);
        let (across, down) = [(1, 1), (3, 0), (0, 3), (5, 0), (0, 2)][usize::from(rng.random_range(0..5_u8))];
        let area = Area { from, to: Cell::new(from.x + across, from.y + down) };
        if placed == pairs || !has_clearance(board, area, starts) {
            continue;
        }
        let twin = Area { from: turned(area.to), to: turned(area.from) };
        let is_apart =
            surroundings(area).is_some_and(|near| near.cells().all(|cell| twin.cells().all(|it| it != cell)));
        if is_apart && has_clearance(board, twin, starts) {
            board.push(Change::Fill { area, ground: Ground::Wall });
            board.push(Change::Fill { area: twin, ground: Ground::Wall });
            placed += 1;
        }
    }
}

fn has_clearance(board: &Board, area: Area, starts: &[Cell]) -> bool {
    let far = board.grid().bounds().to;
    surroundings(area).is_some_and(|near| {
        near.to.x <= far.x
            && near.to.y <= far.y
            && near.cells().all(|it| board.is_open(it) && !starts.contains(&it))
    })
}

fn surroundings(Area { from, to }: Area) -> Option<Area> {
    let from = Cell::new(from.x.checked_sub(CLEARANCE)?, from.y.checked_sub(CLEARANCE)?);
    Some(Area { from, to: Cell::new(to.x + CLEARANCE, to.y + CLEARANCE) })
}

#[cfg(test)]
mod tests {
    use crate::game::{Game, Mode};
    use snake_protocol::rules::{Cell, Map, Rules, SeatId};

    #[test]
    fn a_snake_starts_among_obstacles_where_the_map_or_the_rules_put_it() {
        let mut rows = vec![".".repeat(20); 20];
        rows[6].replace_range(6..7, ">");
        let map = Map::parse(&rows.join("\n")).unwrap();
        for (more, map) in [("", Some(&map)), ("start_cell = [6, 6]", None)] {
            let rules = Rules::parse(&format!("obstacles = 50\n{more}"), |_| None).unwrap();
            let mode = Mode::new("test", rules, map).unwrap();
            for seed in 0..20 {
                let game = Game::deal(&mode, &[(SeatId(0), None)], seed);
                let board = game.board();
                assert_eq!(board.snake(SeatId(0)).unwrap().head(), Cell::new(6, 6));
                assert!(board.is_open(Cell::new(7, 6)) && board.open_cells() < board.grid().area());
            }
        }
    }
}
