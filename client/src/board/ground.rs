//! The parts of a board that don't move: floor, border, walls, hazards and portals.

use super::Viewport;
use super::looks::painter;
use crate::paint::{Canvas, Color, Rect, inset, vec2};
use snake_protocol::rules::{Board, Grid, Ground};

const PORTALS: [u32; 4] = [0xb48cff, 0x4fe0e8, 0xff9ad5, 0xffc46b];

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, board: &Board) {
    let theme = &viewport.theme;
    draw_border(canvas, viewport, board.grid());
    // Finer than this, a chequered floor is only noise.
    let textured = viewport.cell * canvas.scale() >= 9.0;
    let painter = painter(theme);
    for cell in board.grid().bounds().cells() {
        match board.ground(cell) {
            Ground::Wall => painter.wall(canvas, viewport, board, cell),
            Ground::Closing => painter.closing(canvas, viewport, cell),
            Ground::Unknown(_) => canvas.frame(
                inset(viewport.square(cell), viewport.cell * 0.12),
                viewport.cell * 0.06,
                theme.dim,
            ),
            _ if textured => painter.floor(canvas, viewport, board, cell),
            _ => {}
        }
    }
    for (&cell, &layers) in board.hazards() {
        let square = viewport.square(cell);
        if !theme.traits.monochrome {
            canvas.rect(square, theme.floor.mix(theme.danger, 0.12 + 0.06 * f32::from(layers.min(4))));
        }
        let slant = vec2(0.2, -0.2) * viewport.cell;
        let color = theme.floor.mix(theme.danger, 0.5);
        canvas.band(
            [square.center() - slant, square.center() + slant].map(|at| (at, viewport.cell * 0.03, color)),
        );
    }
}

/// A deadly edge is a solid line and a wrapping one is dashed.
fn draw_border(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid) {
    let theme = &viewport.theme;
    let area = viewport.area;
    if grid.wrap {
        let dash = viewport.cell / 2.0;
        for x in (0..grid.width).map(|x| area.x + (f32::from(x) + 0.25) * viewport.cell) {
            for y in [area.y - 2.0, area.bottom()] {
                canvas.rect(Rect::new(x, y, dash, 2.0), theme.line);
            }
        }
        for y in (0..grid.height).map(|y| area.y + (f32::from(y) + 0.25) * viewport.cell) {
            for x in [area.x - 2.0, area.right()] {
                canvas.rect(Rect::new(x, y, 2.0, dash), theme.line);
            }
        }
    } else {
        canvas.rounded(inset(area, -4.0), theme.radius * 0.6, theme.wall);
    }
    canvas.rect(area, theme.floor);
}

/// Portals go over the snakes, which seem to pass into them. Twins share a letter as well as a colour.
pub(super) fn draw_portals(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid) {
    let theme = &viewport.theme;
    for ((number, twins), letter) in grid.portals.iter().enumerate().zip('A'..) {
        let color = theme.tint(Color::hex(PORTALS[number % PORTALS.len()]));
        for &cell in twins {
            painter(theme).portal(canvas, viewport, cell, color);
            canvas.text(
                &letter.to_string(),
                viewport.centre(cell),
                theme.pen(viewport.cell * 0.62).color(color).centred(),
            );
        }
    }
}
