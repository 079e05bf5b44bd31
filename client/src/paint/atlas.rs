//! The one texture: glyphs and discs, each rendered on first use at the size at which it is shown.

use super::{pixel_font, system_font};
use fontdue::{Font, FontSettings};
use macroquad::math::{Rect, Vec2, vec2};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

/// The texture's width and height.
pub(crate) const ATLAS_SIDE: usize = 2048;
/// A texel that is always opaque, for flat shapes.
pub(super) const SOLID: Rect = Rect::new(2.0, 2.0, 0.0, 0.0);
const LARGEST_DISC: usize = 256;

#[cfg(not(target_arch = "wasm32"))]
static FONT_FILES: [&[u8]; 2] = [notosans::BOLD_TTF, epaint_default_fonts::HACK_REGULAR];
/// The same two, which `build.rs` has cut down to Latin letters.
#[cfg(target_arch = "wasm32")]
static FONT_FILES: [&[u8]; 2] = [
    include_bytes!(concat!(env!("OUT_DIR"), "/sans.ttf")),
    include_bytes!(concat!(env!("OUT_DIR"), "/mono.ttf")),
];

static SANS: LazyLock<Font> = LazyLock::new(|| load(FONT_FILES[0]));
static MONO: LazyLock<Font> = LazyLock::new(|| load(FONT_FILES[1]));

fn load(bytes: &[u8]) -> Font {
    let settings = FontSettings { scale: 64.0, load_substitutions: false, ..FontSettings::default() };
    Font::from_bytes(bytes, settings).expect("the built-in fonts are valid")
}

/// Whether a character can be drawn without the system's fonts.
pub(super) fn is_built_in(letter: char) -> bool {
    letter.is_ascii() || letter.is_control() || SANS.has_glyph(letter) || MONO.has_glyph(letter)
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
    /// Whether it has colours of its own, and so does not take the pen's.
    pub has_colors: bool,
}

/// Opacity for every texel, packed in shelves. Only emoji are any colour but white.
pub(crate) struct Atlas {
    pub opacity: Vec<u8>,
    colored: Vec<(Rect, Vec<[u8; 4]>)>,
    changed_rows: Option<Range<usize>>,
    glyphs: HashMap<(Face, char, u16), Sprite>,
    /// What the system's fonts have drawn, by size and then by text.
    runs: HashMap<u16, HashMap<String, Sprite>>,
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
            colored: Vec::new(),
            glyphs: HashMap::new(),
            runs: HashMap::new(),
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

    /// Red, green, blue and opacity for every texel of some rows.
    pub(crate) fn texels(&self, rows: Range<usize>) -> Vec<[u8; 4]> {
        let opacity = &self.opacity[rows.start * ATLAS_SIDE..rows.end * ATLAS_SIDE];
        let mut texels: Vec<_> = opacity.iter().map(|&opacity| [255, 255, 255, opacity]).collect();
        for (place, pixels) in &self.colored {
            for (y, line) in (place.y as usize..).zip(pixels.chunks(place.w as usize)) {
                if rows.contains(&y) {
                    texels[(y - rows.start) * ATLAS_SIDE + place.x as usize..][..line.len()]
                        .copy_from_slice(line);
                }
            }
        }
        texels
    }

    /// A stretch of text in the system's fonts.
    pub(super) fn run(&mut self, text: &str, size: u16) -> Sprite {
        if let Some(&sprite) = self.runs.get(&size).and_then(|runs| runs.get(text)) {
            return sprite;
        }
        let picture = system_font::draw(text, size, ATLAS_SIDE);
        let texels = self.add(picture.width, picture.height, |x, y| picture.pixels[y * picture.width + x][3]);
        let offset = -vec2(picture.origin.0 as f32, picture.origin.1 as f32);
        let sprite = Sprite { texels, offset, has_colors: picture.has_colors() };
        if sprite.has_colors && texels.w > 0.0 {
            self.colored.push((texels, picture.pixels));
        }
        self.runs.entry(size).or_default().insert(text.to_owned(), sprite);
        sprite
    }

    pub(super) fn glyph(&mut self, face: Face, letter: char, size: u16) -> Sprite {
        if let Some(&sprite) = self.glyphs.get(&(face, letter, size)) {
            return sprite;
        }
        let sprite = if let Some(font) = face.font(letter) {
            let (shape, coverage) = font.rasterize(letter, size.into());
            let texels = self.add(shape.width, shape.height, |x, y| coverage[y * shape.width + x]);
            Sprite {
                texels,
                offset: vec2(shape.xmin as f32, -(shape.ymin as f32 + shape.height as f32)),
                has_colors: false,
            }
        } else {
            let dot = dot(size);
            let opacity = |x, y| 255 * u8::from(pixel_font::is_lit(letter, x / dot, y / dot));
            let texels = self.add(pixel_font::WIDTH * dot, pixel_font::HEIGHT * dot, opacity);
            Sprite { texels, offset: vec2(0.0, -((pixel_font::ASCENT * dot) as f32)), has_colors: false }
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
        self.discs[side] = Some(Sprite { texels, ..Sprite::default() });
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
