//! Key presses and typed characters, which each platform reports in its own way.

use crate::controls::{KeyCaps, name_of};
use crate::input::{Editing, Input};
use crate::settings::Settings;
use macroquad::miniquad::{KeyCode, KeyMods};

/// How a platform reports a key.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reports {
    /// By its cap, just after the character that it types. X11 does this.
    Caps,
    /// By its place on a US keyboard, just before the character that it types.
    Places,
}

/// A key that went down, with the character that it typed. Either may be missing.
#[derive(Clone, Copy)]
pub(super) struct Stroke {
    pub code: Option<KeyCode>,
    pub letter: Option<char>,
    pub mods: KeyMods,
    pub repeat: bool,
}

/// Settings files hold these names, so they must not change.
fn key_name(code: KeyCode) -> String {
    format!("{code:?}").trim_start_matches("Key").to_owned()
}

impl Stroke {
    /// Joins the next report to this one if the two are halves of one stroke, and says whether they were.
    pub(super) fn complete_with(&mut self, next: Self, reports: Reports) -> bool {
        match reports {
            Reports::Caps if self.code.is_none() && next.code.is_some() => self.code = next.code,
            Reports::Places if self.letter.is_none() && next.letter.is_some() => self.letter = next.letter,
            _ => return false,
        }
        true
    }

    /// What the stroke means. Where keys are reported by place, the settings learn the key's cap from it.
    pub(super) fn inputs(self, reports: Reports, settings: &mut Settings) -> Vec<Input> {
        let typed = self.typed();
        if reports == Reports::Places
            && let (Some(code), Some(letter)) = (self.code, typed)
            && !self.mods.alt
            && (letter.is_ascii_alphabetic() || !self.mods.shift)
        {
            settings.learn_key(&key_name(code), letter);
        }
        let mut inputs = Vec::new();
        if let Some(editing) = self.editing() {
            inputs.push(Input::Edit(editing));
            // A player may be holding Ctrl to steer while another steers with A.
            if editing != Editing::SelectAll || self.code != Some(KeyCode::A) {
                return inputs;
            }
        }
        if let Some(name) = self.name(reports, &settings.key_caps) {
            inputs.push(Input::Shift(self.mods.shift));
            inputs.push(Input::Key { name, repeat: self.repeat });
        }
        if let Some(letter) = typed {
            inputs.push(Input::Typed(letter));
        }
        inputs
    }

    /// Windows reports AltGr, which types characters, as Ctrl with Alt.
    fn is_shortcut(self) -> bool {
        (self.mods.ctrl && !self.mods.alt) || self.mods.logo
    }

    fn typed(self) -> Option<char> {
        // macOS reports arrows and function keys as characters of the private use area.
        let is_text = |letter: &char| !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(letter);
        if self.is_shortcut() { None } else { self.letter.filter(is_text) }
    }

    fn name(self, reports: Reports, caps: &KeyCaps) -> Option<String> {
        Some(match (self.code?, self.typed()) {
            // X11 has no code for a key of a non-Latin layout, and browsers none for some punctuation.
            (KeyCode::Unknown, Some(letter)) => name_of(letter),
            (code, _) if reports == Reports::Places => caps.at(&key_name(code)).to_owned(),
            (code, _) => key_name(code),
        })
    }

    fn editing(self) -> Option<Editing> {
        if self.code == Some(KeyCode::Insert) && self.mods.shift {
            return Some(Editing::Paste);
        }
        if !self.is_shortcut() {
            return None;
        }
        let name = match self.letter {
            // Windows types the control character of the letter on the key.
            Some(control @ '\u{1}'..='\u{1a}') => char::from(b'@' + control as u8).to_string(),
            Some(letter) if letter.is_ascii_alphabetic() => name_of(letter),
            _ => key_name(self.code?),
        };
        match name.as_str() {
            "A" => Some(Editing::SelectAll),
            "C" => Some(Editing::Copy),
            "V" => Some(Editing::Paste),
            "X" => Some(Editing::Cut),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a key in the place of a US keyboard's `code` means, when it types `letter`.
    fn press(code: KeyCode, letter: char, mods: KeyMods) -> Vec<Input> {
        let mut stroke = Stroke { code: Some(code), letter: None, mods, repeat: false };
        assert!(stroke.complete_with(Stroke { code: None, letter: Some(letter), ..stroke }, Reports::Places));
        stroke.inputs(Reports::Places, &mut Settings::default())
    }

    #[test]
    fn keys_keep_the_names_that_players_have_saved() {
        use KeyCode::*;
        let codes = [Up, W, Key1, Kp8, F2, Space, Semicolon, LeftBracket, LeftShift, PageUp, GraveAccent];
        let names = "Up W 1 Kp8 F2 Space Semicolon LeftBracket LeftShift PageUp GraveAccent";
        assert_eq!(codes.map(key_name).join(" "), names);
    }

    #[test]
    fn the_key_marked_a_on_a_french_keyboard_is_a_from_its_first_press() {
        let key = Input::Key { name: "A".into(), repeat: false };
        assert_eq!(press(KeyCode::Q, 'a', KeyMods::default()), [Input::Shift(false), key, Input::Typed('a')]);
        let ctrl = KeyMods { ctrl: true, ..KeyMods::default() };
        let command = KeyMods { logo: true, ..KeyMods::default() };
        assert_eq!(press(KeyCode::Q, '\u{1}', ctrl)[0], Input::Edit(Editing::SelectAll));
        assert_eq!(press(KeyCode::Q, 'a', command)[0], Input::Edit(Editing::SelectAll));
        assert_eq!(press(KeyCode::V, '\u{16}', ctrl), [Input::Edit(Editing::Paste)]);
    }
}
