//! The board closing in: rings of wall that come with warning, or hazards from one side at a time.

use super::{SeededRng, terrain};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{
    Area, Board, Cause, Cell, Change, Closing, Death, Direction, Ground, Journal, Rules, Tick,
};
use std::collections::VecDeque;

const WARNING_SECONDS: usize = 3;
/// Steps from one ring to the next when the walls hurry. A snake can easily outrun that.
const RUSH_STEPS: u32 = 5;

/// How far the board has closed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Closer {
    /// When the next ring that is not yet marked becomes wall, or the next hazards come.
    due: Tick,
    /// How far from the edge that ring lies.
    #[serde(default)]
    depth: u8,
    /// The rings that are marked, the outermost first.
    #[serde(default)]
    marked: VecDeque<Ring>,
    /// When the walls begin to hurry, once deaths have set such a time.
    #[serde(default)]
    deadline: Option<Tick>,
    /// The part without hazards, while there is one.
    safe: Option<Area>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Ring {
    depth: u8,
    due: Tick,
}

impl Closer {
    pub(super) fn new(board: &Board, rules: &Rules) -> Self {
        let safe = Some(board.grid().bounds());
        Self { due: Tick(rules.close_after.into()), depth: 0, marked: VecDeque::new(), deadline: None, safe }
    }

    pub(super) fn advance(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
        let now = board.tick();
        match rules.closing {
            Closing::Walls => {
                while let Some(ring) = self.marked.pop_front_if(|ring| ring.due <= now) {
                    close(board, &open_cells_at(board, ring.depth));
                }
                while self.depth < rings(board) && now.after(warning(board, rules)) >= self.due {
                    self.mark_next_ring(board, rules);
                }
            }
            Closing::Hazards if now >= self.due => {
                self.safe = self.safe.and_then(|safe| shrink(board, safe, rng));
                self.due = now.after(rules.close_every.into());
            }
            _ => {}
        }
    }

    /// After a death, times the walls to hurry within `close_per_rival` steps for each rival that a snake has left.
    pub(super) fn hurry(&mut self, board: &Board, rules: &Rules) {
        if rules.closing != Closing::Walls || rules.close_per_rival == 0 {
            return;
        }
        let rivals = board.snakes().count().saturating_sub(1) as u32;
        let deadline = board.tick().after(rivals * u32::from(rules.close_per_rival));
        self.deadline = Some(self.deadline.map_or(deadline, |earlier| earlier.min(deadline)));
        let after_marked = self.marked.back().map_or(Tick(0), |ring| ring.due.after(RUSH_STEPS));
        self.keep_deadline(after_marked.max(board.tick().after(warning(board, rules) + 1)));
    }

    fn mark_next_ring(&mut self, board: &mut Journal, rules: &Rules) {
        let ring = Ring { depth: self.depth, due: self.due };
        self.depth += 1;
        let cells = open_cells_at(board, ring.depth);
        // A ring that is all wall already takes no time.
        if !cells.is_empty() {
            terrain::fill(board, &cells, Ground::Closing);
            self.marked.push_back(ring);
            self.due = ring.due.after(rules.close_every.into());
            self.keep_deadline(ring.due.after(RUSH_STEPS));
        }
    }

    /// Brings the next ring forward to the deadline, but not to before `earliest`.
    fn keep_deadline(&mut self, earliest: Tick) {
        if let Some(deadline) = self.deadline {
            self.due = self.due.min(deadline.max(earliest));
        }
    }
}

fn warning(board: &Board, rules: &Rules) -> u32 {
    (WARNING_SECONDS * rules.steps_per_second(board)) as u32
}

fn rings(board: &Board) -> u8 {
    board.grid().width.min(board.grid().height).div_ceil(2)
}

/// The open cells that lie so far from the edge, row by row.
fn open_cells_at(board: &Board, depth: u8) -> Vec<Cell> {
    let bounds = board.grid().bounds();
    let depth_of = |cell: Cell| cell.x.min(cell.y).min(bounds.to.x - cell.x).min(bounds.to.y - cell.y);
    bounds.cells().filter(|&cell| depth_of(cell) == depth && board.is_open(cell)).collect()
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
