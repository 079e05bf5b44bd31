//! Asks for a name, once, on the way to the player's first game with other people.

use super::room::RoomScreen;
use super::setup_rows::{LONGEST_NAME, controls_hint};
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row, Use};
use crate::paint::Canvas;
use snake_protocol::wire::Setup;
use snake_session::net::Invite;

/// A room in which others will see the player's name.
#[derive(Clone)]
pub(super) enum Destination {
    /// A room that exists, or quick play.
    Join(Invite),
    /// A new room on a server.
    Create(Invite, Setup),
    /// A new room on this computer.
    Host(Setup),
}

impl Destination {
    /// Goes there, by way of the prompt if the player has no name yet.
    pub(super) fn go(self, cx: &mut Context) -> Go {
        if cx.typed_name(0).trim().is_empty() {
            return Go::to(NamePrompt::new(self, cx));
        }
        match self {
            Self::Join(invite) => Go::to(RoomScreen::join(invite, cx.names(), cx)),
            Self::Create(server, setup) => Go::to(RoomScreen::create(&server, setup, cx)),
            Self::Host(setup) => Go::to_some(RoomScreen::host(setup, cx)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Name,
    Enter,
    Watch,
    Back,
}

struct NamePrompt {
    destination: Destination,
    typed: String,
    /// The name for someone who types none.
    offered: String,
    page: Page<Action>,
}

impl NamePrompt {
    fn new(destination: Destination, cx: &mut Context) -> Self {
        let [animal, number, ..] = cx.platform.random().map(usize::from);
        let animals = t!(cx, "name-ideas");
        let animals: Vec<_> = animals.split_whitespace().collect();
        let offered = format!("{} {}", animals[animal % animals.len()], 10 + number % 90);
        Self { destination, typed: String::new(), offered, page: Page::default() }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = vec![
            Row::note(t!(cx, "name-note")),
            Row::field(Action::Name, t!(cx, "name"), &self.typed, self.offered.clone(), LONGEST_NAME),
        ];
        if let Destination::Join(_) = self.destination {
            rows.push(Row::button(Action::Enter, t!(cx, "join")));
            rows.push(Row::button(Action::Watch, t!(cx, "watch")));
        } else {
            rows.push(Row::button(Action::Enter, t!(cx, "open-room")));
        }
        rows.push(Row::button(Action::Back, t!(cx, "back")));
        rows.push(Row::note(controls_hint(1, cx)));
        rows
    }
}

impl Screen for NamePrompt {
    fn state(&self) -> String {
        "invited".into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        match (self.page.input(&self.rows(cx), input, cx), &self.destination) {
            (Did::Use(Action::Name, Use::Edit(name)), _) => self.typed = name,
            (Did::Use(Action::Name | Action::Enter, _), destination) => {
                let name = if self.typed.trim().is_empty() { &self.offered } else { &self.typed };
                cx.set_name(0, name.clone());
                return destination.clone().go(cx).instead();
            }
            (Did::Use(Action::Watch, _), Destination::Join(invite)) => {
                return Go::to(RoomScreen::join(invite.clone(), Vec::new(), cx)).instead();
            }
            (Did::Use(Action::Back, _) | Did::Back, _) => {
                cx.platform.show_room(None);
                return Go::Back;
            }
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.0);
        let title = match &self.destination {
            Destination::Join(invite) => match invite.room {
                Some(code) => t!(cx, "room-title", code = code.to_string()),
                None => t!(cx, "quick-play"),
            },
            Destination::Create(..) => t!(cx, "create-room"),
            Destination::Host(_) => t!(cx, "host"),
        };
        self.page.draw_dialog(canvas, &title, &self.rows(cx), &cx.theme(), cx);
    }
}
