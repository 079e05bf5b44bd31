//! Where a board's cells lie on the canvas. A board may be turned to fit the screen, and show only in part.

use crate::input::way;
use crate::paint::{Canvas, Rect, Theme, Vec2, inset, vec2};
use macroquad::math::BVec2;
use snake_protocol::rules::{Cell, Direction, Grid};

/// The room that a board's border needs around it.
pub(super) const BORDER: f32 = 5.0;
/// Small boards stop growing here, where a cell would look like a button.
const LARGEST_CELL: f32 = 64.0;

/// Which way up a board is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Orientation {
    #[default]
    Upright,
    /// A quarter turn anticlockwise, so that the board's right is at the top.
    Turned,
}

impl Orientation {
    /// Where a direction of the board points on the screen.
    pub(crate) fn to_screen(self, direction: Direction) -> Direction {
        match self {
            Self::Upright => direction,
            Self::Turned => direction.turned(3),
        }
    }

    /// What a direction on the screen means on the board.
    pub(crate) fn to_board(self, direction: Direction) -> Direction {
        match self {
            Self::Upright => direction,
            Self::Turned => direction.turned(1),
        }
    }

    /// A vector of the board, as it lies on the screen.
    pub(crate) fn vector(self, vector: Vec2) -> Vec2 {
        match self {
            Self::Upright => vector,
            Self::Turned => vec2(vector.y, -vector.x),
        }
    }

    /// How many cells a grid is across and down the screen.
    pub(crate) fn cells(self, grid: &Grid) -> Vec2 {
        self.vector(vec2(grid.width.into(), grid.height.into())).abs()
    }

    /// The largest cell with which a whole grid and its border fit in `room`.
    pub(crate) fn largest_cell(self, grid: &Grid, room: Rect) -> f32 {
        ((room.size() - 2.0 * BORDER) / self.cells(grid)).min_element().min(LARGEST_CELL)
    }
}

/// Where a board lies on the canvas, and how it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    /// The part of the canvas that shows the board.
    pub area: Rect,
    /// The side of a cell.
    pub cell: f32,
    pub theme: Theme,
    /// Seconds, for things that pulse. It stands still under reduced motion.
    pub time: f32,
    pub orientation: Orientation,
    /// Where the whole board lies. It reaches beyond `area` if only a part shows.
    pub(super) board: Rect,
    /// Whether the board repeats without a seam, across and down.
    pub(super) repeats: BVec2,
}

impl Viewport {
    /// The largest upright layout of `grid` that fits in `room`, centred.
    pub(crate) fn fit(canvas: &Canvas, grid: &Grid, room: Rect, theme: Theme, time: f32) -> Self {
        Self::whole(canvas, grid, room, Orientation::Upright, theme, time)
    }

    /// The same, either way up.
    pub(crate) fn whole(
        canvas: &Canvas,
        grid: &Grid,
        room: Rect,
        orientation: Orientation,
        theme: Theme,
        time: f32,
    ) -> Self {
        let cell = drawable_cell(canvas, orientation.largest_cell(grid, room), &theme);
        let board = centred(canvas, room.center(), orientation.cells(grid) * cell);
        Self { area: board, cell, theme, time, orientation, board, repeats: BVec2::FALSE }
    }

    /// An upright layout around `centre` whose cells are at most `largest`.
    pub(crate) fn with_cell(
        canvas: &Canvas,
        grid: &Grid,
        centre: Vec2,
        largest: f32,
        theme: Theme,
        time: f32,
    ) -> Self {
        let orientation = Orientation::Upright;
        let cell = drawable_cell(canvas, largest, &theme);
        let board = centred(canvas, centre, orientation.cells(grid) * cell);
        Self { area: board, cell, theme, time, orientation, board, repeats: BVec2::FALSE }
    }

    /// Enlarges the cells to at least `cell`, and shows what then fits in `room` around `focus`, a point in cells.
    /// The view stops at a deadly edge, and scrolls across one that wraps.
    pub(crate) fn zoomed(self, canvas: &Canvas, grid: &Grid, room: Rect, cell: f32, focus: Vec2) -> Self {
        let scale = canvas.scale();
        let cell = (cell * scale - 0.001).ceil().max(1.0) / scale;
        let size = self.orientation.cells(grid) * cell;
        let space = inset(room, BORDER).size();
        let scrolls = size.cmpgt(space + 0.01);
        let repeats = scrolls & BVec2::splat(grid.wrap);
        // Each cell is drawn once, so the place where a repeating board meets itself has to be out of sight.
        let most = Vec2::select(repeats, size - 2.0 * cell, size).max(Vec2::splat(cell));
        let area = centred(canvas, room.center(), (space.min(most) * scale + 0.001).floor() / scale);

        let unmoved = Self { area, cell, board: rect(Vec2::ZERO, size), repeats: BVec2::FALSE, ..self };
        let wanted = area.center() - unmoved.point(focus);
        let within_edges = wanted.max(area.point() + area.size() - size).min(area.point());
        let corner = (Vec2::select(repeats, wanted, within_edges) * scale).round() / scale;
        Self { board: rect(corner, size), repeats, ..unmoved }
    }

