//! The four looks: their colours, typeface and panels.

use super::{Canvas, Color, Face, Pen, Rect, inset};
use snake_protocol::rules::Look;

/// After Okabe and Ito's palette for colour blindness, lightened for a dark board.
const SNAKES: [u32; 8] = [0x2fd6a0, 0xf5a623, 0x62bdf5, 0xe88fc2, 0xf3e95a, 0x5b7ff0, 0xec6a2c, 0xc5ccd8];

/// The colours and lettering of one look.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub look: Look,
    pub face: Face,
    pub backdrop: Color,
    pub floor: Color,
    pub panel: Color,
    pub line: Color,
    pub wall: Color,
    pub text: Color,
    pub dim: Color,
    pub accent: Color,
    pub gold: Color,
    pub danger: Color,
    pub radius: f32,
}

impl Theme {
    pub(crate) fn of(look: Look) -> Self {
        let (face, radius, colors) = match look {
            Look::Terminal => (
                Face::Mono,
                0.0,
                [
                    0x070b08, 0x070b08, 0x0b120d, 0x27503a, 0x5c9472, 0xc9f2d6, 0x7aa88a, 0x4be585, 0xf3d95a,
                    0xff7a6b,
                ],
            ),
            Look::Oled => (
                Face::Pixel,
                0.0,
                [0, 0, 0, 0x8fe3ff, 0x8fe3ff, 0x8fe3ff, 0x8fe3ff, 0x8fe3ff, 0x8fe3ff, 0x8fe3ff],
            ),
            Look::Blocks => (
                Face::Sans,
                0.0,
                [
                    0x1d1d21, 0x0c0c0e, 0x27272d, 0x42424b, 0x6b6b78, 0xf4f4f5, 0xa3a3ad, 0x2fd6a0, 0xf3d95a,
                    0xff5d5d,
                ],
            ),
            _ => (
                Face::Sans,
                10.0,
                [
                    0x0b101c, 0x151d30, 0x182137, 0x2b3857, 0x46578a, 0xeef2fa, 0x93a1c0, 0x2fd6a0, 0xffd257,
                    0xff6470,
                ],
            ),
        };
        let [backdrop, floor, panel, line, wall, text, dim, accent, gold, danger] = colors.map(Color::hex);
        Self { look, face, backdrop, floor, panel, line, wall, text, dim, accent, gold, danger, radius }
    }

    /// The look's lettering at a size.
    pub(crate) fn pen(&self, size: f32) -> Pen {
        let size = if self.face == Face::Mono { size * 0.94 } else { size };
        Pen { face: self.face, size, color: self.text, align: 0.0 }
    }

    /// The lettering for things of second importance.
    pub(crate) fn dim_pen(&self, size: f32) -> Pen {
        self.pen(size).color(self.dim)
    }

    /// A colour, unless this look has only one.
    pub(crate) fn tint(&self, color: Color) -> Color {
        if self.look == Look::Oled { self.text } else { color }
    }

    /// The n-th snake colour.
    pub(crate) fn snake(&self, number: usize) -> Color {
        self.tint(Color::hex(SNAKES[number % SNAKES.len()]))
    }

    /// A surface for text.
    pub(crate) fn panel(&self, canvas: &mut Canvas, area: Rect) {
        canvas.rounded(area, self.radius * 1.4, self.line);
        let edge = canvas.scale().round().max(1.0) / canvas.scale();
        canvas.rounded(inset(area, edge), self.radius * 1.4 - edge, self.panel);
    }
}
