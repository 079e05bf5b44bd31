//! The question before a match is ended for other people too.

use super::command::{Command, Ending};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row};
use crate::paint::{Canvas, Theme};
use snake_protocol::time::Moment;
use std::time::Duration;

/// Whoever was steering has not seen the question yet, so for this long their keys must not answer it.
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

    pub(super) fn input(&mut self, input: &Input, cx: &mut Context) -> Option<Command> {
        if input.key().is_some() && cx.now < self.asked_at + READING_TIME {
            return None;
        }
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Use(command, _) => Some(command),
            Did::Back => Some(Command::CloseMenu),
            Did::Nothing => None,
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, theme: &Theme, cx: &Context) {
        self.page.draw_dialog(canvas, &t!(cx, "end-match"), &self.rows(cx), theme, cx);
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Command>> {
        let label = match self.ending {
            Ending::Restart => t!(cx, "restart"),
            Ending::Leave => t!(cx, "leave"),
        };
        vec![
            Row::primary(Command::CloseMenu, t!(cx, "keep-playing")),
            Row::button(Command::EndConfirmed(self.ending), label),
        ]
    }
}
