//! The kinds of row that a menu can have.

use super::MedalPicture;
use super::field::Field;
use crate::board::Skin;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Content, Part, Role, Theme};
use snake_session::net::Invite;

/// The usual height of a row that can be used.
pub(super) const ROW: f32 = 44.0;

pub(super) enum Kind {
    Button { detail: String },
    Primary,
    Choice { value: String },
    Field(Field),
    Heading,
    Note { warning: bool },
}

/// One line of a menu. `A` says which, when it is used.
pub(crate) struct Row<A> {
    pub(super) label: String,
    pub(super) kind: Kind,
    pub(super) action: Option<A>,
    pub(super) icon: Option<Icon>,
    /// What follows a button's detail, where there is room for it.
    pub(super) aside: Option<String>,
}

/// A picture before a row's label.
#[derive(Clone, Copy)]
pub(super) enum Icon {
    Snake(Skin),
    Medal(MedalPicture),
    /// A triangle if there is something to play, and otherwise the room for one.
    Play(bool),
}

impl<A> Row<A> {
    fn new(label: String, kind: Kind, action: Option<A>) -> Self {
        Self { label, kind, action, icon: None, aside: None }
    }

    pub(crate) fn button(action: A, label: String) -> Self {
        Self::entry(action, label, String::new())
    }

    /// A button with more text on its right.
    pub(crate) fn entry(action: A, label: String, detail: String) -> Self {
        Self::new(label, Kind::Button { detail }, Some(action))
    }

    /// The button that has the focus at first.
    pub(crate) fn primary(action: A, label: String) -> Self {
        Self::new(label, Kind::Primary, Some(action))
    }

    pub(crate) fn choice(action: A, label: String, value: String) -> Self {
        Self::new(label, Kind::Choice { value }, Some(action))
    }

    pub(crate) fn field(action: A, label: String, value: &str, placeholder: String, longest: usize) -> Self {
        Self::new(
            label,
            Kind::Field(Field { value: value.into(), placeholder, longest, content: Content::Words }),
            Some(action),
        )
    }

    /// The field for a server's password.
    pub(crate) fn password(action: A, server: &Invite, cx: &Context) -> Self {
        let password = cx.passwords.get(server).unwrap_or_default();
        Self::field(action, t!(cx, "password"), &password, String::new(), 128).holding(Content::Password)
    }

    /// The same field, for something other than words.
    pub(crate) fn holding(mut self, content: Content) -> Self {
        if let Kind::Field(field) = &mut self.kind {
            field.content = content;
        }
        self
    }

    pub(crate) fn heading(label: String) -> Self {
        Self::new(label, Kind::Heading, None)
    }

    pub(crate) fn note(text: String) -> Self {
        Self::new(text, Kind::Note { warning: false }, None)
    }

    pub(crate) fn warning(text: String) -> Self {
        Self::new(text, Kind::Note { warning: true }, None)
    }

    /// A line that only informs.
    pub(crate) fn fact(label: String, detail: String) -> Self {
        Self::new(label, Kind::Button { detail }, None)
    }

    /// Adds something of less importance to the detail, which a narrow row leaves out.
    pub(crate) fn with_aside(self, aside: String) -> Self {
        Self { aside: Some(aside), ..self }
    }

    /// A detail, followed by the aside if there is one.
    pub(super) fn in_full(&self, detail: &str) -> String {
        match &self.aside {
            Some(aside) => format!("{detail}  ·  {aside}"),
            None => detail.to_owned(),
        }
    }

    /// Shows a snake before the label.
    pub(crate) fn with_skin(self, skin: Skin) -> Self {
        Self { icon: Some(Icon::Snake(skin)), ..self }
    }

    /// Shows a medal before the label.
    pub(crate) fn with_medal(self, medal: MedalPicture) -> Self {
        Self { icon: Some(Icon::Medal(medal)), ..self }
    }

    /// Shows before the label whether the row leads to a replay.
    pub(crate) fn playable(self, plays: bool) -> Self {
        Self { icon: Some(Icon::Play(plays)), ..self }
    }

    /// The same row, as part of a menu that has other actions too.
    pub(crate) fn map<B>(self, wrap: impl FnOnce(A) -> B) -> Row<B> {
        Row {
            label: self.label,
            kind: self.kind,
            action: self.action.map(wrap),
            icon: self.icon,
            aside: self.aside,
        }
    }

    pub(super) fn is_field(&self) -> bool {
        matches!(self.kind, Kind::Field(_))
    }

    pub(super) fn height(&self, canvas: &Canvas, width: f32, theme: &Theme) -> f32 {
        match self.kind {
            Kind::Note { .. } => {
                let pen = theme.pen(15.0);
                canvas.wrap(&self.label, width - 8.0, pen).len() as f32 * pen.leading() + 6.0
            }
            Kind::Heading => 30.0,
            _ if self.action.is_none() => 26.0,
            _ => canvas.least_target(),
        }
    }

    /// What the row is to a screen reader.
    pub(super) fn part(&self) -> Part {
        let usable = if self.action.is_some() { Role::Button } else { Role::Text };
        let (role, value) = match &self.kind {
            Kind::Button { detail: value } | Kind::Choice { value } => (usable, value.as_str()),
            Kind::Primary | Kind::Note { .. } => (usable, ""),
            Kind::Heading => (Role::Heading, ""),
            Kind::Field(Field { value, placeholder, longest, content }) => (
                Role::Field { content: *content, placeholder: placeholder.clone(), longest: *longest },
                value.as_str(),
            ),
        };
        Part { value: self.in_full(value), ..Part::new(role, &self.label) }
    }
}
