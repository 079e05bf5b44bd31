//! Where a link leads someone who has no name yet.

use super::room::RoomScreen;
use super::setup_rows::{controls_hint, name_row};
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row, Use};
use crate::paint::Canvas;
use snake_session::net::Invite;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Name,
    Join,
    Watch,
    Menu,
}

pub(super) struct Invited {
    invite: Invite,
    page: Page<Action>,
}

impl Invited {
    pub(super) fn new(invite: Invite) -> Self {
        Self { invite, page: Page::default() }
    }
}

fn rows(cx: &Context) -> Vec<Row<Action>> {
    vec![
        name_row(Action::Name, 0, cx),
        Row::button(Action::Join, t!(cx, "join")),
        Row::button(Action::Watch, t!(cx, "watch")),
        Row::button(Action::Menu, t!(cx, "main-menu")),
        Row::note(controls_hint(1, cx)),
    ]
}

impl Screen for Invited {
    fn state(&self) -> String {
        "invited".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match self.page.input(&rows(cx), input, cx) {
            Did::Use(Action::Name, Use::Edit(name)) => cx.set_name(0, name),
            Did::Use(Action::Name | Action::Join, _) => {
                return Go::to(RoomScreen::join(self.invite.clone(), cx.names(), cx));
            }
            Did::Use(Action::Watch, _) => {
                return Go::to(RoomScreen::join(self.invite.clone(), Vec::new(), cx));
            }
            Did::Use(Action::Menu, _) | Did::Back => return Go::Back,
            Did::Nothing => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.0);
        let title = self
            .invite
            .room
            .map_or_else(|| t!(cx, "quick-play"), |code| t!(cx, "room-title", code = code.to_string()));
        self.page.draw_dialog(canvas, &title, &rows(cx), &cx.theme(), cx);
    }
}
