//! Draws a board in any look: the ground, the items, the snakes and passing effects.

mod effects;
mod ground;
mod items;
mod looks;

pub(crate) use effects::{Effect, Effects};
pub(crate) use items::draw_item;

use crate::input::way;
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, vec2};
use snake_protocol::rules::{Board, Cell, Change, Direction, Grid, SeatId, Snake, Tick};
use snake_protocol::wire::Roster;

/// The room that a board's border needs around it.
const BORDER: f32 = 5.0;
/// Small boards stop growing here, where a cell would look like a button.
const LARGEST_CELL: f32 = 64.0;

/// Where a board lies on the canvas, and how it is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Viewport {
    pub area: Rect,
    /// The side of a cell.
    pub cell: f32,
    pub theme: Theme,
    /// Seconds, for things that pulse. It stands still under reduced motion.
    pub time: f32,
}

impl Viewport {
    /// The largest layout of `grid` that fits in `room`, centred.
    pub(crate) fn fit(canvas: &Canvas, grid: &Grid, room: Rect, theme: Theme, time: f32) -> Self {
        let cells = vec2(grid.width.into(), grid.height.into());
        let largest = ((room.size() - 2.0 * BORDER) / cells).min_element().min(LARGEST_CELL);
        Self::with_cell(canvas, grid, room.center(), largest, theme, time)
    }

    /// A layout around `centre` whose cells are at most `largest`.
    pub(crate) fn with_cell(
        canvas: &Canvas,
        grid: &Grid,
        centre: Vec2,
        largest: f32,
        theme: Theme,
        time: f32,
    ) -> Self {
        let cells = vec2(grid.width.into(), grid.height.into());
        let scale = canvas.scale();
        // Round shapes don't need whole pixels, and a small screen cannot spare what rounding wastes.
        let exact = theme.traits.smooth && largest * scale < 14.0;
        let cell = if exact { largest * scale } else { (largest * scale + 0.001).floor() }.max(1.0) / scale;
        let corner = ((centre - cells * cell / 2.0) * scale).round() / scale;
        Self { area: Rect::new(corner.x, corner.y, cells.x * cell, cells.y * cell), cell, theme, time }
    }

    pub(crate) fn centre(&self, cell: Cell) -> Vec2 {
        self.area.point() + (vec2(cell.x.into(), cell.y.into()) + 0.5) * self.cell
    }

    pub(crate) fn square(&self, cell: Cell) -> Rect {
        let corner = self.centre(cell) - self.cell / 2.0;
        Rect::new(corner.x, corner.y, self.cell, self.cell)
    }

    /// Draws a board with the given snakes on it.
    pub(crate) fn draw(&self, canvas: &mut Canvas, board: &Board, figures: &[Figure]) {
        ground::draw(canvas, self, board);
        canvas.clipped(self.area, |canvas| {
            items::draw(canvas, self, board);
            for figure in figures {
                self.draw_snake(canvas, board.grid(), figure);
            }
            ground::draw_portals(canvas, self, board.grid());
        });
    }

    fn draw_snake(&self, canvas: &mut Canvas, grid: &Grid, figure: &Figure) {
        looks::painter(&self.theme).snake(canvas, self, grid, figure);
    }

    /// Where a snake's head is drawn.
    pub(crate) fn head(&self, figure: &Figure) -> Vec2 {
        let slides = self.theme.traits.smooth && figure.snake.came_from.is_some();
        let behind = if slides { 1.0 - figure.slide } else { 0.0 };
        self.centre(figure.snake.head()) - way(figure.snake.heading) * behind * self.cell
    }
}

/// What tells one snake from another, with colour or without.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skin {
    pub color: Color,
    /// One of eight.
    pub pattern: usize,
    /// Whether it is steered from this computer.
    pub mine: bool,
}

impl Skin {
    /// Each of 64 seats has its own pair of colour and pattern. Teams share a colour.
    pub(crate) fn of(seat: SeatId, roster: &Roster, mine: bool, theme: &Theme) -> Self {
        let team = roster.player(seat).and_then(|player| player.team);
        let color = theme.snake(team.map_or(seat.index(), |team| 2 - usize::from(team % 2)));
        let pattern = match team {
            // With one colour, the pattern has to show the team.
            Some(team) if theme.traits.monochrome => 1 + usize::from(team % 2),
            _ => (seat.index() + seat.index() / 8) % 8,
        };
        Self { color, pattern, mine }
    }

    /// Draws a short snake in this skin, to stand beside a name.
    pub(crate) fn draw_sample(self, canvas: &mut Canvas, area: Rect, theme: Theme) {
        let grid = Grid::plain(3, 1, false);
        let viewport = Viewport::fit(canvas, &grid, crate::paint::inset(area, -BORDER), theme, 0.0);
        if let Some(snake) = lay(&grid, &[2, 1, 0].map(|x| Cell::new(x, 0)), Direction::Right) {
            viewport.draw_snake(canvas, &grid, &Figure::still(&snake, self));
        }
    }
}

/// A snake on the given cells, head first, that belongs to no game.
pub(crate) fn lay(grid: &Grid, cells: &[Cell], heading: Direction) -> Option<Snake> {
    let mut board = Board::new(grid.clone(), Tick(0)).ok()?;
    let seat = SeatId(0);
    board.apply(&Change::Spawn { seat, cells: cells.to_vec(), heading, length: None }).ok()?;
    board.snake(seat).cloned()
}

/// A snake as it appears in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a> {
    pub snake: &'a Snake,
    pub skin: Skin,
    /// How far its head and tail are through their latest move, from 0 to 1.
    pub slide: f32,
    /// What is left of a correction, in cells.
    pub drift: Vec2,
    /// How many cells, from the head, are only predicted.
    pub unconfirmed: usize,
    /// Where it looks, which is where it will go next.
    pub facing: Direction,
    /// How far it has faded into the floor, from 0 to 1.
    pub faded: f32,
    pub dead: bool,
}

impl<'a> Figure<'a> {
    /// A living snake that lies squarely on its cells.
    pub(crate) fn still(snake: &'a Snake, skin: Skin) -> Self {
        let facing = snake.heading;
        Self { snake, skin, slide: 1.0, drift: Vec2::ZERO, unconfirmed: 0, facing, faded: 0.0, dead: false }
    }

    /// The colour of the n-th cell from the head.
    fn color(&self, position: usize, theme: &Theme) -> Color {
        let doubt = if position < self.unconfirmed && !self.skin.mine { 0.22 } else { 0.0 };
        self.skin.color.mix(theme.floor, self.faded.max(doubt))
    }
}

#[cfg(test)]
mod tests;
