//! What a medal looks like.

use crate::paint::{Canvas, Color, Theme, Vec2, vec2};
use snake_protocol::rules::Medal;

/// A medal, or the empty ring of one that is still to be won.
#[derive(Clone, Copy)]
pub(crate) struct MedalPicture {
    pub medal: Medal,
    pub is_won: bool,
}

impl MedalPicture {
    pub(crate) fn won(medal: Medal) -> Self {
        Self { medal, is_won: true }
    }

    /// One, two or three pips tell the medals apart without colour.
    pub(crate) fn draw(self, canvas: &mut Canvas, centre: Vec2, radius: f32, theme: &Theme) {
        let (color, pips): (u32, &[Vec2]) = match self.medal {
            Medal::Bronze => (0xd98c4f, &[Vec2::ZERO]),
            Medal::Silver => (0xcdd6e4, &[vec2(-0.28, 0.0), vec2(0.28, 0.0)]),
            Medal::Gold => (0xffd257, &[vec2(0.0, -0.3), vec2(-0.28, 0.19), vec2(0.28, 0.19)]),
        };
        let color = theme.tint(Color::hex(color));
        if self.is_won {
            canvas.disc(centre, radius, color);
            canvas.ring(centre, radius * 0.78, (radius * 0.07).max(1.0), color.mix(Color::BLACK, 0.3));
        } else {
            canvas.ring(centre, radius - 1.0, 1.5, color.faded(0.6));
        }
        let ink = if self.is_won { color.mix(Color::BLACK, 0.7) } else { color.faded(0.6) };
        for &pip in pips {
            canvas.disc(centre + pip * radius, radius * 0.18, ink);
        }
    }
}
