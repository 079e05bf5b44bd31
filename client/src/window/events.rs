//! The window's events, as the game's inputs.

use super::keyboard::{Reports, Stroke};
use crate::app::App;
use crate::input::{Input, Motion};
use crate::paint::vec2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

const KEY_REPORTS: Reports = if cfg!(target_os = "linux") { Reports::Caps } else { Reports::Places };

/// How far the wheel turns to scroll one row. X11 counts notches and Windows 120 for each. The others count
/// pixels, and a trackpad sends a few at a time.
const WHEEL_PER_ROW: f32 = if cfg!(target_os = "linux") {
    1.0
} else if cfg!(windows) {
    120.0
} else {
    40.0
};

enum Event {
    Stroke(Stroke),
    Release(KeyCode),
    Other(Input),
}

#[derive(Default)]
pub(super) struct Events {
    /// In the order in which they happened.
    waiting: Vec<Event>,
    /// Physical pixels to a canvas unit.
    pub scale: f32,
    /// The finger that landed last, which is the pointer.
    finger: u64,
    /// The keys that are down, and the name under which each was reported.
    held: Vec<(KeyCode, String)>,
}

impl Events {
    /// Gives the app everything that has happened.
    pub(super) fn deliver(&mut self, app: &mut App) {
        for event in self.waiting.drain(..) {
            match event {
                Event::Stroke(stroke) => {
                    for input in stroke.inputs(KEY_REPORTS, app.settings_mut()) {
                        if let (Some(code), Some(name)) = (stroke.code, input.key()) {
                            self.held.push((code, name.to_owned()));
                        }
                        app.input(&input);
                    }
                }
                Event::Release(code) => {
                    for (_, name) in self.held.extract_if(.., |(held, _)| *held == code) {
                        app.input(&Input::KeyUp { name });
                    }
                }
                Event::Other(Input::FocusLost) => {
                    // Their releases will go to another window.
                    for (_, name) in self.held.drain(..) {
                        app.input(&Input::KeyUp { name });
                    }
                    app.input(&Input::FocusLost);
                }
                Event::Other(input) => app.input(&input),
            }
        }
    }

    fn point(&mut self, motion: Motion, x: f32, y: f32, touch: bool) {
        self.waiting.push(Event::Other(Input::Pointer { motion, at: vec2(x, y) / self.scale, touch }));
    }

    fn strike(&mut self, half: Stroke) {
        if let Some(Event::Stroke(last)) = self.waiting.last_mut()
            && last.complete_with(half, KEY_REPORTS)
        {
            return;
        }
        self.waiting.push(Event::Stroke(half));
    }
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, repeat: bool) {
        self.strike(Stroke { code: Some(code), letter: None, mods, repeat });
    }

    fn key_up_event(&mut self, code: KeyCode, _mods: KeyMods) {
        self.waiting.push(Event::Release(code));
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, repeat: bool) {
        self.strike(Stroke { code: None, letter: Some(letter), mods, repeat });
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
        self.waiting.push(Event::Other(Input::Wheel(-y / WHEEL_PER_ROW)));
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let motion = match phase {
            TouchPhase::Started => Motion::Down,
            TouchPhase::Moved => Motion::Move,
            TouchPhase::Ended | TouchPhase::Cancelled => Motion::Up,
        };
        self.waiting.push(Event::Other(Input::Finger { id, motion, at: vec2(x, y) / self.scale }));
        if motion == Motion::Down {
            self.finger = id;
        }
        if id == self.finger {
            self.point(motion, x, y, true);
        }
    }

    fn window_minimized_event(&mut self) {
        self.waiting.push(Event::Other(Input::FocusLost));
    }

    /// When a new window under the pointer is given the keyboard, X11 reports a loss and a gain together.
    fn window_restored_event(&mut self) {
        self.waiting.retain(|event| !matches!(event, Event::Other(Input::FocusLost)));
    }
}
