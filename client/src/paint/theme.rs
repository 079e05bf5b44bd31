//! The four looks: their colours, typeface and panels.

use super::{Canvas, Color, Face, Pen, Rect, inset};
use snake_protocol::rules::Look;

/// After Okabe and Ito's palette for colour blindness, lightened for a dark board.
const SNAKES: [u32; 8] = [0x2fd6a0, 0xf5a623, 0x62bdf5, 0xe88fc2, 0xf3e95a, 0x5b7ff0, 0xec6a2c, 0xc5ccd8];
const OLED_BLUE: Color = Color::hex(0x8fe3ff);

/// The look of menus, and of a mode whose look this version does not know.
pub(crate) const USUAL_LOOK: Look = Look::Modern;

/// What a look asks of the code that draws around the board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traits {
    /// Shapes are round, and snakes slide between cells. Otherwise everything is square and jumps.
    pub smooth: bool,
    /// There is one colour on black, so only outlines and patterns tell things apart.
    pub monochrome: bool,
    /// It imitates a plain display: the logo is text, and a snake that is alone has no pattern.
    pub plain: bool,
    /// A log of events stands beside the board.
    pub has_log: bool,
}

/// The colours and lettering of one look. How it draws a board is in `board::looks`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Theme {
    pub look: Look,
    pub traits: Traits,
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

const MODERN: Theme = Theme {
    look: Look::Modern,
    traits: Traits { smooth: true, monochrome: false, plain: false, has_log: false },
    face: Face::Sans,
    backdrop: Color::hex(0x0b101c),
    floor: Color::hex(0x151d30),
    panel: Color::hex(0x182137),
    line: Color::hex(0x2b3857),
    wall: Color::hex(0x46578a),
    text: Color::hex(0xeef2fa),
    dim: Color::hex(0x93a1c0),
    accent: Color::hex(0x2fd6a0),
    gold: Color::hex(0xffd257),
    danger: Color::hex(0xff6470),
    radius: 10.0,
};

const TERMINAL: Theme = Theme {
    look: Look::Terminal,
    traits: Traits { smooth: false, monochrome: false, plain: true, has_log: true },
    face: Face::Mono,
    backdrop: Color::hex(0x070b08),
    floor: Color::hex(0x070b08),
    panel: Color::hex(0x0b120d),
    line: Color::hex(0x27503a),
    wall: Color::hex(0x5c9472),
    text: Color::hex(0xc9f2d6),
    dim: Color::hex(0x7aa88a),
    accent: Color::hex(0x4be585),
    gold: Color::hex(0xf3d95a),
    danger: Color::hex(0xff7a6b),
    radius: 0.0,
};

const OLED: Theme = Theme {
    look: Look::Oled,
    traits: Traits { smooth: false, monochrome: true, plain: true, has_log: false },
    face: Face::Pixel,
    backdrop: Color::BLACK,
    floor: Color::BLACK,
    panel: Color::BLACK,
    line: OLED_BLUE,
    wall: OLED_BLUE,
    text: OLED_BLUE,
    dim: OLED_BLUE,
    accent: OLED_BLUE,
    gold: OLED_BLUE,
    danger: OLED_BLUE,
    radius: 0.0,
};

const BLOCKS: Theme = Theme {
    look: Look::Blocks,
    traits: Traits { smooth: false, monochrome: false, plain: false, has_log: false },
    face: Face::Sans,
    backdrop: Color::hex(0x1d1d21),
    floor: Color::hex(0x0c0c0e),
    panel: Color::hex(0x27272d),
    line: Color::hex(0x42424b),
    wall: Color::hex(0x6b6b78),
    text: Color::hex(0xf4f4f5),
    dim: Color::hex(0xa3a3ad),
    accent: Color::hex(0x2fd6a0),
    gold: Color::hex(0xf3d95a),
    danger: Color::hex(0xff5d5d),
    radius: 0.0,
};

impl Theme {
    /// Every look, in the order that the settings offer them.
    pub(crate) const ALL: [Self; 4] = [MODERN, TERMINAL, OLED, BLOCKS];

    pub(crate) fn of(look: Look) -> Self {
        Self::ALL.into_iter().find(|theme| theme.look == look).unwrap_or(MODERN)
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
        if self.traits.monochrome { self.text } else { color }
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
