//! The page's elements for a frame's outline, and what is done to them. The other half is `client/web/page/outline.js`.

use super::page;
use crate::input::{Input, RowInput};
use crate::paint::{Content, Outline, Rect, Role};
use snake_protocol::time::Moment;
use std::time::Duration;

/// In play the scores and the clock keep changing. The page follows them no more often than this.
const PLAY_INTERVAL: Duration = Duration::from_millis(500);
/// ASCII's separators of records and of their fields. Neither can be typed, and both are taken out of texts.
const NEXT_PART: &str = "\u{1e}";
const NEXT_FIELD: &str = "\u{1f}";

#[derive(Default)]
pub(super) struct Elements {
    shown: Outline,
    shown_at: Moment,
}

impl Elements {
    pub(super) fn show(&mut self, outline: &Outline, now: Moment) {
        let has_rows = |outline: &Outline| outline.parts.iter().any(|part| part.row.is_some());
        let is_due = has_rows(outline) || has_rows(&self.shown) || now >= self.shown_at + PLAY_INTERVAL;
        if is_due && *outline != self.shown {
            page::show_outline(&encode(outline));
            self.shown.clone_from(outline);
            self.shown_at = now;
        }
    }

    pub(super) fn poll(&self) -> Option<Input> {
        let event = page::poll_outline()?;
        let mut fields = event.splitn(3, NEXT_FIELD);
        let row = fields.next()?.parse().ok()?;
        let did = match fields.next()? {
            "press" => RowInput::Press,
            "edit" => RowInput::Edit(fields.next()?.to_owned()),
            _ => RowInput::Focus,
        };
        Some(Input::Row(row, did))
    }
}

fn encode(outline: &Outline) -> String {
    let mut parts = Vec::new();
    for part in &outline.parts {
        let (role, placeholder, longest) = match &part.role {
            Role::Title => ("title", "", 0),
            Role::Heading => ("heading", "", 0),
            Role::Text => ("text", "", 0),
            Role::Button => ("button", "", 0),
            Role::Field { content, placeholder, longest } => {
                (name_of(*content), placeholder.as_str(), *longest)
            }
        };
        let Rect { x, y, w, h } = part.place;
        let place = [x, y, w, h].map(|units| ((units * outline.points_per_unit).round() as i32).to_string());
        let fields = [
            role,
            &part.label,
            &part.value,
            &place.join(" "),
            &part.row.map(|row| row.to_string()).unwrap_or_default(),
            if part.is_focused { "focused" } else { "" },
            placeholder,
            &longest.to_string(),
        ];
        parts.push(fields.map(|field| field.replace(char::is_control, " ")).join(NEXT_FIELD));
    }
    parts.join(NEXT_PART)
}

fn name_of(content: Content) -> &'static str {
    match content {
        Content::Words => "words",
        Content::Address => "address",
        Content::Code => "code",
        Content::Password => "password",
    }
}
