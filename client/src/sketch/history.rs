//! Undo and redo.

use super::Sketch;
use std::collections::VecDeque;

const MOST_STEPS: usize = 200;

/// A sketch, with what it was before each change and after each that was undone.
pub(crate) struct History {
    /// The sketch as it is shown. It differs from `settled` while a change is under way.
    pub present: Sketch,
    settled: Sketch,
    past: VecDeque<Sketch>,
    undone: Vec<Sketch>,
}

impl History {
    pub(crate) fn new(sketch: Sketch) -> Self {
        Self { present: sketch.clone(), settled: sketch, past: VecDeque::new(), undone: Vec::new() }
    }

    /// The sketch as it was before the change that is under way.
    pub(crate) fn settled(&self) -> &Sketch {
        &self.settled
    }

    /// Ends the change that is under way, which becomes one step to undo.
    pub(crate) fn settle(&mut self) {
        if self.present != self.settled {
            self.past.push_back(std::mem::replace(&mut self.settled, self.present.clone()));
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS));
            self.undone.clear();
        }
    }

    /// Takes back the change that is under way, and leaves nothing to redo.
    pub(crate) fn cancel(&mut self) {
        self.present.clone_from(&self.settled);
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.past.pop_back() {
            self.undone.push(std::mem::replace(&mut self.settled, earlier));
            self.cancel();
        }
    }

    pub(crate) fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.undone.pop() {
            self.past.push_back(std::mem::replace(&mut self.settled, later));
            self.cancel();
        }
    }
}
