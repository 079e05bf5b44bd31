//! What the player does, one event at a time and in order, whatever the device.

use crate::paint::{Vec2, vec2};
use snake_protocol::rules::Direction;

/// One thing that the player did.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Input {
    /// A key went down. Its name is the one on its cap, in capitals if it is a letter.
    Key { name: String, repeat: bool },
    /// A key came up. It has the name that it went down with.
    KeyUp { name: String },
    /// A character was typed.
    Typed(char),
    /// The clipboard was pasted.
    Pasted(String),
    /// A file was chosen or dropped. Of one that is too large, there is only enough to tell that it is.
    #[allow(dead_code, reason = "only a browser has a file chooser")]
    File { name: String, bytes: Vec<u8> },
    /// A shortcut for editing text.
    Edit(Editing),
    /// Whether Shift is held for the key that comes next.
    Shift(bool),
    /// A gamepad's button went down.
    #[allow(dead_code, reason = "not every build has gamepads")]
    Pad(PadPress),
    /// A gamepad's button came up. A direction has no release.
    #[allow(dead_code, reason = "not every build has gamepads")]
    PadUp(PadPress),
    /// The mouse, or the finger that landed last, in canvas units.
    Pointer { motion: Motion, at: Vec2, touch: bool },
    /// Any finger, in canvas units. Its `id` stays the same until it lifts. This comes before its `Pointer`.
    Finger { id: u64, motion: Motion, at: Vec2 },
    /// A row of the menu, by its number in the outline, was used through the page: by a screen reader, or in a real field.
    #[allow(dead_code, reason = "only a browser has a page")]
    Row(usize, RowInput),
    /// The wheel turned, by so many rows downwards.
    Wheel(f32),
    /// The browser's Back button or gesture.
    Back,
    /// The window lost the keyboard.
    FocusLost,
}

/// What was done to the page's element for a row.
#[derive(Clone, Debug, PartialEq)]
#[allow(dead_code, reason = "only a browser has a page")]
pub(crate) enum RowInput {
    Focus,
    /// A click, or Go on an on-screen keyboard.
    Press,
    /// A field has this new text.
    Edit(String),
}

/// What Ctrl does with A, C, X and V.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Editing {
    SelectAll,
    Copy,
    Cut,
    /// The app reads the clipboard, and screens get [`Input::Pasted`].
    Paste,
}

/// What a pointer did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Motion {
    Down,
    Move,
    Up,
}

/// A press on one of the gamepads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PadPress {
    /// Which gamepad, counting the connected ones from 0.
    pub pad: usize,
    /// What was pressed.
    pub button: PadButton,
}

/// A gamepad's controls, by what they are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(dead_code, reason = "not every build has gamepads")]
pub(crate) enum PadButton {
    /// The cross or the left stick.
    Steer(Direction),
    /// The bottom face button.
    Accept,
    /// The right face button.
    Back,
    /// The top face button.
    Why,
    /// The left face button.
    View,
    /// A shoulder button or a trigger.
    Boost,
    /// Start.
    Menu,
}

/// What an input means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Nav {
    Move(Direction),
    Accept,
    Back,
}

impl Input {
    /// The name of the key, if this is a fresh press of one.
    pub(crate) fn key(&self) -> Option<&str> {
        match self {
            Self::Key { name, repeat: false } => Some(name),
            _ => None,
        }
    }

    /// Its meaning in a menu. A held key keeps moving, but accepts only once.
    pub(crate) fn nav(&self) -> Option<Nav> {
        match self {
            Self::Key { name, repeat } => match (name.as_str(), repeat) {
                ("Up", _) => Some(Nav::Move(Direction::Up)),
                ("Down" | "Tab", _) => Some(Nav::Move(Direction::Down)),
                ("Left", _) => Some(Nav::Move(Direction::Left)),
                ("Right", _) => Some(Nav::Move(Direction::Right)),
                ("Enter" | "KpEnter" | "Space", false) => Some(Nav::Accept),
                ("Escape", false) => Some(Nav::Back),
                _ => None,
            },
            Self::Back => Some(Nav::Back),
            Self::Pad(press) => match press.button {
                PadButton::Steer(direction) => Some(Nav::Move(direction)),
                PadButton::Accept => Some(Nav::Accept),
                PadButton::Back | PadButton::Menu => Some(Nav::Back),
                PadButton::Why | PadButton::View | PadButton::Boost => None,
            },
            _ => None,
        }
    }

    /// Whether it is a fresh press of any key or button, or a click or a tap.
    pub(crate) fn is_any_press(&self) -> bool {
        self.key().is_some() || self.press().is_some() || matches!(self, Self::Pad(_))
    }

    /// Where a click or a tap began.
    pub(crate) fn press(&self) -> Option<Vec2> {
        match *self {
            Self::Pointer { motion: Motion::Down, at, .. } => Some(at),
            _ => None,
        }
    }
}

/// A direction as a unit vector on the screen.
pub(crate) fn way(direction: Direction) -> Vec2 {
    let (x, y) = direction.offset();
    vec2(x.into(), y.into())
}
