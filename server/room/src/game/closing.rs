//! The board closing in: rings of wall that come with warning, or hazards from one side at a time.

use super::{SeededRng, terrain};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{
    Area, Board, Cause, Cell, Change, Closing, Death, Direction, Ground, Journal, Rules, Tick,
};

const WARNING_SECONDS: usize = 3;

/// How far the board has closed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Closer {
    due: Tick,
    /// The cells that are marked to become wall when `due` comes.
    warned: Option<Vec<Cell>>,
    /// The part without hazards, while there is one.
    safe: Option<Area>,
}

impl Closer {
    pub(super) fn new(board: &Board, rules: &Rules) -> Self {
        Self { due: Tick(rules.close_after.into()), warned: None, safe: Some(board.grid().bounds()) }
    }

    pub(super) fn advance(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
        let now = board.tick();
        let every = u32::from(rules.close_every);
        match rules.closing {
            Closing::Walls => {
                if let Some(cells) = self.warned.take_if(|_| now >= self.due) {
                    close(board, &cells);
                    self.due = now.after(every);
                }
                let warning = (WARNING_SECONDS * rules.steps_per_second(board)) as u32;
                if self.warned.is_none() && now.after(warning) >= self.due {
                    let cells = outermost_ring(board);
                    terrain::fill(board, &cells, Ground::Closing);
                    self.warned = Some(cells);
                }
            }
            Closing::Hazards if now >= self.due => {
                self.safe = self.safe.and_then(|safe| shrink(board, safe, rng));
                self.due = now.after(every);
            }
            _ => {}
        }
    }
}

/// The open cells that are nearest to the edge, row by row.
fn outermost_ring(board: &Board) -> Vec<Cell> {
    let bounds = board.grid().bounds();
    let depth = |cell: Cell| cell.x.min(cell.y).min(bounds.to.x - cell.x).min(bounds.to.y - cell.y);
    let open = || bounds.cells().filter(|&cell| board.is_open(cell));
    let least = open().map(depth).min();
    open().filter(|&cell| Some(depth(cell)) == least).collect()
}

/// Walls up some cells, and then whatever no snake can reach any more.
fn close(board: &mut Journal, cells: &[Cell]) {
    terrain::fill(board, cells, Ground::Wall);
    let heads: Vec<_> = board.snakes().map(|(seat, snake)| (seat, snake.head())).collect();
    for (seat, cell) in heads {
        if !board.is_open(cell) {
            board.push(Change::Die(Death { seat, cause: Cause::Closed, cell, by: None }));
        }
    }
    if board.snakes().next().is_some() {
        let unreachable = terrain::cut_off(board, board.snakes().map(|(_, snake)| snake.head()));
        terrain::fill(board, &unreachable, Ground::Wall);
    }

    let buried = board.items().keys().filter(|&&cell| !board.is_open(cell));
    let mut changes: Vec<Change> = buried.map(|&cell| Change::Clear { cell }).collect();
    // A tail under the wall is cut off there. The snake keeps its length, and grows back to it.
    for (seat, snake) in board.snakes() {
        if let Some(kept) = snake.cells.iter().position(|&cell| !board.is_open(cell)) {
            changes.extend([Some(kept as u16), snake.target].map(|length| Change::Resize { seat, length }));
        }
    }
    for change in changes {
        board.push(change);
    }
}

/// Moves one side of the safe zone in by a cell, and returns what is left of it.
fn shrink(board: &mut Journal, safe: Area, rng: &mut SeededRng) -> Option<Area> {
    let mut lost = safe;
    let mut left = safe;
    match Direction::ALL[rng.random_range(0..4)] {
        Direction::Up => {
            lost.to.y = safe.from.y;
            left.from.y += 1;
        }
        Direction::Down => {
            lost.from.y = safe.to.y;
            left.to.y = safe.to.y.saturating_sub(1);
        }
        Direction::Left => {
            lost.to.x = safe.from.x;
            left.from.x += 1;
        }
        Direction::Right => {
            lost.from.x = safe.to.x;
            left.to.x = safe.to.x.saturating_sub(1);
        }
    }
    board.push(Change::Hazard { area: lost, layers: 1 });
    (lost != safe).then_some(left)
}
