//! What a frame says and offers, as text. A page shows it to screen readers, and puts real fields over drawn ones.

use super::Rect;

/// The parts of a frame, in reading order. Labels and paragraphs add themselves as they are drawn.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Outline {
    pub parts: Vec<Part>,
    /// What a part's place is multiplied by to give points.
    pub points_per_unit: f32,
}

/// One thing to read or to use.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    pub role: Role,
    pub label: String,
    pub value: String,
    /// The part of a control that is in sight. Text has no place, so text that moves changes nothing.
    pub place: Rect,
    /// Its number among a menu's rows. A button that is no row is pressed by a tap on its place.
    pub row: Option<usize>,
    pub is_focused: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Role {
    Title,
    Heading,
    Text,
    Button,
    Field { content: Content, placeholder: String, longest: usize },
}

/// What a field is for, which decides the on-screen keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Words,
    Address,
    Code,
    Password,
}

impl Part {
    pub(crate) fn new(role: Role, label: &str) -> Self {
        Self {
            role,
            label: label.to_owned(),
            value: String::new(),
            place: Rect::default(),
            row: None,
            is_focused: false,
        }
    }
}

impl Outline {
    pub(crate) fn has_focus_in_field(&self) -> bool {
        self.parts.iter().any(|part| part.is_focused && matches!(part.role, Role::Field { .. }))
    }

    /// Adds a button that a screen draws for itself.
    pub(crate) fn button(&mut self, label: &str, place: Rect) {
        self.parts.push(Part { place, ..Part::new(Role::Button, label) });
    }

    /// Adds the name of the screen or dialog.
    pub(crate) fn title(&mut self, title: &str) {
        self.parts.push(Part::new(Role::Title, title));
    }

    pub(crate) fn text(&mut self, text: &str) {
        if !text.is_empty() {
            self.parts.push(Part::new(Role::Text, text));
        }
    }
}
