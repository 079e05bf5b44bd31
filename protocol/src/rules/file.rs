//! Reading a rules file: TOML that starts from a preset and changes some of its settings.

use super::Rules;
use super::limits::Fault;
use std::collections::BTreeMap;
use toml::Spanned;

const PRESETS: &str = "a built-in mode, or a file of the same folder whose name sorts before this one's";
/// A file that chooses its own board keeps that size, and so does not get all the seats of a preset that grows.
const SEATS_WITHOUT_GROWTH: u8 = 8;

/// What is wrong with a file that people write, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct FileError {
    /// The line, from 1.
    pub line: usize,
    /// The cause, in words.
    pub cause: String,
}

impl FileError {
    /// A fault that lies `offset` bytes into a file.
    pub fn at(file: impl AsRef<[u8]>, offset: usize, cause: impl Into<String>) -> Self {
        let file = file.as_ref();
        let line_end = line_end(file);
        let line = file.iter().take(offset).filter(|&&byte| byte == line_end).count() + 1;
        Self { line, cause: cause.into() }
    }
}

/// The lines of a map or rules file, without the spaces around them. They may end with LF, CRLF or a bare CR.
pub fn file_lines(text: &str) -> impl Iterator<Item = &str> {
    let line_end = char::from(line_end(text.as_bytes()));
    text.trim_start_matches('\u{feff}').split_terminator(line_end).map(str::trim)
}

/// The byte that ends a file's lines. In a file that has line feeds, a stray CR is only a space.
fn line_end(file: &[u8]) -> u8 {
    let content = file.trim_ascii_end();
    if content.contains(&b'\r') && !content.contains(&b'\n') { b'\r' } else { b'\n' }
}

impl Rules {
    /// Reads a rules file. `preset` gives the rules that a name stands for.
    pub fn parse(text: &str, preset: impl Fn(&str) -> Option<Rules>) -> Result<Self, FileError> {
        // No key or value depends on letter case, and TOML does not take a bare CR for the end of a line.
        let mut text = text.to_ascii_lowercase();
        if line_end(text.as_bytes()) == b'\r' {
            text = text.replace('\r', "\n");
        }
        let at = |offset: usize, cause: String| FileError::at(&text, offset, cause);
        let mut file: BTreeMap<String, Spanned<serde_json::Value>> = toml::from_str(&text)
            .map_err(|error| at(error.span().map_or(0, |span| span.start), error.message().to_owned()))?;

        let mut rules = match file.remove("preset") {
            None => Rules::default(),
            Some(name) => {
                (name.get_ref().as_str().and_then(|name| preset(name.trim()))).ok_or_else(|| {
                    at(name.span().start, format!("there is no preset {}: name {PRESETS}", name.get_ref()))
                })?
            }
        };
        let mut settings: Vec<_> = file.iter().collect();
        settings.sort_by_key(|(_, value)| value.span().start);
        for (key, value) in settings {
            let too_large = ["width", "height"].contains(&key.as_str())
                && value.get_ref().as_u64() > Some(u8::MAX.into());
            if too_large {
                let cause =
                    format!("{key} is {}, but must be from 3 to {}", value.get_ref(), super::MAX_SIDE);
                return Err(at(value.span().start, cause));
            }
            rules =
                rules.with(key, value.get_ref().clone()).map_err(|cause| at(value.span().start, cause))?;
        }
        let has_own_board = ["width", "height", "map"].iter().any(|&key| file.contains_key(key));
        if has_own_board && rules.cells_per_player > 0 && !file.contains_key("cells_per_player") {
            rules.cells_per_player = 0;
            if !file.contains_key("seats") {
                rules.seats = rules.seats.min(SEATS_WITHOUT_GROWTH);
            }
        }
        match rules.fault() {
            Some(Fault { key, cause }) => Err(at(file.get(key).map_or(0, |value| value.span().start), cause)),
            None => Ok(rules),
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Edges, FileError, Rules, built_in_mode};

    fn parse(text: &str) -> Result<Rules, FileError> {
        Rules::parse(text, |name| built_in_mode(name).cloned())
    }

    #[test]
    fn a_file_changes_only_what_it_names() {
        let rules = parse("preset = \"arena\"\nedges = \"walls\"\n").unwrap();
        assert_eq!((rules.edges, rules.width, rules.items), (Edges::Walls, 40, true));
    }

    #[test]
    fn a_file_that_chooses_its_board_keeps_that_size() {
        let rules = parse("preset = \"survival\"\nwidth = 10\n").unwrap();
        assert_eq!((rules.cells_per_player, rules.seats), (0, 8));
    }

    #[test]
    fn a_file_saved_on_windows_in_capitals_reads_the_same() {
        let saved = parse("\u{feff}\r\nPreset = \"Arena\"  \r\nEDGES = \"Walls\"\r\n\r\n");
        assert_eq!(saved.unwrap(), parse("preset = \"arena\"\nedges = \"walls\"").unwrap());
    }

    #[test]
    fn bare_carriage_returns_end_lines() {
        for text in ["# Mine\npreset = \"arena\"\nfood = 7\n", "# Mine\n\nsped = 3\n"] {
            assert_eq!(parse(&text.replace('\n', "\r")), parse(text));
        }
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, line, words) in [
            ("width = 20\nsped = 3", 2, "unknown key \"sped\""),
            ("\n\nedges = \"round\"", 3, "expected `wrap` or `walls`"),
            ("food = -1", 1, "expected a whole number from 0 to 65535"),
            ("width = 129", 1, "from 3 to 128"),
            ("\nheight = 4000", 2, "from 3 to 128"),
            ("\npreset = \"nope\"", 2, "no preset \"nope\""),
            ("food = 1\nfood = 2", 2, "duplicate"),
            ("food = 2\nstep_ms = 0", 2, "from 25 to 5000"),
            ("food = 2\nteams = true", 2, "rounds"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.line == line && error.cause.contains(words), "{text:?} gave {error}");
        }
    }
}