    /// Whether some of the board is out of sight.
    pub(crate) fn is_partial(&self) -> bool {
        self.board.size().cmpgt(self.area.size() + 0.5).any()
    }

    /// Where a point of the board is drawn. It is measured in cells, and a whole number is a cell's centre.
    pub(crate) fn point(&self, at: Vec2) -> Vec2 {
        // This runs thousands of times in a frame, so it is in plain numbers, as the canvas's shapes are.
        let Self { area, board, cell, repeats, .. } = self;
        let (mut x, mut y) = match self.orientation {
            Orientation::Upright => (board.x + (at.x + 0.5) * cell, board.y + (at.y + 0.5) * cell),
            Orientation::Turned => (board.x + (at.y + 0.5) * cell, board.y + board.h - (at.x + 0.5) * cell),
        };
        if repeats.x {
            x -= ((x - area.x - area.w / 2.0) / board.w + 0.5).floor() * board.w;
        }
        if repeats.y {
            y -= ((y - area.y - area.h / 2.0) / board.h + 0.5).floor() * board.h;
        }
        vec2(x, y)
    }

    pub(crate) fn centre(&self, cell: Cell) -> Vec2 {
        self.point(vec2(cell.x.into(), cell.y.into()))
    }

    pub(crate) fn square(&self, cell: Cell) -> Rect {
        let centre = self.centre(cell);
        Rect::new(centre.x - self.cell / 2.0, centre.y - self.cell / 2.0, self.cell, self.cell)
    }

    /// A direction of the board, as a unit vector on the screen.
    pub(crate) fn way(&self, direction: Direction) -> Vec2 {
        way(self.orientation.to_screen(direction))
    }

    /// Whether something at a point, which reaches so many cells from it, could be seen.
    pub(crate) fn shows(&self, point: Vec2, reach: f32) -> bool {
        let Rect { x, y, w, h } = self.area;
        let margin = reach * self.cell;
        point.x > x - margin && point.x < x + w + margin && point.y > y - margin && point.y < y + h + margin
    }

    /// The columns and the rows of the board of which any part can be seen.
    pub(super) fn lines_in_sight(&self, grid: &Grid) -> (Vec<u8>, Vec<u8>) {
        // A column is in sight if its cell in any one row lies within the area along that row, and so for rows.
        let middle = self.area.center();
        let in_sight = |cell: Cell, is_across_screen: bool| {
            let centre = self.centre(cell);
            if is_across_screen {
                (centre.x - middle.x).abs() < (self.area.w + self.cell) / 2.0
            } else {
                (centre.y - middle.y).abs() < (self.area.h + self.cell) / 2.0
            }
        };
        let is_upright = self.orientation == Orientation::Upright;
        let columns = (0..grid.width).filter(|&x| in_sight(Cell::new(x, 0), is_upright)).collect();
        let rows = (0..grid.height).filter(|&y| in_sight(Cell::new(0, y), !is_upright)).collect();
        (columns, rows)
    }
}

/// The largest cell up to `largest` that a look can draw cleanly.
fn drawable_cell(canvas: &Canvas, largest: f32, theme: &Theme) -> f32 {
    let pixels = largest * canvas.scale();
    // Round shapes don't need whole pixels, and a small screen cannot spare what rounding wastes.
    let exact = theme.traits.smooth && pixels < 14.0;
    let pixels = if exact { pixels } else { (pixels + 0.001).floor() };
    pixels.max(1.0) / canvas.scale()
}

/// A rectangle around `centre` that begins on a whole pixel.
fn centred(canvas: &Canvas, centre: Vec2, size: Vec2) -> Rect {
    rect(((centre - size / 2.0) * canvas.scale()).round() / canvas.scale(), size)
}

fn rect(corner: Vec2, size: Vec2) -> Rect {
    Rect::new(corner.x, corner.y, size.x, size.y)
}
