//! The question before a cup is given up, or a match is ended or a room is closed for other people too.

use super::command::{Command, Ending};
use super::stay::Stay;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row};
use crate::paint::{Canvas, Theme};
use snake_protocol::time::Moment;
use std::time::Duration;

/// For this long nobody has read the question, so neither a key that was meant to steer nor the second half of a
/// double click answers it.
const READING_TIME: Duration = Duration::from_millis(600);

pub(super) struct Question {
    ending: Ending,
    asked_at: Moment,
    page: Page<Command>,
}

impl Question {
    pub(super) fn new(ending: Ending, cx: &Context) -> Self {
        Self { ending, asked_at: cx.now, page: Page::default() }
    }

    pub(super) fn input(&mut self, input: &Input, stay: &Stay, cx: &mut Context) -> Option<Command> {
        if input.is_any_press() && cx.now < self.asked_at + READING_TIME {
            return None;
        }
        match self.page.input(&self.rows(stay, cx), input, cx) {
            Did::Use(command, _) => Some(command),
            Did::Back => Some(Command::CloseMenu),
            Did::Nothing => None,
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        let title = if self.ending == Ending::Leave && !stay.venue.ends_with_player() && stay.is_in_cup() {
            t!(cx, "leave-cup")
        } else if stay.phase().is_gathering() && stay.has_guests() {
            t!(cx, "close-room")
        } else {
            t!(cx, "end-match")
        };
        self.page.draw_dialog(canvas, &title, &self.rows(stay, cx), theme, cx);
    }

    fn rows(&self, stay: &Stay, cx: &Context) -> Vec<Row<Command>> {
        let label = match self.ending {
            Ending::Restart => t!(cx, "restart"),
            Ending::Leave => t!(cx, "leave"),
        };
        let mut rows = Vec::new();
        if stay.has_guests() {
            rows.push(Row::note(t!(cx, "closes-for-guests")));
        }
        rows.push(Row::primary(Command::CloseMenu, t!(cx, "keep-playing")));
        rows.push(Row::button(Command::EndConfirmed(self.ending), label));
        rows
    }
}
