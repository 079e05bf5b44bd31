//! How each look draws a board. To add one, give it a `Theme` in `paint`, and a [`Painter`] here.

mod blocks;
mod dots;
mod modern;
mod oled;
mod smooth_snake;
mod terminal;

use super::{Figure, Viewport};
use crate::paint::{Canvas, Color, Theme, Vec2};
use snake_protocol::rules::{Board, Cell, Grid, Item, Look};

/// An item, and where to draw it.
#[derive(Clone, Copy)]
pub(super) struct ItemPicture {
    pub item: Item,
    pub centre: Vec2,
    /// The side of the square that it fills.
    pub size: f32,
    pub color: Color,
}

/// Draws the parts of a board in one look. The defaults are flat and square.
pub(super) trait Painter {
    fn snake(&self, canvas: &mut Canvas, viewport: &Viewport, grid: &Grid, figure: &Figure);

    fn wall(&self, canvas: &mut Canvas, viewport: &Viewport, board: &Board, cell: Cell);

    /// Adds texture to an open cell. It is not called where cells are too small to show any.
    fn floor(&self, _canvas: &mut Canvas, _viewport: &Viewport, _board: &Board, _cell: Cell) {}

    /// Warns that a cell is about to become a wall.
    fn closing(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell) {
        let theme = &viewport.theme;
        let warning = theme.floor.mix(theme.danger, 0.3 + 0.12 * (viewport.time * 7.0).sin());
        canvas.rect(viewport.square(cell), warning);
    }

    /// Draws a portal, without its letter.
    fn portal(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell, color: Color) {
        canvas.rect(viewport.square(cell), viewport.theme.floor);
        canvas.frame(viewport.square(cell), viewport.cell * 0.1, color);
    }

    fn item(&self, canvas: &mut Canvas, _theme: &Theme, picture: ItemPicture) {
        dots::draw_item(canvas, picture);
    }

    /// The share of its cell that an item fills. `left` falls from 1 to 0 as it expires, and `beat` swings around 0.
    fn item_size(&self, left: f32, _beat: f32) -> f32 {
        if left < 1.0 { 0.75 } else { 1.0 }
    }
}

/// The painter that belongs to a theme.
pub(super) fn painter(theme: &Theme) -> &'static dyn Painter {
    match theme.look {
        Look::Terminal => &terminal::Terminal,
        Look::Oled => &oled::Oled,
        Look::Blocks => &blocks::Blocks,
        _ => &modern::Modern,
    }
}
