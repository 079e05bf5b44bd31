//! The one texture: glyphs and discs, each rendered on first use at the size at which it is shown.

use super::pixel_font;
use fontdue::{Font, FontSettings};
use macroquad::math::{Rect, Vec2, vec2};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

/// The texture's width and height.
pub(crate) const ATLAS_SIDE: usize = 2048;
/// A texel that is always opaque, for flat shapes.
pub(super) const SOLID: Vec2 = vec2(2.0, 2.0);
const LARGEST_DISC: usize = 256;

static SANS: LazyLock<Font> = LazyLock::new(|| load(notosans::BOLD_TTF));
static MONO: LazyLock<Font> = LazyLock::new(|| load(epaint_default_fonts::HACK_REGULAR));

fn load(bytes: &[u8]) -> Font {
    let settings = FontSettings { scale: 64.0, load_substitutions: false, ..FontSettings::default() };
    Font::from_bytes(bytes, settings).expect("the built-in fonts are valid")
}

/// A typeface.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Sans,
    Mono,
    /// Three dots by five.
    Pixel,
}

impl Face {
    /// The outline font for a character, or `None` where the pixel font has it.
    fn font(self, letter: char) -> Option<&'static Font> {
        match self {
            Self::Pixel if pixel_font::has(letter) => None,
            Self::Mono if MONO.has_glyph(letter) => Some(&MONO),
            _ if SANS.has_glyph(letter) || !MONO.has_glyph(letter) => Some(&SANS),
            _ => Some(&MONO),
        }
    }

    /// How far a character moves the pen, in pixels.
    pub(super) fn advance(self, letter: char, size: u16) -> f32 {
        self.font(letter).map_or((pixel_font::WIDTH * dot(size)) as f32, |font| {
            font.metrics(letter, size.into()).advance_width
        })
    }

    /// The height of a capital, in pixels.
    pub(super) fn cap_height(self, size: u16) -> f32 {
        if self == Self::Pixel { 5.0 * dot(size) as f32 } else { f32::from(size) * 0.72 }
    }
}

/// The side of one dot of the pixel font.
fn dot(size: u16) -> usize {
    usize::from((size + 3) / 7).max(1)
}

/// A picture in the texture.
#[derive(Clone, Copy, Default)]
pub(super) struct Sprite {
    pub texels: Rect,
    /// From the pen on the baseline to the picture's top left corner.
    pub offset: Vec2,
}

/// Opacity for every texel, packed in shelves.
pub(crate) struct Atlas {
    pub opacity: Vec<u8>,
    changed_rows: Option<Range<usize>>,
    glyphs: HashMap<(Face, char, u16), Sprite>,
    discs: Vec<Option<Sprite>>,
    next: (usize, usize),
    shelf_height: usize,
    full: bool,
}

impl Atlas {
    pub(super) fn new() -> Self {
        let mut atlas = Self {
            opacity: vec![0; ATLAS_SIDE * ATLAS_SIDE],
            changed_rows: Some(0..ATLAS_SIDE),
            glyphs: HashMap::new(),
            discs: vec![None; LARGEST_DISC + 1],
            next: (0, 0),
            shelf_height: 0,
            full: false,
        };
        atlas.add(4, 4, |_, _| 255);
        atlas
    }

    /// Starts afresh if the last frame ran out of room, as resizing the window for long enough will.
    pub(super) fn make_room(&mut self) {
        if self.full {
            *self = Self::new();
        }
    }

    /// The rows to upload, which then count as uploaded.
    pub(crate) fn take_changed_rows(&mut self) -> Option<Range<usize>> {
        self.changed_rows.take()
    }

    pub(super) fn glyph(&mut self, face: Face, letter: char, size: u16) -> Sprite {
        if let Some(&sprite) = self.glyphs.get(&(face, letter, size)) {
            return sprite;
        }
        let sprite = if let Some(font) = face.font(letter) {
            let (shape, coverage) = font.rasterize(letter, size.into());
            let texels = self.add(shape.width, shape.height, |x, y| coverage[y * shape.width + x]);
            Sprite { texels, offset: vec2(shape.xmin as f32, -(shape.ymin as f32 + shape.height as f32)) }
        } else {
            let dot = dot(size);
            let opacity = |x, y| 255 * u8::from(pixel_font::is_lit(letter, x / dot, y / dot));
            let texels = self.add(pixel_font::WIDTH * dot, pixel_font::HEIGHT * dot, opacity);
            Sprite { texels, offset: vec2(0.0, -((pixel_font::ASCENT * dot) as f32)) }
        };
        self.glyphs.insert((face, letter, size), sprite);
        sprite
    }

    /// A disc about `diameter` pixels wide, inside a border of one clear texel.
    pub(super) fn disc(&mut self, diameter: f32) -> Rect {
        let exact = (diameter.ceil() as usize).max(2);
        let side = if exact <= 48 { exact } else { exact.next_multiple_of(16).min(LARGEST_DISC) };
        if let Some(sprite) = self.discs[side] {
            return sprite.texels;
        }
        let radius = side as f32 / 2.0;
        let texels = self.add(side + 2, side + 2, |x, y| {
            let distance = (vec2(x as f32, y as f32) - 0.5 - radius).length();
            ((radius - distance + 0.5).clamp(0.0, 1.0) * 255.0) as u8
        });
        self.discs[side] = Some(Sprite { texels, offset: Vec2::ZERO });
        texels
    }

    fn add(&mut self, width: usize, height: usize, opacity: impl Fn(usize, usize) -> u8) -> Rect {
        if self.next.0 + width > ATLAS_SIDE {
            self.next = (0, self.next.1 + self.shelf_height + 1);
            self.shelf_height = 0;
        }
        let (left, top) = self.next;
        if width > ATLAS_SIDE || top + height > ATLAS_SIDE {
            self.full = true;
            return Rect::default();
        }
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            self.opacity[(top + y) * ATLAS_SIDE + left + x] = opacity(x, y);
        }
        self.next.0 += width + 1;
        self.shelf_height = self.shelf_height.max(height);
        let rows = self.changed_rows.take().unwrap_or(top..top);
        self.changed_rows = Some(rows.start.min(top)..rows.end.max(top + height));
        Rect::new(left as f32, top as f32, width as f32, height as f32)
    }
}
