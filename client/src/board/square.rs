//! The three looks in which a snake jumps from cell to cell: characters, joined segments and blocks.

use super::{Figure, Viewport};
use crate::input::way;
use crate::paint::{Canvas, Color, Rect, Vec2, inset, vec2};
use snake_protocol::rules::Grid;

const RIVAL_BODIES: [char; 8] = ['%', 'o', '=', '+', 'x', '~', '&', '8'];
/// Marks on a grid of three by three, a row to each octal digit.
const MARKS: [u16; 8] = [0o777, 0o020, 0o070, 0o505, 0o222, 0o421, 0o272, 0o252];

fn around(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

pub(super) fn draw_characters(canvas: &mut Canvas, viewport: &Viewport, figure: &Figure) {
    let (theme, skin) = (&viewport.theme, figure.skin);
    for (position, &cell) in figure.snake.cells.iter().enumerate().rev() {
        let (color, centre) = (figure.color(position, theme), viewport.centre(cell));
        let inverse = position == 0 && skin.mine;
        canvas.rect(viewport.square(cell), if inverse { color } else { theme.floor.mix(color, 0.14) });
        let letter = match position {
            0 if figure.dead => 'X',
            0 => '@',
            _ if skin.mine => '#',
            _ => RIVAL_BODIES[skin.pattern],
        };
        viewport.character(canvas, letter, centre, if inverse { theme.floor } else { color });
        if position == 0 && !figure.dead {
            let ahead = way(figure.facing);
            let size = (ahead.abs() * 0.12 + ahead.perp().abs() * 0.5) * viewport.cell;
            canvas.rect(around(centre + ahead * viewport.cell * 0.56, size), color.mix(Color::WHITE, 0.5));
        }
    }
}

pub(super) fn draw_joined(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid, figure: &Figure) {
    let (theme, cells) = (&viewport.theme, &figure.snake.cells);
    let color = theme.text.mix(theme.floor, figure.faded);
    for (position, &cell) in cells.iter().enumerate() {
        let centre = viewport.centre(cell);
        let width = if position + 1 == cells.len() { 0.4 } else { 0.72 } * viewport.cell;
        let neighbours = [position.checked_sub(1), Some(position + 1)];
        for direction in neighbours.into_iter().filter_map(|other| grid.direction(cell, *cells.get(other?)?))
        {
            let out = way(direction);
            let size = out.abs() * viewport.cell / 2.0 + out.perp().abs() * width;
            canvas.rect(around(centre + out * viewport.cell / 4.0, size), color);
        }
        canvas.rect(around(centre, Vec2::splat(width)), color);
        if position > 0 && !figure.skin.mine {
            draw_mark(canvas, around(centre, Vec2::splat(width * 0.75)), figure.skin.pattern, theme.floor);
        }
    }
    canvas.rect(inset(viewport.square(cells[0]), viewport.cell * 0.03), color);
    draw_eyes(canvas, viewport, figure);
}

pub(super) fn draw_blocks(canvas: &mut Canvas, viewport: &Viewport, figure: &Figure) {
    let gap = (viewport.cell * 0.04 * canvas.scale()).round().max(1.0) / canvas.scale();
    for (position, &cell) in figure.snake.cells.iter().enumerate().rev() {
        let (color, square) = (figure.color(position, &viewport.theme), viewport.square(cell));
        let block = Rect { w: square.w - gap, h: square.h - gap, ..square };
        canvas.rect(
            block,
            if position == 0 { color.mix(Color::WHITE, 0.3 * (1.0 - figure.faded)) } else { color },
        );
        if figure.skin.mine {
            canvas.frame(block, viewport.cell * 0.07, Color::WHITE.mix(viewport.theme.floor, figure.faded));
        }
        if position > 0 && figure.skin.pattern > 0 {
            draw_mark(
                canvas,
                inset(block, viewport.cell * 0.18),
                figure.skin.pattern,
                color.mix(Color::BLACK, 0.55),
            );
        }
    }
    draw_eyes(canvas, viewport, figure);
}

fn draw_mark(canvas: &mut Canvas, area: Rect, pattern: usize, color: Color) {
    let third = area.size() / 3.0;
    for bit in (0..9).filter(|bit| MARKS[pattern] >> bit & 1 == 1) {
        let corner = area.point() + vec2((bit % 3) as f32, (bit / 3) as f32) * third;
        canvas.rect(Rect::new(corner.x, corner.y, third.x, third.y), color);
    }
}

fn draw_eyes(canvas: &mut Canvas, viewport: &Viewport, figure: &Figure) {
    let (centre, ahead) = (viewport.centre(figure.snake.head()), way(figure.facing) * viewport.cell);
    if figure.dead {
        let cross = around(centre, Vec2::splat(viewport.cell * 0.6));
        return [3, 1]
            .into_iter()
            .for_each(|pattern| draw_mark(canvas, cross, pattern, viewport.theme.floor));
    }
    for side in [-0.21, 0.21] {
        let eye = centre + ahead * 0.16 + ahead.perp() * side;
        canvas.rect(around(eye, Vec2::splat(viewport.cell * 0.2)), viewport.theme.floor);
    }
}
