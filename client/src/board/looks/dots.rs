//! Pictures made of square dots, which the square looks share.

use super::ItemPicture;
use crate::board::{Figure, Viewport};
use crate::paint::{Canvas, Color, Rect, Vec2, vec2};
use snake_protocol::rules::Item;

/// Marks on a grid of three by three, a row to each octal digit.
const MARKS: [u16; 8] = [0o777, 0o020, 0o070, 0o505, 0o222, 0o421, 0o272, 0o252];

pub(super) fn around(centre: Vec2, size: Vec2) -> Rect {
    Rect::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
}

pub(super) fn draw_mark(canvas: &mut Canvas, area: Rect, pattern: usize, color: Color) {
    let third = area.size() / 3.0;
    for bit in (0..9).filter(|bit| MARKS[pattern] >> bit & 1 == 1) {
        let corner = area.point() + vec2((bit % 3) as f32, (bit / 3) as f32) * third;
        canvas.rect(Rect::new(corner.x, corner.y, third.x, third.y), color);
    }
}

pub(super) fn draw_eyes(canvas: &mut Canvas, viewport: &Viewport, figure: &Figure) {
    let centre = viewport.centre(figure.snake.head());
    let ahead = viewport.way(figure.facing) * viewport.cell;
    if figure.dead {
        let cross = around(centre, Vec2::splat(viewport.cell * 0.6));
        for pattern in [3, 1] {
            draw_mark(canvas, cross, pattern, viewport.theme.floor);
        }
        return;
    }
    for side in [-0.21, 0.21] {
        let eye = centre + ahead * 0.16 + ahead.perp() * side;
        canvas.rect(around(eye, Vec2::splat(viewport.cell * 0.2)), viewport.theme.floor);
    }
}

pub(super) fn draw_item(canvas: &mut Canvas, ItemPicture { item, centre, size, color }: ItemPicture) {
    // Each picture is five dots by five, a row to a number.
    let rows = match item {
        Item::Food => [0b00100, 0b01110, 0b11111, 0b01110, 0b00100],
        Item::Golden => [0b10101, 0b01110, 0b11011, 0b01110, 0b10101],
        Item::Scissors => [0b10001, 0b01010, 0b00100, 0b11011, 0b11011],
        Item::Ghost => [0b01110, 0b10101, 0b11111, 0b11111, 0b10101],
        _ => [0b01110, 0b00010, 0b00100, 0b00000, 0b00100],
    };
    let dot = (size * 0.18 * canvas.scale()).round().max(1.0) / canvas.scale();
    for (y, row) in rows.into_iter().enumerate() {
        for x in 0..5 {
            if row >> (4 - x) & 1 == 1 {
                let corner = centre + (vec2(x as f32, y as f32) - 2.5) * dot;
                canvas.rect(Rect::new(corner.x, corner.y, dot, dot), color);
            }
        }
    }
}
