//! The parts of a board that don't move: floor, border, walls, hazards and portals.

use super::Viewport;
use super::looks::painter;
use crate::paint::{Canvas, Color, Rect, inset, vec2};
use snake_protocol::rules::{Board, Cell, Grid, Ground};

const PORTALS: [u32; 4] = [0xb48cff, 0x4fe0e8, 0xff9ad5, 0xffc46b];

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, board: &Board) {
    let theme = &viewport.theme;
    canvas.rect(viewport.area, theme.floor);
    // Finer than this, a chequered floor is only noise.
    let textured = viewport.cell * canvas.scale() >= 9.0;
    let painter = painter(theme);
    let (columns, rows) = viewport.lines_in_sight(board.grid());
    for &y in &rows {
        for &x in &columns {
            let cell = Cell::new(x, y);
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
    }
    for (&cell, &layers) in board.hazards() {
        viewport.draw_hazard(canvas, cell, layers);
    }
}

/// Portals go over the snakes, which seem to pass into them.
pub(super) fn draw_portals(canvas: &mut Canvas, viewport: &Viewport, grid: &Grid) {
    for (twins, letter) in grid.portals.iter().zip('A'..) {
        for &cell in twins {
            viewport.draw_portal(canvas, cell, letter);
        }
    }
}

impl Viewport {
    /// A deadly edge is a solid line, and one that `wraps` is dashed. Where the board goes on out of sight, there is
    /// a hairline.
    pub(crate) fn draw_border(&self, canvas: &mut Canvas, wraps: bool) {
        let Self { area, board, cell, repeats, ref theme, .. } = *self;
        if self.is_partial() {
            canvas.rect(inset(area, -1.0), theme.backdrop.mix(theme.line, 0.6));
        }
        // An edge that has scrolled away leaves no line.
        let left = !repeats.x && (board.x - area.x).abs() < 0.5;
        let right = !repeats.x && (board.right() - area.right()).abs() < 0.5;
        let top = !repeats.y && (board.y - area.y).abs() < 0.5;
        let bottom = !repeats.y && (board.bottom() - area.bottom()).abs() < 0.5;
        if !wraps {
            let [left, right, top, bottom] =
                [left, right, top, bottom].map(|shows| if shows { 4.0 } else { 0.0 });
            let outer = Rect::new(area.x - left, area.y - top, area.w + left + right, area.h + top + bottom);
            let radius = if self.is_partial() { 0.0 } else { theme.radius * 0.6 };
            return canvas.rounded(outer, radius, theme.wall);
        }
        let dashes = |from: f32, length: f32| {
            (0..(length / cell).round() as usize).map(move |n| from + (n as f32 + 0.25) * cell)
        };
        for (shows, y) in [(top, area.y - 2.0), (bottom, area.bottom())] {
            if shows {
                for x in dashes(area.x, area.w) {
                    canvas.rect(Rect::new(x, y, cell / 2.0, 2.0), theme.line);
                }
            }
        }
        for (shows, x) in [(left, area.x - 2.0), (right, area.right())] {
            if shows {
                for y in dashes(area.y, area.h) {
                    canvas.rect(Rect::new(x, y, 2.0, cell / 2.0), theme.line);
                }
            }
        }
    }

    pub(crate) fn draw_hazard(&self, canvas: &mut Canvas, cell: Cell, layers: u8) {
        let theme = &self.theme;
        let square = self.square(cell);
        if !theme.traits.monochrome {
            canvas.rect(square, theme.floor.mix(theme.danger, 0.12 + 0.06 * f32::from(layers.min(4))));
        }
        let slant = vec2(0.2, -0.2) * self.cell;
        let color = theme.floor.mix(theme.danger, 0.5);
        canvas
            .band([square.center() - slant, square.center() + slant].map(|at| (at, self.cell * 0.03, color)));
    }

    /// One end of a portal. Twins share a capital letter, and with it a colour.
    pub(crate) fn draw_portal(&self, canvas: &mut Canvas, cell: Cell, letter: char) {
        let theme = &self.theme;
        let color = theme.tint(Color::hex(PORTALS[(letter as usize - 'A' as usize) % PORTALS.len()]));
        painter(theme).portal(canvas, self, cell, color);
        canvas.text(
            &letter.to_string(),
            self.centre(cell),
            theme.pen(self.cell * 0.62).color(color).centred(),
        );
    }
}
