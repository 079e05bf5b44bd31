//! The window's events, as the game's inputs.

use crate::input::{Input, Motion};
use crate::paint::vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase, window};

#[derive(Default)]
pub(super) struct Events {
    /// In the order in which they happened.
    pub inputs: Vec<Input>,
    /// Physical pixels to a canvas unit.
    pub scale: f32,
    /// Only the latest finger to land is followed.
    finger: u64,
}

impl Events {
    fn point(&mut self, motion: Motion, x: f32, y: f32, touch: bool) {
        self.inputs.push(Input::Pointer { motion, at: vec2(x, y) / self.scale, touch });
    }
}

/// Windows reports AltGr, which types characters, as Ctrl with Alt.
fn is_shortcut(mods: KeyMods) -> bool {
    (mods.ctrl && !mods.alt) || mods.logo
}

/// Settings files hold these names, so they must not change.
fn key_name(code: KeyCode) -> String {
    format!("{code:?}").trim_start_matches("Key").to_owned()
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        if (code == KeyCode::V && is_shortcut(mods)) || (code == KeyCode::Insert && mods.shift) {
            if let Some(text) = window::clipboard_get() {
                self.inputs.push(Input::Pasted(text));
            }
            return;
        }
        let name = match (code, self.inputs.last()) {
            // X11 has no code for a key of a non-Latin layout, but reports its character just before.
            (KeyCode::Unknown, Some(Input::Typed(letter))) => letter.to_uppercase().collect(),
            _ => key_name(code),
        };
        self.inputs.push(Input::Key { name, repeat });
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _repeat: bool) {
        // macOS reports arrows and function keys as characters of the private use area.
        if !is_shortcut(mods) && !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter) {
            self.inputs.push(Input::Typed(letter));
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.point(Motion::Move, x, y, false);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point(Motion::Down, x, y, false);
        }
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.point(Motion::Up, x, y, false);
        }
    }

    fn mouse_wheel_event(&mut self, _x: f32, y: f32) {
        // Platforms disagree on the unit by a factor of 120.
        self.inputs.push(Input::Wheel(-y.clamp(-1.0, 1.0)));
    }

    fn touch_event(&mut self, phase: TouchPhase, finger: u64, x: f32, y: f32) {
        match phase {
            TouchPhase::Started => {
                self.finger = finger;
                self.point(Motion::Down, x, y, true);
            }
            _ if finger != self.finger => {}
            TouchPhase::Moved => self.point(Motion::Move, x, y, true),
            TouchPhase::Ended | TouchPhase::Cancelled => self.point(Motion::Up, x, y, true),
        }
    }

    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::FocusLost);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_keep_the_names_that_players_have_saved() {
        use KeyCode::*;
        let codes = [Up, W, Key1, Kp8, F2, Space, Semicolon, LeftBracket, LeftShift, PageUp, GraveAccent];
        let names = "Up W 1 Kp8 F2 Space Semicolon LeftBracket LeftShift PageUp GraveAccent";
        assert_eq!(codes.map(key_name).join(" "), names);
    }
}
