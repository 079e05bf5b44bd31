//! Drawing with a pointer, keys or a gamepad, all of which move one cursor.

use super::lens::Lens;
use crate::board::Viewport;
use crate::input::{Input, Motion, Nav, PadButton, PadPress};
use crate::paint::{Canvas, Vec2};
use crate::sketch::{Brush, History, Sketch, Tile};
use snake_protocol::rules::{Cell, Grid};

pub(super) struct Pen {
    pub brush: Brush,
    cursor: Cell,
    /// Where the mouse or the finger last was.
    pointer: Vec2,
    /// What moving the cursor lays, while a button is held.
    stroke: Option<Tile>,
}

impl Pen {
    pub(super) fn new(grid: &Grid) -> Self {
        let cursor = Cell::new(grid.width / 2, grid.height / 2);
        Self { brush: Brush::default(), cursor, pointer: Vec2::ZERO, stroke: None }
    }

    /// The cursor, within a map that may have shrunk.
    pub(super) fn cursor(&self, grid: &Grid) -> Cell {
        Cell::new(self.cursor.x.min(grid.width - 1), self.cursor.y.min(grid.height - 1))
    }

    pub(super) fn move_to(&mut self, cell: Cell, history: &mut History) {
        if let Some(tile) = self.stroke.filter(|_| cell != self.cursor) {
            self.brush.drag(&mut history.present, tile, self.cursor, cell);
        }
        self.cursor = cell;
    }

    pub(super) fn lift(&mut self, history: &mut History) {
        self.stroke = None;
        history.settle();
    }

    fn press(&mut self, cell: Cell, history: &mut History) {
        self.lift(history);
        self.cursor = cell;
        self.stroke = self.brush.press(&mut history.present, cell);
    }

    pub(super) fn input(&mut self, input: &Input, history: &mut History, lens: &mut Lens) {
        let grid = history.present.grid().clone();
        self.cursor = self.cursor(&grid);
        match *input {
            Input::Finger { id, motion, at } => {
                lens.touch(id, motion, at);
                // The first of two fingers was not meant to draw.
                if lens.is_pinched() {
                    self.stroke = None;
                    history.cancel();
                }
            }
            Input::Pointer { .. } if lens.is_pinched() => {}
            Input::Pointer { motion, at, .. } => {
                self.pointer = at;
                let Some(cell) = lens.cell_at(at, &grid) else { return };
                match motion {
                    Motion::Down if lens.contains(at) => self.press(cell, history),
                    Motion::Move if lens.contains(at) || self.stroke.is_some() => self.move_to(cell, history),
                    Motion::Up => self.lift(history),
                    Motion::Down | Motion::Move => {}
                }
            }
            Input::Wheel(notches) => lens.turn_wheel(notches, self.pointer),
            Input::KeyUp { ref name } if ["Space", "Enter", "KpEnter"].contains(&name.as_str()) => {
                self.lift(history)
            }
            Input::PadUp(PadPress { button: PadButton::Accept, .. }) | Input::FocusLost => self.lift(history),
            _ if matches!(input.key(), Some("Delete" | "Backspace")) => {
                self.brush.drag(&mut history.present, Tile::Floor, self.cursor, self.cursor);
                self.lift(history);
            }
            _ => match input.nav() {
                Some(Nav::Accept) => self.press(self.cursor, history),
                Some(Nav::Move(way)) => {
                    // The cursor goes round the edges, but a stroke stops at them.
                    let grid = Grid { wrap: self.stroke.is_none(), ..grid };
                    self.move_to(grid.beside(self.cursor, way).unwrap_or(self.cursor), history);
                    lens.reveal(self.cursor);
                }
                Some(Nav::Back) | None => {}
            },
        }
    }

    /// Outlines the cursor, and more faintly its images in the mirror.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, sketch: &Sketch) {
        let cursor = self.cursor(sketch.grid());
        canvas.clipped(viewport.area, |canvas| {
            for cell in self.brush.mirror.cells(cursor, sketch.grid()) {
                let opacity = if cell == cursor { 1.0 } else { 0.35 };
                canvas.frame(viewport.square(cell), 2.0, viewport.theme.text.faded(opacity));
            }
        });
    }
}
