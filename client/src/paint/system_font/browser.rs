//! The browser's own text drawing. The other half is `client/web/page/text.js`.

#![allow(unsafe_code)]

use super::Picture;

#[link(wasm_import_module = "text")]
unsafe extern "C" {
    safe fn measure_text(text: *const u8, length: usize, size: u32) -> f32;
    safe fn draw_text(
        text: *const u8,
        length: usize,
        size: u32,
        x: usize,
        y: usize,
        width: usize,
        height: usize,
    );
    fn take_pixels(to: *mut u8, length: usize);
}

pub(super) fn measure(text: &str, size: u16) -> f32 {
    measure_text(text.as_ptr(), text.len(), size.into())
}

pub(super) fn draw(text: &str, size: u16, picture: &mut Picture) {
    let (x, y) = picture.origin;
    draw_text(text.as_ptr(), text.len(), size.into(), x, y, picture.width, picture.height);
    let bytes = picture.pixels.as_flattened_mut();
    // SAFETY: the page writes no more than the length given.
    unsafe { take_pixels(bytes.as_mut_ptr(), bytes.len()) };
}
