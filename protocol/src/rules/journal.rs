//! Changing a board and keeping the record of it, which becomes the diff.

use super::{Board, Change, Death, Snake};

/// A board with the changes made to it. Game logic alters boards only through this,
/// so the diff it publishes cannot differ from what it did.
pub struct Journal<'a> {
    board: &'a mut Board,
    changes: Vec<Change>,
    fallen: Vec<(Death, Snake)>,
}

impl<'a> Journal<'a> {
    /// Starts an empty record.
    pub fn new(board: &'a mut Board) -> Self {
        Self { board, changes: Vec::new(), fallen: Vec::new() }
    }

    /// Applies a change that is known to fit, and records it.
    pub fn push(&mut self, change: Change) {
        if let Change::Die(death) = change
            && let Some(snake) = self.board.snake(death.seat)
        {
            self.fallen.push((death, snake.clone()));
        }
        let applied = self.board.apply(&change);
        debug_assert_eq!(applied, Ok(()), "{change:?}");
        self.changes.push(change);
    }

    /// The changes so far.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Takes the deaths since the last call, each with its snake as it lay at the end.
    pub fn take_fallen(&mut self) -> Vec<(Death, Snake)> {
        std::mem::take(&mut self.fallen)
    }

    /// Ends the record.
    pub fn finish(self) -> Vec<Change> {
        self.changes
    }

    pub(super) fn begin_tick(&mut self) {
        self.board.begin_tick();
    }

    pub(super) fn begin_dash(&mut self) {
        self.board.begin_dash();
    }
}

impl std::ops::Deref for Journal<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
