//! Reading the two lists that a host writes: the blocked words and the rotation.

use crate::catalog::text_file::{NOT_UTF_8, read_text};
use snake_protocol::wire::{Goodbye, Setup};
use snake_room::WordList;
use std::path::Path;

const WORDS_FILE: &str = "blocked-words.txt";
const ROTATION_FILE: &str = "rotation.txt";
const MAX_FILE_BYTES: usize = 256 << 10;
const MAX_ROTATION: usize = 100;

/// A line that is not blank, without its comment.
struct Line {
    /// The file and the line's number, as a fault names them.
    place: String,
    /// What stands between its commas, semicolons or tabs.
    fields: Vec<String>,
}

/// The data folder's word list, or `None` if the file is there and cannot be read.
pub(super) fn blocked_words(folder: &Path, faults: &mut Vec<String>) -> Option<WordList> {
    let mut words = WordList::default();
    for Line { place, fields } in read_lines(&folder.join(WORDS_FILE), faults)? {
        for word in fields {
            if !words.add(&word) {
                faults.push(format!("{place}: {word:?} has no letter or digit"));
            }
        }
    }
    Some(words)
}

/// The entries of the data folder's rotation that pass `try_out`.
pub(super) fn rotation(
    folder: &Path,
    try_out: impl Fn(&Setup) -> Result<(), Goodbye>,
    faults: &mut Vec<String>,
) -> Vec<Setup> {
    let mut rotation = Vec::new();
    for Line { place, fields } in read_lines(&folder.join(ROTATION_FILE), faults).unwrap_or_default() {
        if rotation.len() == MAX_ROTATION {
            faults.push(format!("{place} and the rest: a rotation has at most {MAX_ROTATION} entries"));
            break;
        }
        // A cup's list has a slash before the map, so that works here too.
        let fields: Vec<_> = fields.iter().flat_map(|field| field.split('/')).map(str::trim).collect();
        if fields.len() > 2 {
            faults.push(format!("{place}: a line holds one mode, and after a comma at most one map"));
            continue;
        }
        let map = fields.get(1).map(|map| map.to_lowercase());
        let setup = Setup { mode: fields[0].to_lowercase(), map, ..Setup::default() };
        match try_out(&setup) {
            Ok(()) => rotation.push(setup),
            Err(why) => faults.push(format!("{place}: {}", why.detail)),
        }
    }
    rotation
}

/// A file that is not there has no lines. One that cannot be read is a fault, and gives `None`.
fn read_lines(file: &Path, faults: &mut Vec<String>) -> Option<Vec<Line>> {
    if matches!(file.try_exists(), Ok(false)) {
        return Some(Vec::new());
    }
    let text = match read_text(file, MAX_FILE_BYTES) {
        // Plain letters in UTF-16 pass for UTF-8, with a zero byte beside each.
        Ok(text) if text.contains('\0') => {
            faults.push(format!("{}: {NOT_UTF_8}", file.display()));
            return None;
        }
        Ok(text) => text.replace("\r\n", "\n"),
        Err(error) => {
            faults.push(error.to_string());
            return None;
        }
    };
    let is_padding = |c: char| c.is_whitespace() || "\u{feff}\u{200b}\u{1a}\"“”".contains(c);
    let mut lines = Vec::new();
    for (number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let content = line.split_once('#').map_or(line, |(content, _comment)| content);
        let fields = content.split([',', ';', '\t']).map(|field| field.trim_matches(is_padding));
        let fields: Vec<_> = fields.filter(|field| !field.is_empty()).map(String::from).collect();
        if !fields.is_empty() {
            lines.push(Line { place: format!("{}, line {number}", file.display()), fields });
        }
    }
    Some(lines)
}
