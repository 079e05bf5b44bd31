//! The stage before the room has answered.

use super::command::Command;
use super::stay::Stay;
use crate::context::Context;
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::menu::{Did, Page, Row};
use crate::paint::{Canvas, Theme};
use snake_protocol::time::Moment;
use std::time::Duration;

/// A dialog that showed for only a frame or two would be a flicker, so it waits this long.
const DIALOG_DELAY: Duration = Duration::from_millis(300);

pub(super) struct Joining {
    began: Moment,
    page: Page<Command>,
}

impl Joining {
    pub(super) fn new(cx: &Context) -> Self {
        Self { began: cx.now, page: Page::default() }
    }

    pub(super) fn input(&mut self, input: &Input, stay: &Stay, cx: &mut Context) -> Option<Command> {
        // Someone who is eager to start must not press the only button, which leaves.
        if input.nav() == Some(Nav::Accept) {
            return None;
        }
        match self.page.input(&rows(stay, cx), input, cx) {
            Did::Nothing => None,
            Did::Back | Did::Use(..) => Some(Command::LEAVE),
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        if cx.now >= self.began + DIALOG_DELAY {
            self.page.draw_dialog(canvas, &t!(cx, "connecting"), &rows(stay, cx), theme, cx);
        }
    }
}

fn rows(stay: &Stay, cx: &Context) -> Vec<Row<Command>> {
    vec![Row::note(stay.account.invite.server()), Row::button(Command::LEAVE, t!(cx, "back"))]
}
