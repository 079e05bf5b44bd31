//! Text: measured, fitted, wrapped, and set on whole pixels so that it stays sharp.

use super::atlas::Sprite;
use super::runs::{Run, cuts, runs};
use super::{Canvas, Color, Face, Rect, Vec2, system_font, vec2};

/// The smallest share of its size to which text shrinks before it is cut short.
const LEAST_SHRINK: f32 = 0.7;

/// How to write.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub face: Face,
    pub size: f32,
    pub color: Color,
    /// The share of the text that lies left of its anchor.
    pub align: f32,
}

impl Pen {
    pub(crate) fn centred(self) -> Self {
        Self { align: 0.5, ..self }
    }

    pub(crate) fn right(self) -> Self {
        Self { align: 1.0, ..self }
    }

    pub(crate) fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The distance from one line to the next.
    pub(crate) fn leading(self) -> f32 {
        self.size * 1.4
    }
}

impl Canvas {
    fn pixel_size(&self, pen: Pen) -> u16 {
        (pen.size * self.scale()).round().clamp(1.0, 400.0) as u16
    }

    /// How wide a line is.
    pub(crate) fn measure(&self, text: &str, pen: Pen) -> f32 {
        let size = self.pixel_size(pen);
        let width = |run| match run {
            Run::BuiltIn(text) => text.chars().map(|letter| pen.face.advance(letter, size)).sum(),
            Run::System(text) => system_font::width(text, size),
        };
        runs(text).map(width).sum::<f32>() / self.scale()
    }

    /// Writes a line whose capitals are centred on the anchor's height. It is left out of the outline.
    pub(crate) fn text(&mut self, text: &str, anchor: Vec2, pen: Pen) {
        self.text_of_width(text, self.measure(text, pen), anchor, pen);
    }

    fn text_of_width(&mut self, text: &str, width: f32, anchor: Vec2, pen: Pen) {
        let size = self.pixel_size(pen);
        let start = (anchor - vec2(width * pen.align, 0.0)) * self.scale();
        #[cfg(test)]
        self.texts.push((text.to_owned(), Rect::new(start.x / self.scale(), anchor.y, width, 0.0)));
        let mut at = (start + vec2(0.0, pen.face.cap_height(size) / 2.0)).round();
        for run in runs(text) {
            match run {
                Run::BuiltIn(text) => {
                    for letter in text.chars().filter(|letter| !letter.is_control()) {
                        let glyph = self.atlas.glyph(pen.face, letter, size);
                        self.stamp(glyph, at, pen.color);
                        at.x += pen.face.advance(letter, size);
                    }
                }
                Run::System(text) => {
                    let picture = self.atlas.run(text, size);
                    self.stamp(picture, at, pen.color);
                    at.x += system_font::width(text, size);
                }
            }
        }
    }

    fn stamp(&mut self, sprite: Sprite, at: Vec2, ink: Color) {
        let corner = at.round() + sprite.offset;
        let color = if sprite.has_colors { Color([255, 255, 255, ink.0[3]]) } else { ink };
        self.sprite(Rect::new(corner.x, corner.y, sprite.texels.w, sprite.texels.h), sprite.texels, color);
    }

    /// Writes a line within `area`, smaller if it must be and then cut short. Returns its width.
    pub(crate) fn label(&mut self, text: &str, area: Rect, mut pen: Pen) -> f32 {
        self.outline.text(text);
        let least = (pen.size * LEAST_SHRINK).max(11.0);
        let room = area.w + 0.5;
        let mut width = self.measure(text, pen);
        while width > room && pen.size - 1.0 >= least {
            pen.size -= 1.0;
            width = self.measure(text, pen);
        }
        let mut shown = text.to_owned();
        if width > room {
            shown.truncate(self.fitting(text, room - self.measure("…", pen), pen));
            shown.push('…');
            width = self.measure(&shown, pen);
        }
        self.text_of_width(&shown, width, vec2(area.x + area.w * pen.align, area.center().y), pen);
        width
    }

    /// Breaks text into lines, at spaces where it can.
    pub(crate) fn wrap<'a>(&self, text: &'a str, width: f32, pen: Pen) -> Vec<&'a str> {
        let mut lines = Vec::new();
        for mut rest in text.lines() {
            while let Some(first) = rest.chars().next() {
                let fits = self.fitting(rest, width + 0.5, pen).max(first.len_utf8());
                let whole_words = fits == rest.len() || rest[fits..].starts_with(' ');
                let end = if whole_words { fits } else { rest[..fits].rfind(' ').map_or(fits, |at| at + 1) };
                lines.push(rest[..end].trim_end());
                rest = rest[end..].trim_start();
            }
        }
        lines
    }

    /// Writes wrapped text from the top of `area`, and returns its height.
    pub(crate) fn paragraph(&mut self, text: &str, area: Rect, pen: Pen) -> f32 {
        self.outline.text(text);
        let lines = self.wrap(text, area.w, pen);
        for (number, line) in lines.iter().enumerate() {
            let y = area.y + (number as f32 + 0.5) * pen.leading();
            self.text(line, vec2(area.x + area.w * pen.align, y), pen);
        }
        lines.len() as f32 * pen.leading()
    }

    /// The length in bytes of the longest start of `text` that fits.
    fn fitting(&self, text: &str, width: f32, pen: Pen) -> usize {
        if self.measure(text, pen) <= width {
            return text.len();
        }
        let cuts: Vec<_> = cuts(text).collect();
        let fitting = cuts.partition_point(|&end| self.measure(&text[..end], pen) <= width);
        cuts[..fitting].last().copied().unwrap_or(0)
    }
}
