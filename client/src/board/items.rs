//! Things to eat. Each has a shape of its own, so that colour is never the only clue.

use super::Viewport;
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, vec2};
use snake_protocol::rules::{Board, Item, Look};

/// An item shrinks over its last steps.
const FADING_STEPS: f32 = 15.0;

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, board: &Board) {
    for (&cell, lying) in board.items() {
        let left =
            lying.until.map_or(1.0, |until| (until.since(board.tick()) as f32 / FADING_STEPS).min(1.0));
        let beat = (viewport.time * 4.0 + f32::from(cell.x) + f32::from(cell.y) * 0.7).sin();
        let size = match viewport.theme.look {
            Look::Modern => (1.0 + 0.05 * beat) * (0.55 + 0.45 * left),
            _ if left < 1.0 => 0.75,
            _ => 1.0,
        };
        draw_item(canvas, &viewport.theme, lying.item, viewport.centre(cell), viewport.cell * size);
    }
}

/// Draws one item to fill a square of side `size`. One from a later version is a question mark.
pub(crate) fn draw_item(canvas: &mut Canvas, theme: &Theme, item: Item, centre: Vec2, size: f32) {
    // Each picture is five dots by five, a row to a number.
    let (color, letter, dots) = match item {
        Item::Food => (theme.danger, "*", [0b00100, 0b01110, 0b11111, 0b01110, 0b00100]),
        Item::Golden => (theme.gold, "$", [0b10101, 0b01110, 0b11011, 0b01110, 0b10101]),
        Item::Scissors => (Color::hex(0x9fdcff), "X", [0b10001, 0b01010, 0b00100, 0b11011, 0b11011]),
        Item::Ghost => (Color::hex(0xe2d9ff), "G", [0b01110, 0b10101, 0b11111, 0b11111, 0b10101]),
        _ => (theme.text, "?", [0b01110, 0b00010, 0b00100, 0b00000, 0b00100]),
    };
    let color = theme.tint(color);
    let at = |x: f32, y: f32| centre + vec2(x, y) * size;
    let square = |corner: Vec2, side: f32| Rect::new(corner.x, corner.y, side, side);
    match (theme.look, item) {
        (Look::Terminal, _) => {
            // An asterisk is small and sits high.
            let (grow, drop) = if item == Item::Food { (1.5, 0.2) } else { (1.15, 0.0) };
            canvas.text(letter, at(0.0, drop), theme.pen(size * grow).color(color).centred());
        }
        (Look::Blocks, Item::Food) => canvas.rect(square(at(-0.32, -0.32), size * 0.64), color),
        (Look::Modern, Item::Food) => {
            canvas.disc(centre, size * 0.62, color.faded(0.1));
            canvas.disc(at(0.0, 0.04), size * 0.37, color);
            canvas.disc(at(-0.13, -0.08), size * 0.09, color.mix(Color::WHITE, 0.6));
            canvas.stroke(&[at(0.05, -0.34), at(0.2, -0.42)], size * 0.075, Color::hex(0x7ddc6a));
        }
        (Look::Modern, Item::Golden) => {
            canvas.disc(centre, size * 0.85, color.faded(0.16));
            for point in (0..5).map(|i| Vec2::from_angle((i as f32 / 5.0 - 0.25) * std::f32::consts::TAU)) {
                canvas
                    .band([(centre, size * 0.26, color), (centre + point * size * 0.52, size * 0.04, color)]);
            }
            canvas.disc(centre, size * 0.17, color.mix(Color::WHITE, 0.55));
        }
        (Look::Modern, Item::Scissors) => {
            for side in [-1.0, 1.0] {
                canvas.stroke(&[at(side * 0.26, -0.42), at(side * -0.13, 0.14)], size * 0.06, color);
                canvas.ring(at(side * 0.23, 0.28), size * 0.15, size * 0.1, color);
            }
        }
        (Look::Modern, Item::Ghost) => {
            canvas.disc(centre, size * 0.7, color.faded(0.12));
            canvas.disc(at(0.0, -0.08), size * 0.36, color);
            for x in [-0.24, 0.0, 0.24] {
                canvas.stroke(&[at(x, -0.05), at(x, 0.3)], size * 0.12, color);
            }
            [-0.14, 0.14].into_iter().for_each(|x| canvas.disc(at(x, -0.08), size * 0.08, theme.floor));
        }
        _ => {
            let dot = (size * 0.18 * canvas.scale()).round().max(1.0) / canvas.scale();
            for (x, y) in (0..25).map(|i| (i % 5, i / 5)).filter(|&(x, y)| dots[y] >> (4 - x) & 1 == 1) {
                canvas.rect(square(centre + (vec2(x as f32, y as f32) - 2.5) * dot, dot), color);
            }
        }
    }
}
