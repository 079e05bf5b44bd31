//! Making what people call themselves safe to show to others.

use icu_properties::props::{DefaultIgnorableCodePoint, GeneralCategory, VariationSelector};
use icu_properties::{CodePointMapData, CodePointSetData};
use unicode_normalization::UnicodeNormalization;

/// The empty Braille pattern, the object replacement character and the null notehead. Unicode counts them
/// as symbols, and has no property which says that fonts draw nothing for them.
const BLANK_SYMBOLS: [char; 3] = ['\u{2800}', '\u{fffc}', '\u{1d159}'];

/// `text` on one line, with accents composed, nothing invisible, and at most `longest` characters.
/// It is empty if it would draw nothing.
pub(super) fn clean_name(text: &str, longest: usize) -> String {
    // A room inside a web page shows a name only to whoever typed it, and Unicode's tables would add to the download.
    if cfg!(target_arch = "wasm32") {
        return cut(text.trim(), longest);
    }
    let visible: String = text.nfc().filter(|&c| c.is_whitespace() || !is_invisible(c)).collect();
    let is_gap = |c: char| c.is_whitespace() || BLANK_SYMBOLS.contains(&c);
    let words: Vec<&str> = visible.split(is_gap).filter(|word| !word.chars().all(is_mark)).collect();
    cut(&words.join(" "), longest)
}

/// `name`, or if that `is_taken`, the same with the lowest free number after it.
pub(super) fn distinct(name: &str, longest: usize, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidate = name.to_owned();
    let mut number = 1;
    while is_taken(&candidate) {
        number += 1;
        let suffix = format!(" {number}");
        candidate = (cut(name, longest.saturating_sub(suffix.len())) + &suffix).trim_start().to_owned();
    }
    candidate
}

fn cut(text: &str, longest: usize) -> String {
    text.chars().take(longest).collect::<String>().trim_end().to_owned()
}

/// Whether a character can hide text or reorder its neighbours. A variation selector only picks a shape.
fn is_invisible(c: char) -> bool {
    let is_ignorable = CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(c)
        && !CodePointSetData::new::<VariationSelector>().contains(c);
    is_ignorable || matches!(category(c), GeneralCategory::Control | GeneralCategory::Format)
}

/// Whether a character only changes the one before it, as an accent does.
fn is_mark(c: char) -> bool {
    matches!(category(c), GeneralCategory::NonspacingMark | GeneralCategory::EnclosingMark)
}

fn category(c: char) -> GeneralCategory {
    CodePointMapData::<GeneralCategory>::new().get(c)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_keeps_its_letters_and_loses_its_tricks() {
        assert_eq!(clean_name("  Joa\u{303}o\n\tÍñigo ", 16), "João Íñigo");
        assert_eq!(clean_name("\u{202e}a\u{1b}[31m\u{200b}b\0", 16), "a[31mb");
        assert_eq!(clean_name("ééé éé", 4), "ééé");
        assert_eq!(clean_name("नमस्ते ❤\u{fe0f}", 16), "नमस्ते ❤\u{fe0f}");
    }

    #[test]
    fn a_name_that_draws_nothing_is_empty() {
        let fillers = ["\u{3164}", "\u{115f}\u{1160}", "\u{ffa0}", "\u{2800}\u{2800}", "\u{3000}\u{a0}"];
        let marks = ["\u{fe0f}", "\u{301} \u{34f}", "\u{e0041}", "\u{17b4}", "\u{fff9}"];
        for name in fillers.into_iter().chain(marks) {
            assert_eq!(clean_name(name, 16), "", "{name:?}");
        }
    }

    #[test]
    fn a_number_makes_a_name_distinct_within_the_limit() {
        assert_eq!(distinct("Ada", 16, |name| ["Ada", "Ada 2"].contains(&name)), "Ada 3");
        assert_eq!(distinct("Lovelace", 8, |name| name == "Lovelace"), "Lovela 2");
    }
}
