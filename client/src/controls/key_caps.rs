//! What is printed on the keys, where the platform reports only their places.
//!
//! The game names a key by its cap. X11 does too, but Windows, macOS and browsers name it by what a US keyboard has in
//! its place. There the cap is learnt from the character that the key types.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The keys of a US keyboard that are named in words, by the character that each types.
const PUNCTUATION: [(char, &str); 11] = [
    ('\'', "Apostrophe"),
    (',', "Comma"),
    ('-', "Minus"),
    ('.', "Period"),
    ('/', "Slash"),
    (';', "Semicolon"),
    ('=', "Equal"),
    ('[', "LeftBracket"),
    ('\\', "Backslash"),
    (']', "RightBracket"),
    ('`', "GraveAccent"),
];
/// Keyboards for the scripts after this character also carry the US letters, so those names stay.
const LAST_LATIN: char = '\u{24f}';

/// The name of the key that types a character.
pub(crate) fn name_of(letter: char) -> String {
    match PUNCTUATION.iter().find(|(mark, _)| *mark == letter) {
        Some((_, name)) => (*name).to_owned(),
        // The capital of ß is two letters.
        None if letter.to_uppercase().len() > 1 => letter.to_string(),
        None => letter.to_uppercase().collect(),
    }
}

/// The character on a key that is named in words, such as `,` for `Comma`.
pub(crate) fn mark_on(name: &str) -> Option<char> {
    PUNCTUATION.iter().find(|(_, known)| *known == name).map(|(mark, _)| *mark)
}

/// The caps that differ from a US keyboard's, by place. No two places ever have the same cap.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyCaps(BTreeMap<String, String>);

impl KeyCaps {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name of the key in a place.
    pub(crate) fn at<'a>(&'a self, place: &'a str) -> &'a str {
        self.0.get(place).map_or(place, String::as_str)
    }

    /// Notes what the key in a place types. If that is news, two keys trade names, and those are returned.
    pub(crate) fn learn(&mut self, place: &str, typed: char) -> Option<[String; 2]> {
        // Every layout has digits on the digit keys, though some need Shift for them.
        // An accented letter in a letter's place is the work of a dead key before it.
        let varies =
            mark_on(place).is_some() || (matches!(place.as_bytes(), [b'A'..=b'Z']) && typed.is_ascii());
        let old = self.at(place).to_owned();
        let new = name_of(typed);
        if !varies || typed > LAST_LATIN || typed.is_ascii_digit() || new == old {
            return None;
        }
        let other_place =
            self.0.iter().find(|(_, cap)| **cap == new).map_or(&new, |(place, _)| place).clone();
        self.0.insert(other_place, old.clone());
        self.0.insert(place.to_owned(), new.clone());
        self.0.retain(|place, cap| place != cap);
        Some([old, new])
    }
}

#[cfg(test)]
mod tests {
    use crate::settings::Settings;
    use snake_protocol::rules::Direction;

    fn second_players_keys(settings: &Settings) -> [&str; 4] {
        Direction::ALL.map(|direction| settings.keys.key(1, direction))
    }

    #[test]
    fn on_a_french_keyboard_the_same_places_steer_and_every_key_goes_by_its_cap() {
        let mut settings = Settings::default();
        for (place, typed) in [("Q", 'a'), ("W", 'z'), ("Semicolon", 'm'), ("M", ','), ("1", '&'), ("S", 's')]
        {
            settings.learn_key(place, typed);
        }
        let caps = ["Q", "A", "W", "Semicolon", "M", "1"].map(|place| settings.key_caps.at(place));
        assert_eq!(caps, ["A", "Q", "Z", "M", "Comma", "1"]);
        assert_eq!(second_players_keys(&settings), ["Z", "D", "S", "Q"]);
        settings.reset_keys();
        assert_eq!(second_players_keys(&settings), ["Z", "D", "S", "Q"]);
        assert!(Settings::parse(&settings.to_text()).unwrap() == settings);
    }

    #[test]
    fn going_back_to_a_us_layout_undoes_it_and_russian_or_a_dead_key_changes_nothing() {
        let mut settings = Settings::default();
        for (place, typed) in [("Q", 'a'), ("A", 'a'), ("W", 'ц'), ("A", 'ã')] {
            settings.learn_key(place, typed);
        }
        assert!(settings == Settings::default());
    }
}
