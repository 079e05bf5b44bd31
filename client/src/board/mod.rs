//! Draws a board in any look: the ground, the items, the snakes and passing effects.

mod effects;
mod ground;
mod items;
mod looks;
mod minimap;
mod skin;
mod viewport;

pub(crate) use effects::{Effect, Effects};
pub(crate) use items::draw_item;
pub(crate) use minimap::draw_minimap;
pub(crate) use skin::Skin;
pub(crate) use viewport::{Orientation, Viewport};

use crate::paint::{Canvas, Color, Theme, Vec2};
use snake_protocol::rules::{Board, Cell, Change, Direction, Grid, SeatId, Snake, Tick};

impl Viewport {
    /// Draws a board with the given snakes on it.
    pub(crate) fn draw(&self, canvas: &mut Canvas, board: &Board, figures: &[Figure]) {
        self.draw_border(canvas, board.grid().wrap);
        self.draw_without_border(canvas, board, figures);
    }

    pub(crate) fn draw_without_border(&self, canvas: &mut Canvas, board: &Board, figures: &[Figure]) {
        canvas.clipped(self.area, |canvas| {
            ground::draw(canvas, self, board);
            items::draw(canvas, self, board);
            for figure in figures {
                self.draw_snake(canvas, board.grid(), figure);
            }
            ground::draw_portals(canvas, self, board.grid());
        });
    }

    pub(crate) fn draw_snake(&self, canvas: &mut Canvas, grid: &Grid, figure: &Figure) {
        if figure.snake.cells.iter().any(|&cell| self.shows(self.centre(cell), 2.0)) {
            looks::painter(&self.theme).snake(canvas, self, grid, figure);
        }
    }

    /// Where a snake's head is drawn.
    pub(crate) fn head(&self, figure: &Figure) -> Vec2 {
        let slides = self.theme.traits.smooth && figure.snake.came_from.is_some();
        let behind = if slides { 1.0 - figure.slide } else { 0.0 };
        self.centre(figure.snake.head()) - self.way(figure.snake.heading) * behind * self.cell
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
    /// How far its head and tail are through their latest move, up to 1. A move of two cells begins at -1.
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
        // A boosting snake glows, most at its head.
        let glow = if self.snake.is_boosting { 0.55 - 0.07 * position as f32 } else { 0.0 };
        self.skin.color.mix(Color::WHITE, glow).mix(theme.floor, self.faded.max(doubt))
    }
}

#[cfg(test)]
mod tests;
