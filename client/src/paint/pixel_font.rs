//! Letters of three dots by five. They are all capitals, with accents above them, since so few dots
//! cannot make a small or an accented letter that can be read.

use embedded_graphics::image::GetPixel;
use embedded_graphics::mono_font::iso_8859_1::FONT_4X6;
use embedded_graphics::prelude::Point;

/// A glyph's columns, with the gap after it.
pub(super) const WIDTH: usize = 4;
/// Its rows above the baseline, and in all.
pub(super) const ASCENT: usize = 8;
pub(super) const HEIGHT: usize = 10;
const ACCENT_ROWS: usize = 3;

/// Accented letters, their plain forms, the row that the accent starts in, and its two rows of dots.
const ACCENTS: [(&str, &str, usize, [u8; 2]); 6] = [
    ("ÁÉÍÓÚÝ", "AEIOUY", 0, [0b001, 0b010]),
    ("ÀÈÌÒÙ", "AEIOU", 0, [0b100, 0b010]),
    ("ÂÊÎÔÛ", "AEIOU", 0, [0b010, 0b101]),
    ("ÃÕÑ", "AON", 0, [0b000, 0b111]),
    ("ÄËÏÖÜ", "AEIOU", 0, [0b000, 0b101]),
    ("Ç", "C", ASCENT, [0b010, 0b110]),
];

/// Glyphs drawn here, a row to each octal digit, because the font's can be taken for others.
/// The zero is round, since a square one looks like the box that stands for a missing character.
const REDRAWN: [(char, u16); 2] = [('N', 0o65555), ('0', 0o25552)];

/// Whether there is a glyph for a character.
pub(super) fn has(letter: char) -> bool {
    u32::from(letter) < 256
}

/// Whether a dot of a character's glyph is lit.
pub(super) fn is_lit(letter: char, x: usize, y: usize) -> bool {
    let capital = letter.to_uppercase().next().unwrap_or(letter);
    let accent = ACCENTS.iter().find_map(|&(accented, plain, row, dots)| {
        Some((plain.chars().nth(accented.chars().position(|known| known == capital)?)?, row, dots))
    });
    let plain = match accent {
        Some((_, row, dots)) if (row..row + 2).contains(&y) => {
            return (dots[y - row] << 1) >> (3 - x) & 1 == 1;
        }
        Some((plain, ..)) => plain,
        None => letter.to_ascii_uppercase(),
    };
    let row = y.wrapping_sub(ACCENT_ROWS);
    if let Some((_, dots)) = REDRAWN.iter().find(|glyph| glyph.0 == plain) {
        return row < 5 && x < 3 && dots >> (14 - 3 * row - x) & 1 == 1;
    }
    // The font's sheet has sixteen glyphs to a row, each six dots high.
    let index = FONT_4X6.glyph_mapping.index(plain);
    let at = || Point::new((index % 16 * WIDTH + x) as i32, (index / 16 * 6 + row) as i32);
    row < 6 && FONT_4X6.image.pixel(at()).is_some_and(|pixel| pixel.is_on())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zero_is_round_and_hollow() {
        let row = |y| (0..3).map(|x| if is_lit('0', x, y) { '#' } else { '.' }).collect::<String>();
        assert_eq!((ACCENT_ROWS..ASCENT).map(row).collect::<Vec<_>>(), [".#.", "#.#", "#.#", "#.#", ".#."]);
    }

    #[test]
    fn an_accent_sits_above_a_whole_capital() {
        let row = |y| (0..3).map(|x| if is_lit('í', x, y) { '#' } else { '.' }).collect::<String>();
        assert_eq!(
            (0..ASCENT).map(row).collect::<Vec<_>>(),
            ["..#", ".#.", "...", "###", ".#.", ".#.", ".#.", "###"]
        );
    }
}
