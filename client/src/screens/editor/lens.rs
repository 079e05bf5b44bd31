//! Which part of the map the editor shows, and zooming by wheel, key or two fingers.

use crate::board::Viewport;
use crate::context::Context;
use crate::input::Motion;
use crate::paint::{Canvas, Rect, Vec2, vec2};
use snake_protocol::rules::{Cell, Grid};

const LARGEST_CELL: f32 = 96.0;
/// One press of Zoom makes a cell at least this large, which a finger can hit.
const FINGER_CELL: f32 = 32.0;

/// How things stood when a second finger landed.
struct Pinch {
    /// The point of the map between the fingers, in cells.
    anchor: Vec2,
    spread: f32,
    cell: f32,
}

#[derive(Default)]
pub(super) struct Lens {
    /// The side of a cell, unless the whole map is shown.
    cell: Option<f32>,
    /// The point of the map that is in the middle, in cells.
    focus: Vec2,
    /// The side of a cell when the whole map is shown.
    whole_cell: f32,
    /// The last frame's layout, which is what a pointer is aimed at.
    drawn: Option<Viewport>,
    fingers: Vec<(u64, Vec2)>,
    pinch: Option<Pinch>,
}

fn middle_of(cell: Cell) -> Vec2 {
    vec2(cell.x.into(), cell.y.into())
}

/// The point of the map that lies under a point of the canvas, in cells.
fn under(viewport: &Viewport, at: Vec2) -> Vec2 {
    (at - viewport.point(Vec2::ZERO)) / viewport.cell
}

impl Lens {
    pub(super) fn is_zoomed(&self) -> bool {
        self.cell.is_some()
    }

    /// Whether fingers are moving the view. That lasts until the last of them has lifted.
    pub(super) fn is_pinched(&self) -> bool {
        self.pinch.is_some()
    }

    pub(super) fn contains(&self, at: Vec2) -> bool {
        self.drawn.is_some_and(|viewport| viewport.area.contains(at))
    }

    /// The cell in sight that is nearest to a point.
    pub(super) fn cell_at(&self, at: Vec2, grid: &Grid) -> Option<Cell> {
        let viewport = self.drawn.as_ref()?;
        let in_sight =
            at.max(viewport.area.point() + 1.0).min(viewport.area.point() + viewport.area.size() - 1.0);
        let point = under(viewport, in_sight).round().min(middle_of(grid.bounds().to));
        Some(Cell::new(point.x as u8, point.y as u8))
    }

    pub(super) fn toggle(&mut self, around: Cell) {
        self.cell = if self.is_zoomed() {
            None
        } else {
            Some((self.whole_cell * 2.0).clamp(FINGER_CELL, LARGEST_CELL))
        };
        self.focus = middle_of(around);
    }

    /// Zooms by so many notches of the wheel, and keeps the point of the map under `at` where it is.
    pub(super) fn turn_wheel(&mut self, notches: f32, at: Vec2) {
        if let Some(viewport) = self.drawn {
            let cell = self.cell.unwrap_or(self.whole_cell) * 1.25_f32.powf(-notches);
            self.hold(under(&viewport, at), at, cell);
        }
    }

    /// Moves the view as little as it takes to show a cell and its neighbours.
    pub(super) fn reveal(&mut self, cell: Cell) {
        if let Some(viewport) = self.drawn {
            let reach = (viewport.area.size() / viewport.cell / 2.0 - 1.5).max(Vec2::ZERO);
            self.focus = self.focus.clamp(middle_of(cell) - reach, middle_of(cell) + reach);
        }
    }

    pub(super) fn touch(&mut self, id: u64, motion: Motion, at: Vec2) {
        let was_down = self.fingers.iter().any(|&(other, _)| other == id);
        self.fingers.retain(|&(other, _)| other != id);
        if motion == Motion::Down || (motion == Motion::Move && was_down) {
            self.fingers.push((id, at));
        }
        let (&[(_, first), (_, second)], Some(viewport)) = (&self.fingers[..], self.drawn) else {
            self.pinch.take_if(|_| self.fingers.is_empty());
            return;
        };
        let between = first.midpoint(second);
        let spread = first.distance(second).max(1.0);
        match &self.pinch {
            Some(pinch) if motion == Motion::Move => {
                self.hold(pinch.anchor, between, pinch.cell * spread / pinch.spread)
            }
            _ => self.pinch = Some(Pinch { anchor: under(&viewport, between), spread, cell: viewport.cell }),
        }
    }

    /// Forgets the fingers, whose lifting another screen will hear of.
    pub(super) fn let_go(&mut self) {
        self.fingers.clear();
        self.pinch = None;
    }

    /// Shows a point of the map at a point of the canvas, with cells of about this size.
    fn hold(&mut self, anchor: Vec2, at: Vec2, cell: f32) {
        let Some(viewport) = self.drawn else { return };
        let cell = cell.min(LARGEST_CELL);
        self.cell = (cell > self.whole_cell).then_some(cell);
        self.focus = anchor - (at - viewport.area.center()) / cell;
    }

    pub(super) fn lay_out(&mut self, canvas: &Canvas, grid: &Grid, room: Rect, cx: &Context) -> Viewport {
        let mut viewport = Viewport::fit(canvas, grid, room, cx.theme(), cx.pulse());
        self.whole_cell = viewport.cell;
        if let Some(cell) = self.cell {
            viewport = viewport.zoomed(canvas, grid, room, cell, self.focus);
        }
        // The view stops at the map's edges, and so does the focus.
        self.focus = under(&viewport, viewport.area.center());
        *self.drawn.insert(viewport)
    }
}
