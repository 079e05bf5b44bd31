//! Changing a board and keeping the record of it, which becomes the diff.

use super::{Board, Change};

/// A board with the changes made to it. Game logic alters boards only through this,
/// so the diff it publishes cannot differ from what it did.
pub struct Journal<'a> {
    board: &'a mut Board,
    changes: Vec<Change>,
}

impl<'a> Journal<'a> {
    /// Starts an empty record.
    pub fn new(board: &'a mut Board) -> Self {
        Self { board, changes: Vec::new() }
    }

    /// Applies a change that is known to fit, and records it.
    pub fn push(&mut self, change: Change) {
        let applied = self.board.apply(&change);
        debug_assert_eq!(applied, Ok(()), "{change:?}");
        self.changes.push(change);
    }

    /// The changes so far.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Ends the record.
    pub fn finish(self) -> Vec<Change> {
        self.changes
    }

    pub(super) fn begin_tick(&mut self) {
        self.board.begin_tick();
    }
}

impl std::ops::Deref for Journal<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
