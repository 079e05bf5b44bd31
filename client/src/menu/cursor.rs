//! The caret and the selection in a field of text.

use crate::paint::Rect;
use std::ops::Range;

/// A stretch of a line that the mouse has been drawn over. A click is a sweep of no length.
#[derive(Clone, Copy)]
struct Sweep {
    /// Where it began, until the selection's anchor has been put there.
    from_x: Option<f32>,
    to_x: f32,
}

/// Positions are counted from the text's end, so the caret stays there when a screen changes the text.
#[derive(Default)]
pub(super) struct Cursor {
    after_caret: usize,
    /// The selection's other end.
    after_anchor: usize,
    is_placed: bool,
    /// How much of the text lies left of the field.
    scroll: f32,
    /// It waits for the next draw, which knows where the letters are.
    sweep: Option<Sweep>,
}

impl Cursor {
    /// How many letters of a text of this length come before the caret.
    pub(super) fn caret(&self, length: usize) -> usize {
        length.saturating_sub(self.after_caret)
    }

    pub(super) fn selection(&self, length: usize) -> Range<usize> {
        let caret = self.caret(length);
        let anchor = length.saturating_sub(self.after_anchor);
        caret.min(anchor)..caret.max(anchor)
    }

    /// Whether the player has typed, moved or clicked in the field since it got the focus.
    pub(super) fn is_placed(&self) -> bool {
        self.is_placed
    }

    /// Puts the caret after so many letters. Unless it `selects`, the selection ends.
    pub(super) fn move_to(&mut self, position: usize, length: usize, selects: bool) {
        self.is_placed = true;
        self.after_caret = length.saturating_sub(position);
        if !selects {
            self.after_anchor = self.after_caret;
        }
    }

    pub(super) fn press_at(&mut self, x: f32) {
        self.sweep = Some(Sweep { from_x: Some(x), to_x: x });
    }

    pub(super) fn drag_to(&mut self, x: f32) {
        self.sweep = Some(Sweep { from_x: self.sweep.and_then(|sweep| sweep.from_x), to_x: x });
    }

    /// Follows the mouse, scrolls the caret into view, and returns where the text begins.
    /// `edges` has the distance from there to each gap between letters, both ends included.
    pub(super) fn lay_out(&mut self, edges: &[f32], line: Rect) -> f32 {
        let length = edges.len() - 1;
        if let Some(Sweep { from_x, to_x }) = self.sweep.take() {
            let left = line.x - self.scroll;
            let nearest =
                |x: f32| edges.windows(2).filter(|letter| left + letter[0].midpoint(letter[1]) < x).count();
            if let Some(from_x) = from_x {
                // A click on the row's label is not in the text, and leaves the caret at the end.
                self.move_to(if from_x < line.x - 12.0 { length } else { nearest(from_x) }, length, false);
            }
            if from_x != Some(to_x) {
                self.move_to(nearest(to_x), length, true);
            }
        }
        let caret = edges[self.caret(length)];
        self.scroll = self.scroll.min(caret).max(caret - line.w).min(edges[length] - line.w).max(0.0);
        line.x - self.scroll
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mouse_places_the_caret_and_selects_in_text_that_has_scrolled() {
        let edges = [0.0, 10.0, 20.0, 30.0, 40.0, 50.0];
        let line = Rect::new(100.0, 0.0, 30.0, 20.0);
        let mut cursor = Cursor::default();
        assert_eq!(cursor.lay_out(&edges, line), 80.0);
        cursor.press_at(112.0);
        assert_eq!(cursor.lay_out(&edges, line), 80.0);
        assert_eq!(cursor.selection(5), 3..3);
        cursor.drag_to(88.0);
        assert_eq!(cursor.lay_out(&edges, line), 90.0);
        assert_eq!(cursor.selection(5), 1..3);
    }
}
