//! Text in the system's fonts, for the scripts and emoji that the built-in ones lack.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use desktop::find_system_fonts;

#[cfg(target_arch = "wasm32")]
use browser as shaper;
#[cfg(not(target_arch = "wasm32"))]
use desktop as shaper;
use std::cell::RefCell;
use std::collections::HashMap;

/// Text is measured once, at this size, and its width is scaled.
const MEASURED_SIZE: u16 = 64;
const MOST_WIDTHS: usize = 4096;

thread_local! {
    static WIDTHS: RefCell<HashMap<String, f32>> = RefCell::default();
}

/// Text in white, or emoji in their colours.
pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Where the pen starts, on the baseline.
    pub origin: (usize, usize),
    /// Red, green, blue and opacity, row by row.
    pub pixels: Vec<[u8; 4]>,
}

impl Picture {
    pub(super) fn has_colors(&self) -> bool {
        self.pixels.iter().any(|&[red, green, blue, opacity]| opacity > 127 && red.min(green).min(blue) < 200)
    }
}

/// How far a text moves the pen, in pixels.
pub(super) fn width(text: &str, size: u16) -> f32 {
    let measured = WIDTHS.with_borrow_mut(|widths| {
        if let Some(&width) = widths.get(text) {
            return width;
        }
        if widths.len() >= MOST_WIDTHS {
            widths.clear();
        }
        *widths.entry(text.to_owned()).or_insert(shaper::measure(text, MEASURED_SIZE))
    });
    measured * f32::from(size) / f32::from(MEASURED_SIZE)
}

/// Draws a text in a box of at most `widest` pixels. The box cuts off a tower of accents.
pub(super) fn draw(text: &str, size: u16, widest: usize) -> Picture {
    let em = usize::from(size);
    let margin = em / 4 + 1;
    let width = (width(text, size).ceil() as usize + 2 * margin).min(widest);
    let ascent = em + margin;
    let height = ascent + 2 * margin;
    let mut picture =
        Picture { width, height, origin: (margin, ascent), pixels: vec![[0; 4]; width * height] };
    shaper::draw(text, size, &mut picture);
    picture
}
