//! Making what people call themselves safe to show to others.

use unicode_normalization::UnicodeNormalization;

/// Zero-width and direction-changing characters, which can hide text or reorder its neighbours.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{61c}' | '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}')
}

/// `text` on one line, with accents composed, nothing invisible, and at most `longest` characters.
pub(super) fn clean(text: &str, longest: usize) -> String {
    let visible: String =
        text.nfc().filter(|&c| c.is_whitespace() || !(c.is_control() || is_invisible(c))).collect();
    let words = visible.split_whitespace().collect::<Vec<_>>().join(" ");
    words.chars().take(longest).collect::<String>().trim_end().to_owned()
}

#[cfg(test)]
mod tests {
    use super::clean;

    #[test]
    fn a_name_keeps_its_letters_and_loses_its_tricks() {
        assert_eq!(clean("  Joa\u{303}o\n\tÍñigo ", 16), "João Íñigo");
        assert_eq!(clean("\u{202e}a\u{1b}[31m\u{200b}b\0", 16), "a[31mb");
        assert_eq!(clean("ééé éé", 4), "ééé");
    }
}
