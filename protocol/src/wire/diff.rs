//! A board on the wire: one snapshot, then one diff a tick.

use crate::rules::{BadChange, Board, Change, Death, Grid, Tick};
use serde::{Deserialize, Serialize};

/// The changes of one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diff {
    /// The tick's number modulo 256, which is enough to notice a gap.
    pub number: u8,
    /// To be applied in order.
    pub changes: Vec<Change>,
}

impl Diff {
    /// The diff that leads to `tick`.
    pub fn new(tick: Tick, changes: Vec<Change>) -> Self {
        Self { number: tick.0 as u8, changes }
    }

    /// Moves a board on by this tick. `watch` sees each change with the board as it stands just before it.
    pub fn apply(&self, board: &mut Board, mut watch: impl FnMut(&Board, &Change)) -> Result<(), BadChange> {
        if board.tick().after(1).0 as u8 != self.number {
            return Err(BadChange::Gap);
        }
        board.begin_tick();
        for change in &self.changes {
            watch(board, change);
            board.apply(change)?;
        }
        Ok(())
    }

    /// The deaths in this tick.
    pub fn deaths(&self) -> impl Iterator<Item = Death> {
        self.changes.iter().filter_map(|change| match change {
            Change::Die(death) => Some(*death),
            _ => None,
        })
    }
}

/// A whole board, as the changes that build it on an empty grid.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot {
    /// Its shape.
    pub grid: Grid,
    /// Its tick.
    pub tick: Tick,
    /// Its contents.
    pub changes: Vec<Change>,
}

impl Snapshot {
    /// Takes a snapshot.
    pub fn of(board: &Board) -> Self {
        Self { grid: board.grid().clone(), tick: board.tick(), changes: board.contents() }
    }

    /// Builds the board.
    pub fn board(&self) -> Result<Board, BadChange> {
        let mut board = Board::new(self.grid.clone(), self.tick)?;
        for change in &self.changes {
            board.apply(change)?;
        }
        Ok(board)
    }
}
