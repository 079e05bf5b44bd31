//! Cuts the fonts down for the browser, and rebuilds the crate when a file of messages is added or changed.

use font_subset::Font;
use std::error::Error;
use std::ops::RangeInclusive;
use std::path::Path;

/// Latin letters, Vietnamese among them, and punctuation. A browser draws all else in the system's fonts.
const KEPT: [RangeInclusive<char>; 4] =
    [' '..='\u{17f}', '\u{1a0}'..='\u{1b0}', '\u{1ea0}'..='\u{1ef9}', '\u{2010}'..='\u{2026}'];

/// The fixed-width font is the larger, and the other stands in for the accented letters that it then lacks.
const KEPT_IN_MONO: [RangeInclusive<char>; 2] = [' '..='\u{ff}', '\u{2010}'..='\u{2026}'];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=locales");
    if std::env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" {
        return Ok(());
    }
    for (name, bytes, kept) in [
        ("sans.ttf", notosans::BOLD_TTF, &KEPT[..]),
        ("mono.ttf", epaint_default_fonts::HACK_REGULAR, &KEPT_IN_MONO[..]),
    ] {
        let font = Font::opentype(bytes)?;
        let letters = kept.iter().cloned().flatten().filter(|&letter| font.contains_char(letter)).collect();
        std::fs::write(
            Path::new(&std::env::var("OUT_DIR")?).join(name),
            font.subset(&letters)?.to_opentype(),
        )?;
    }
    Ok(())
}
