//! An invite as a picture that a phone's camera can read.

use crate::paint::{Canvas, Color, Rect, Vec2, vec2};
use qrcode::EcLevel;

/// The white margin that the standard asks for, in modules.
const QUIET_ZONE: usize = 4;

/// Draws QR codes, and keeps the last one, since encoding takes longer than a frame should.
#[derive(Default)]
pub(super) struct QrCode {
    link: String,
    /// Whether each module is dark, row by row.
    modules: Vec<bool>,
}

impl QrCode {
    /// Draws the code for `link` in the middle of `room`, in whole pixels. A link too long for any code leaves it empty.
    pub(super) fn draw(&mut self, canvas: &mut Canvas, room: Rect, link: &str) {
        if self.link != link {
            let code = qrcode::QrCode::with_error_correction_level(link, EcLevel::L);
            let colors = code.map(qrcode::QrCode::into_colors).unwrap_or_default();
            self.modules = colors.into_iter().map(|color| color == qrcode::Color::Dark).collect();
            self.link = link.to_owned();
        }
        let width = self.modules.len().isqrt();
        if width == 0 {
            return;
        }
        let scale = canvas.scale();
        let across = (width + 2 * QUIET_ZONE) as f32;
        let module = (room.size().min_element() * scale / across).floor().max(1.0) / scale;
        let corner = ((room.center() - across * module / 2.0) * scale).round() / scale;
        let square = |at: Vec2, side: f32| Rect::new(at.x, at.y, side, side);
        canvas.rect(square(corner, across * module), Color::WHITE);
        for (index, _) in self.modules.iter().enumerate().filter(|&(_, &is_dark)| is_dark) {
            let place = vec2((index % width + QUIET_ZONE) as f32, (index / width + QUIET_ZONE) as f32);
            canvas.rect(square(corner + place * module, module), Color::BLACK);
        }
    }
}
