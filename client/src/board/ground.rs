//! The parts of a board that don't move: floor, border, walls, hazards and portals.

use super::Viewport;
use crate::paint::{Canvas, Color, Rect, inset, vec2};
use snake_protocol::rules::{Board, Cell, Direction, Grid, Ground, Look};

const PORTALS: [u32; 4] = [0xb48cff, 0x4fe0e8, 0xff9ad5, 0xffc46b];

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, board: &Board) {
    let theme = &viewport.theme;
    draw_border(canvas, viewport, board.grid());
    // Finer than this, a chequered floor is only noise.
    let textured = viewport.cell * canvas.scale() >= 9.0;
    let warning = theme.floor.mix(theme.danger, 0.3 + 0.12 * (viewport.time * 7.0).sin());
    for cell in board.grid().bounds().cells() {
        let square = viewport.square(cell);
        match (board.ground(cell), theme.look) {
            (Ground::Wall, _) => draw_wall(canvas, viewport, board, cell),
            (Ground::Closing, Look::Terminal) => {
                viewport.character(canvas, '!', square.center(), theme.danger)
            }
            (Ground::Closing, Look::Oled) => canvas.rect(inset(square, viewport.cell * 0.4), theme.text),
            (Ground::Closing, _) => canvas.rect(square, warning),
            (Ground::Unknown(_), _) => {
                canvas.frame(inset(square, viewport.cell * 0.12), viewport.cell * 0.06, theme.dim)
            }
            (_, Look::Terminal) if textured && board.is_free(cell) => {
                canvas.disc(square.center(), (viewport.cell * 0.04).max(0.8), theme.line);
            }
            (_, Look::Modern) if textured && (cell.x ^ cell.y) & 1 == 0 => {
                canvas.rect(square, theme.floor.mix(Color::WHITE, 0.018));
            }
            _ => {}
        }
    }
    for (&cell, &layers) in board.hazards() {
        let square = viewport.square(cell);
        if theme.look != Look::Oled {
            canvas.rect(square, theme.floor.mix(theme.danger, 0.12 + 0.06 * f32::from(layers.min(4))));
        }
        let (slant, color) = (vec2(0.2, -0.2) * viewport.cell, theme.floor.mix(theme.danger, 0.5));
        canvas.band(
            [square.center() - slant, square.center() + slant].map(|at| (at, viewport.cell * 0.03, color)),
        );
    }
}

/// A deadly edge is a solid line and a wrapping one is dashed.
fn draw_border(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid) {
    let (theme, area) = (&viewport.theme, viewport.area);
    if grid.wrap {
        let dash = viewport.cell / 2.0;
        for x in (0..grid.width).map(|x| area.x + (f32::from(x) + 0.25) * viewport.cell) {
            [area.y - 2.0, area.bottom()]
                .into_iter()
                .for_each(|y| canvas.rect(Rect::new(x, y, dash, 2.0), theme.line));
        }
        for y in (0..grid.height).map(|y| area.y + (f32::from(y) + 0.25) * viewport.cell) {
            [area.x - 2.0, area.right()]
                .into_iter()
                .for_each(|x| canvas.rect(Rect::new(x, y, 2.0, dash), theme.line));
        }
    } else {
        canvas.rounded(inset(area, -4.0), theme.radius * 0.6, theme.wall);
    }
    canvas.rect(area, theme.floor);
}

fn draw_wall(canvas: &mut Canvas, viewport: &Viewport, board: &Board, cell: Cell) {
    let (theme, square) = (&viewport.theme, viewport.square(cell));
    match theme.look {
        Look::Terminal => canvas.rect(square, theme.line),
        Look::Blocks => canvas.rect(square, theme.wall),
        Look::Oled => {
            let quarter = viewport.cell / 4.0;
            for (x, y) in (0..16).map(|i| (i % 4, i / 4)).filter(|(x, y)| (x + y) % 2 == 0) {
                let corner = square.point() + vec2(x as f32, y as f32) * quarter;
                canvas.rect(Rect::new(corner.x, corner.y, quarter, quarter), theme.wall);
            }
        }
        _ => {
            let open =
                |way| board.grid().beside(cell, way).is_some_and(|next| board.ground(next) != Ground::Wall);
            let lip = viewport.cell * 0.14;
            canvas.rect(square, theme.wall.mix(theme.floor, 0.25));
            if open(Direction::Up) {
                canvas.rect(Rect { h: lip, ..square }, theme.wall.mix(Color::WHITE, 0.1));
            }
            if open(Direction::Down) {
                canvas.rect(
                    Rect { y: square.bottom() - lip, h: lip, ..square },
                    theme.wall.mix(theme.floor, 0.6),
                );
            }
        }
    }
}

/// Portals go over the snakes, which seem to pass into them. Twins share a letter as well as a colour.
pub(super) fn draw_portals(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid) {
    let theme = &viewport.theme;
    for ((number, twins), letter) in grid.portals.iter().enumerate().zip('A'..) {
        let color = theme.tint(Color::hex(PORTALS[number % PORTALS.len()]));
        for &cell in twins {
            let (centre, size) = (viewport.centre(cell), viewport.cell);
            if theme.look == Look::Modern {
                canvas.disc(centre, size * 0.75, color.faded(0.14));
                canvas.disc(centre, size * 0.55, theme.backdrop.mix(color, 0.15));
                for start in [0.0, 0.5].map(|half| half + viewport.time * 0.4) {
                    canvas.arc(centre, size * 0.52, size * 0.13, start..start + 0.4, color);
                }
            } else {
                canvas.rect(viewport.square(cell), theme.floor);
                canvas.frame(viewport.square(cell), size * 0.1, color);
            }
            canvas.text(&letter.to_string(), centre, theme.pen(size * 0.62).color(color).centred());
        }
    }
}
