//! The stage after a join has failed or a connection has ended for good: why, and what can be done.

use super::command::Command;
use super::fallback;
use super::stay::Stay;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row, Use};
use crate::paint::{Canvas, Theme};
use snake_protocol::wire::Reason;
use snake_session::Failure;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Password,
    Retry,
    Watch,
    PlayInPlace,
    Back,
}

pub(super) struct Failed {
    failure: Failure,
    page: Page<Action>,
}

impl Failed {
    pub(super) fn new(failure: Failure, stay: &Stay, cx: &mut Context) -> Self {
        let server = &stay.account.invite;
        cx.notices.clear();
        cx.passwords.refused(server, &failure);
        cx.platform.complain(&format!("{}: {failure}", server.server()));
        Self { failure, page: Page::default() }
    }

    pub(super) fn input(&mut self, input: &Input, stay: &mut Stay, cx: &mut Context) -> Option<Command> {
        match self.page.input(&self.rows(stay, cx), input, cx) {
            Did::Use(Action::Password, Use::Edit(password)) => {
                cx.passwords.set(&stay.account.invite, password);
            }
            Did::Use(Action::Password | Action::Retry, _) => stay.try_again(cx),
            Did::Use(Action::Watch, _) => stay.rejoin_as(Vec::new(), cx),
            Did::Use(Action::PlayInPlace, _) => fallback::move_in_place(stay, cx),
            Did::Use(Action::Back, _) | Did::Back => return Some(Command::LEAVE),
            Did::Nothing => {}
        }
        None
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        let title = if self.only_lacks_password() {
            t!(cx, "password")
        } else if stay.game().is_some() {
            t!(cx, "disconnected")
        } else {
            t!(cx, "cannot-join")
        };
        self.page.draw_dialog(canvas, &title, &self.rows(stay, cx), theme, cx);
    }

    /// A friend who was invited to a server with a password has done nothing wrong, and is simply asked for it.
    fn only_lacks_password(&self) -> bool {
        self.failure.reason() == Some(Reason::Password)
    }

    fn rows(&self, stay: &Stay, cx: &Context) -> Vec<Row<Action>> {
        let reason = self.failure.reason();
        let invite = &stay.account.invite;
        let mut rows = Vec::new();
        if stay.allows().company {
            rows.push(Row::note(if reason == Some(Reason::NoSuchRoom) {
                invite.to_string()
            } else {
                invite.server()
            }));
        }
        let cause =
            if stay.was_closed() { t!(cx, "room-closed") } else { cx.explain_at(&self.failure, invite) };
        rows.push(if self.only_lacks_password() { Row::note(cause) } else { Row::warning(cause) });
        if self.failure.wants_password() {
            rows.push(Row::password(Action::Password, invite, cx));
        }
        if stay.can_try_again() {
            let label = if self.only_lacks_password() { t!(cx, "continue") } else { t!(cx, "retry") };
            rows.push(Row::button(Action::Retry, label));
        }
        if reason == Some(Reason::RoomFull) && stay.allows().company {
            rows.push(Row::entry(Action::Watch, t!(cx, "watch"), t!(cx, "watch-detail")));
        }
        if fallback::can_move(stay, cx) {
            rows.push(Row::button(Action::PlayInPlace, t!(cx, "play-in-place")));
        }
        rows.push(Row::button(Action::Back, t!(cx, "back")));
        rows
    }
}
