//! Drawing without a window: shapes and text become textured quads, which the shell hands to the GPU.

mod atlas;
mod canvas;
mod color;
mod outline;
mod pixel_font;
mod quad;
mod runs;
mod system_font;
mod text;
mod theme;

pub(crate) use atlas::{ATLAS_SIDE, Face};
pub(crate) use canvas::{Canvas, inset};
pub(crate) use color::Color;
pub(crate) use macroquad::math::{Rect, Vec2, vec2};
pub(crate) use outline::{Content, Outline, Part, Role};
pub(crate) use quad::{Corner, Quad};
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use system_font::find_system_fonts;
pub(crate) use text::Pen;
pub(crate) use theme::{Theme, USUAL_LOOK};
