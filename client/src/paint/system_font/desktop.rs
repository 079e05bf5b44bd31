//! The installed fonts, chosen, shaped and drawn by cosmic-text.

use super::Picture;
use cosmic_text::{Attrs, Buffer, Color, FontSystem, Metrics, Shaping, SwashCache};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

static FONTS: LazyLock<Mutex<FontSystem>> = LazyLock::new(|| {
    let mut fonts = FontSystem::new();
    // The shaper panics on a system with no font at all.
    fonts.db_mut().load_font_data(notosans::BOLD_TTF.to_vec());
    Mutex::new(fonts)
});

/// Starts listing the installed fonts, which can take a second. Otherwise a game would stall as a guest joins.
pub(crate) fn find_system_fonts() {
    std::thread::spawn(|| LazyLock::force(&FONTS));
}

fn fonts() -> MutexGuard<'static, FontSystem> {
    FONTS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn shape(text: &str, size: u16, fonts: &mut FontSystem) -> Buffer {
    let mut buffer = Buffer::new_empty(Metrics::relative(size.into(), 1.0));
    buffer.set_text(text, &Attrs::new(), Shaping::Advanced, None);
    buffer.shape_until_scroll(fonts, false);
    buffer
}

pub(super) fn measure(text: &str, size: u16) -> f32 {
    shape(text, size, &mut fonts()).layout_runs().next().map_or(0.0, |line| line.line_w)
}

pub(super) fn draw(text: &str, size: u16, picture: &mut Picture) {
    let fonts = &mut *fonts();
    let buffer = shape(text, size, fonts);
    let Some(line) = buffer.layout_runs().next() else { return };
    let mut glyphs = SwashCache::new();
    for glyph in line.glyphs {
        let glyph = glyph.physical((picture.origin.0 as f32, picture.origin.1 as f32), 1.0);
        glyphs.with_pixels(fonts, glyph.cache_key, Color::rgb(255, 255, 255), |x, y, color| {
            let (Ok(x), Ok(y)) = (usize::try_from(glyph.x + x), usize::try_from(glyph.y + y)) else { return };
            if x < picture.width && y < picture.height {
                // Joined letters overlap.
                let pixel = &mut picture.pixels[y * picture.width + x];
                let [red, green, blue, _] = if color.a() > pixel[3] { color.as_rgba() } else { *pixel };
                *pixel = [red, green, blue, pixel[3].saturating_add(color.a())];
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::paint::system_font::{draw, width};

    #[test]
    #[ignore = "needs Noto's fonts for Chinese, Japanese, Korean, Arabic and emoji"]
    fn every_script_is_drawn_as_itself() {
        let pixels = |text| draw(text, 32, 500).pixels;
        // Two characters that no font had would be the same box.
        for (one, another) in [("小", "蛇"), ("へ", "び"), ("뱀", "길"), ("ع", "ي"), ("🐍", "🎉")]
        {
            assert!(pixels(one) != pixels(another), "{one} looks like {another}");
        }
        assert!(width("سسس", 32) < 2.5 * width("س", 32), "Arabic letters join");
        assert!(draw("🐍", 32, 500).has_colors());
        assert!(!draw("蛇", 32, 500).has_colors());
    }
}
