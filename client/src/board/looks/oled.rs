//! The look of a small display with one colour: joined segments, and dithered walls.

use super::Painter;
use super::dots::{around, draw_eyes, draw_mark};
use crate::board::{Figure, Viewport};
use crate::paint::{Canvas, Rect, Vec2, inset, vec2};
use snake_protocol::rules::{Board, Cell, Grid};

pub(super) struct Oled;

impl Painter for Oled {
    fn snake(&self, canvas: &mut Canvas, viewport: &Viewport, grid: &Grid, figure: &Figure) {
        let theme = &viewport.theme;
        let cells = &figure.snake.cells;
        let color = theme.text.mix(theme.floor, figure.faded);
        for (position, &cell) in cells.iter().enumerate() {
            let centre = viewport.centre(cell);
            let width = if position + 1 == cells.len() { 0.4 } else { 0.72 } * viewport.cell;
            let neighbours = [position.checked_sub(1), Some(position + 1)];
            for direction in
                neighbours.into_iter().filter_map(|other| grid.direction(cell, *cells.get(other?)?))
            {
                let out = viewport.way(direction);
                let size = out.abs() * viewport.cell / 2.0 + out.perp().abs() * width;
                canvas.rect(around(centre + out * viewport.cell / 4.0, size), color);
            }
            canvas.rect(around(centre, Vec2::splat(width)), color);
            if position > 0 && !figure.skin.mine {
                draw_mark(
                    canvas,
                    around(centre, Vec2::splat(width * 0.75)),
                    figure.skin.pattern,
                    theme.floor,
                );
            }
        }
        canvas.rect(inset(viewport.square(cells[0]), viewport.cell * 0.03), color);
        draw_eyes(canvas, viewport, figure);
    }

    fn wall(&self, canvas: &mut Canvas, viewport: &Viewport, _board: &Board, cell: Cell) {
        let quarter = viewport.cell / 4.0;
        for y in 0..4 {
            for x in (y % 2..4).step_by(2) {
                let corner = viewport.square(cell).point() + vec2(x as f32, y as f32) * quarter;
                canvas.rect(Rect::new(corner.x, corner.y, quarter, quarter), viewport.theme.wall);
            }
        }
    }

    fn closing(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell) {
        canvas.rect(inset(viewport.square(cell), viewport.cell * 0.4), viewport.theme.text);
    }
}
