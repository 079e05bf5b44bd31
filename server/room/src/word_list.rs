//! Words that names may not hold, found however they are disguised.

use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Words that names may not hold. The default has none.
///
/// Case, accents, spaces, punctuation, repeated letters, digits for letters and look-alike letters of other
/// scripts make no difference.
#[derive(Clone, Debug, Default)]
pub struct WordList {
    by_first_letter: BTreeMap<char, Vec<Word>>,
}

#[derive(Clone, Debug)]
struct Word {
    letters: Vec<char>,
    /// Whether it counts only as a whole word, and not inside a longer one.
    is_whole: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Text {
    Name,
    Line,
}

/// A letter of a name, in its plainest form.
struct Letter {
    plain: char,
    begins_word: bool,
}

impl WordList {
    /// Adds a word. With `=` in front it counts only as a whole word, so `=ass` leaves `Cassie` alone.
    /// Returns whether it was added, which it is not if it has no letter or digit.
    pub fn add(&mut self, word: &str) -> bool {
        let letters: Vec<char> = letters_of(word).iter().map(|letter| letter.plain).collect();
        let Some(&first) = letters.first() else { return false };
        let is_whole = word.trim_start().starts_with('=');
        self.by_first_letter.entry(first).or_default().push(Word { letters, is_whole });
        true
    }

    /// How many words it has.
    pub fn count(&self) -> usize {
        self.by_first_letter.values().map(Vec::len).sum()
    }

    /// Whether a name holds one of the words.
    pub fn blocks(&self, name: &str) -> bool {
        self.is_in(name, Text::Name)
    }

    /// Whether a line of chat holds one of the words. The end of one word and the start of the next do not make one.
    pub(crate) fn blocks_line(&self, line: &str) -> bool {
        self.is_in(line, Text::Line)
    }

    fn is_in(&self, name: &str, kind: Text) -> bool {
        // A room inside a web page has no host and so no list, and Unicode's tables would add to the download.
        if cfg!(target_arch = "wasm32") {
            return false;
        }
        let name = letters_of(name);
        (0..name.len()).any(|start| {
            let candidates = self.by_first_letter.get(&name[start].plain);
            candidates.is_some_and(|words| words.iter().any(|word| word.begins(&name[start..], kind)))
        })
    }
}

impl Word {
    /// Whether `text` begins with this word, in which any letter may be repeated.
    fn begins(&self, text: &[Letter], kind: Text) -> bool {
        if self.is_whole && !text[0].begins_word {
            return false;
        }
        let mut shortest_end = 0;
        let mut end = 0;
        for run in self.letters.chunk_by(|a, b| a == b) {
            let found = text[end..].iter().take_while(|letter| letter.plain == run[0]).count();
            if found < run.len() {
                return false;
            }
            shortest_end = end + run.len();
            end += found;
        }
        let ends_word = |end: usize| text.get(end).is_none_or(|next| next.begins_word);
        let is_whole = text[0].begins_word && (shortest_end..=end).any(ends_word);
        let spans_words = text[1..shortest_end].iter().any(|letter| letter.begins_word);
        is_whole || !(self.is_whole || (kind == Text::Line && spans_words))
    }
}

fn letters_of(text: &str) -> Vec<Letter> {
    let mut letters = Vec::new();
    let mut previous = ' ';
    for c in text.nfkd().filter(|&c| !is_combining_mark(c)) {
        let mut begins_word = !is_letter(previous) || (previous.is_lowercase() && c.is_uppercase());
        previous = c;
        if !is_letter(c) {
            continue;
        }
        for plain in plain_letters(c) {
            letters.push(Letter { plain, begins_word });
            begins_word = false;
        }
    }
    letters
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '@' | '$')
}

/// The small Latin letters that a character passes for, or else its own small form.
fn plain_letters(c: char) -> Vec<char> {
    let capital = c.to_uppercase().to_string();
    // Unicode's table would also make `m` into `rn`, which blocks innocent names, so ASCII is left out of it.
    let look_alike = if capital.is_ascii() {
        capital
    } else {
        // The table writes every upright stroke as a small L, and among capitals a stroke is an I.
        unicode_security::skeleton(&capital).map(|c| if c == 'l' { 'I' } else { c }).collect()
    };
    look_alike.to_lowercase().chars().filter(|&c| !is_combining_mark(c)).map(letter_for_digit).collect()
}

fn letter_for_digit(c: char) -> char {
    match c {
        '0' => 'o',
        '1' => 'i',
        '3' => 'e',
        '4' | '@' => 'a',
        '5' | '$' => 's',
        '7' => 't',
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use super::WordList;

    fn list(words: &[&str]) -> WordList {
        let mut list = WordList::default();
        for word in words {
            assert!(list.add(word));
        }
        list
    }

    #[test]
    fn a_word_is_found_in_every_disguise() {
        let words = list(&["Idiot", "cabrão", "дурак", "scheiße"]);
        let spellings =
            ["IDIOT", "my idiot 9", "ídïót", "i d i o t", "i.d_i-o*t", "iiidiooot", "1d10t", "Ｉｄｉｏｔ"];
        let other_scripts = ["\u{456}d\u{456}\u{43e}t", "𝐢𝐝𝐢𝐨𝐭", "idiøt", "CABRAO", "ДУРАК", "SCHEISSE"];
        for name in spellings.into_iter().chain(other_scripts) {
            assert!(words.blocks(name), "{name}");
        }
        for name in ["", "Idris", "Patriot", "Cabral", "🐍"] {
            assert!(!words.blocks(name), "{name}");
        }
    }

    #[test]
    fn a_whole_word_leaves_longer_ones_alone() {
        let words = list(&["=ass"]);
        for name in ["ass", "Big Ass", "BigAss", "a s s", "a$$!", "ass snake"] {
            assert!(words.blocks(name), "{name}");
        }
        for name in ["Cassie", "Assam", "bass", "as", "Thomas S"] {
            assert!(!words.blocks(name), "{name}");
        }
    }

    #[test]
    fn a_line_is_blocked_for_a_word_but_not_for_two_that_run_together() {
        let words = list(&["idiot"]);
        for line in ["you idiots!", "what an i d i o t", "IdIoT", "id iot"] {
            assert!(words.blocks_line(line), "{line}");
        }
        assert!(!words.blocks_line("did I otherwise win?"));
    }

    #[test]
    fn a_word_without_letters_is_not_added() {
        assert!(!WordList::default().add("= *"));
    }
}
