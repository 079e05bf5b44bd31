//! The look of flat squares.

use super::dots::{self, around, draw_eyes, draw_mark};
use super::{ItemPicture, Painter};
use crate::board::{Figure, Viewport};
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, inset};
use snake_protocol::rules::{Board, Cell, Grid, Item};

pub(super) struct Blocks;

impl Painter for Blocks {
    fn snake(&self, canvas: &mut Canvas, viewport: &Viewport, _grid: &Grid, figure: &Figure) {
        let gap = (viewport.cell * 0.04 * canvas.scale()).round().max(1.0) / canvas.scale();
        for (position, &cell) in figure.snake.cells.iter().enumerate().rev() {
            let color = figure.color(position, &viewport.theme);
            let square = viewport.square(cell);
            let block = Rect { w: square.w - gap, h: square.h - gap, ..square };
            canvas.rect(
                block,
                if position == 0 { color.mix(Color::WHITE, 0.3 * (1.0 - figure.faded)) } else { color },
            );
            if figure.skin.mine {
                canvas.frame(
                    block,
                    viewport.cell * 0.07,
                    Color::WHITE.mix(viewport.theme.floor, figure.faded),
                );
            }
            if position > 0 && figure.skin.pattern > 0 {
                draw_mark(
                    canvas,
                    inset(block, viewport.cell * 0.18),
                    figure.skin.pattern,
                    color.mix(Color::BLACK, 0.68),
                );
            }
        }
        draw_eyes(canvas, viewport, figure);
    }

    fn wall(&self, canvas: &mut Canvas, viewport: &Viewport, _board: &Board, cell: Cell) {
        canvas.rect(viewport.square(cell), viewport.theme.wall);
    }

    fn item(&self, canvas: &mut Canvas, _theme: &Theme, picture: ItemPicture) {
        if picture.item == Item::Food {
            canvas.rect(around(picture.centre, Vec2::splat(picture.size * 0.64)), picture.color);
        } else {
            dots::draw_item(canvas, picture);
        }
    }
}
