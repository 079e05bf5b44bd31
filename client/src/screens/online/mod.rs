//! Finding a game on a server: by invite or code, by quick play, from its list, or by making a room.

mod nearby;
mod room_list;

use super::name_prompt::Destination;
use super::new_game::{NewGame, Purpose};
use super::records::Records;
use super::room::RoomScreen;
use super::setup_rows::{name_row, players_row, step_players};
use super::{Demo, Go, Screen};
use crate::context::{Context, Device};
use crate::in_place::InPlace;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::{Canvas, Content};
use nearby::Nearby;
use room_list::RoomList;
use snake_protocol::wire::RoomCode;
use snake_session::Failure;
use snake_session::net::{BadInvite, Invite};

/// Enough for any invite.
const LONGEST_ADDRESS: usize = 300;

#[derive(Clone, PartialEq)]
enum Action {
    Address,
    Password,
    Recent(String),
    Nearby(String),
    Quick,
    Create,
    Code,
    Listed(RoomCode),
    Name,
    Players,
    Role,
    Records,
}

pub(super) struct Online {
    page: Page<Action>,
    address: String,
    /// Whether this is a page that came from a server, and so keeps to that one.
    is_tied: bool,
    code: String,
    watching: bool,
    /// The rooms of the server that was last confirmed. A half-typed address is never dialled.
    list: Option<RoomList>,
    /// Whether a game was entered from here, which stops the list from refreshing.
    covered: bool,
    nearby: Nearby,
}

impl Online {
    pub(super) fn new(cx: &mut Context) -> Self {
        let own = cx.platform.is_browser().then(|| cx.platform.home().ok()).flatten();
        let own = own.filter(|own| *own != InPlace::address());
        let is_tied = own.is_some();
        let address =
            own.map(|own| own.server()).or_else(|| cx.settings.recent.first().cloned()).unwrap_or_default();
        let list = address.parse().ok().map(|server| RoomList::new(server, cx));
        let mut page = Page::default();
        page.menu.focus_on(if list.is_some() { Action::Quick } else { Action::Address });
        Self {
            page,
            address,
            is_tied,
            code: String::new(),
            watching: false,
            list,
            covered: false,
            nearby: Nearby::new(cx),
        }
    }

    fn server(&self) -> Option<&Invite> {
        self.list.as_ref().map(RoomList::server)
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows: Vec<_> = self.nearby.rows(cx).into_iter().map(|row| row.map(Action::Nearby)).collect();
        if !rows.is_empty() {
            rows.push(Row::heading(t!(cx, "other-servers")));
        }
        let is_touch = cx.device == Device::Touch;
        if !self.is_tied {
            let example = if is_touch { t!(cx, "address-example-touch") } else { t!(cx, "address-example") };
            let field =
                Row::field(Action::Address, t!(cx, "address"), &self.address, example, LONGEST_ADDRESS);
            rows.push(field.holding(Content::Address));
        }
        match &self.list {
            Some(list) => rows.extend(self.server_rows(list, cx)),
            None if cx.platform.is_browser() => rows.push(Row::note(t!(cx, "address-note-page"))),
            None => rows.push(Row::note(t!(cx, "address-note"))),
        }
        rows.push(name_row(Action::Name, 0, cx));
        rows.push(players_row(Action::Players, cx));
        rows.push(Row::choice(
            Action::Role,
            t!(cx, "role"),
            if self.watching { t!(cx, "watcher") } else { t!(cx, "player") },
        ));
        match &self.list {
            Some(list) if list.rooms().is_some() => {
                rows.push(Row::button(Action::Records, t!(cx, "records")));
                rows.extend(list.rows(cx).into_iter().map(|row| row.map(Action::Listed)));
            }
            Some(list) if list.failure().is_none() => rows.push(Row::note(t!(cx, "loading"))),
            _ => {}
        }
        let others: Vec<_> = cx.settings.recent.iter().filter(|&server| *server != self.address).collect();
        if !others.is_empty() && !self.is_tied {
            rows.push(Row::heading(t!(cx, "recent-servers")));
            rows.extend(
                others.into_iter().map(|server| Row::button(Action::Recent(server.clone()), server.clone())),
            );
        }
        rows
    }

    /// What stands in the way of a server, if anything does, and the ways into a room there.
    fn server_rows(&self, list: &RoomList, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = Vec::new();
        if list.wants_password() || cx.passwords.get(list.server()).is_some() {
            rows.push(Row::password(Action::Password, list.server(), cx));
        }
        match list.failure() {
            Some(Failure::NameNotFound) if self.address.parse::<RoomCode>().is_ok() => {
                rows.push(Row::warning(t!(cx, "code-for-address")))
            }
            Some(failure) => rows.push(Row::warning(cx.explain_at(failure, list.server()))),
            None => {}
        }
        rows.push(Row::entry(Action::Quick, t!(cx, "quick-play"), t!(cx, "quick-play-detail")));
        rows.push(Row::entry(Action::Create, t!(cx, "create-room"), t!(cx, "create-room-detail")));
        // It has room for a whole invite, since a phone can paste only into a field.
        let code = Row::field(
            Action::Code,
            t!(cx, "join-code"),
            &self.code,
            t!(cx, "code-example"),
            LONGEST_ADDRESS,
        );
        rows.push(code.holding(Content::Code));
        rows
    }

    fn join(&self, room: Option<RoomCode>, cx: &mut Context) -> Go {
        let Some(server) = self.server() else { return Go::Stay };
        let invite = server.to_room(room);
        if self.watching {
            Go::to(RoomScreen::join(invite, Vec::new(), cx))
        } else {
            Destination::Join(invite).go(cx)
        }
    }

    /// Takes the address as it stands. An invite leads straight to its room.
    fn confirm(&mut self, cx: &mut Context) -> Go {
        let invite: Invite = match self.address.parse() {
            Ok(invite) => invite,
            Err(fault) => {
                cx.notify(match fault {
                    BadInvite::Port => t!(cx, "bad-port"),
                    BadInvite::Room(_) => t!(cx, "bad-code"),
                    _ => t!(cx, "bad-address"),
                });
                return Go::Stay;
            }
        };
        self.address = invite.server();
        self.list = Some(RoomList::new(invite.to_room(None), cx));
        self.page.menu.focus_on(Action::Quick);
        if invite.room.is_some() { self.join(invite.room, cx) } else { Go::Stay }
    }

    /// Joins the room of a pasted invite. If that is on another server, the player is told.
    fn follow(&mut self, invite: &Invite, cx: &mut Context) -> Go {
        let server = invite.server();
        if self.server().is_some_and(|current| current.server() != server) {
            // Such a page shows no address, and its records and its own address belong to the server that it came from.
            if self.is_tied {
                cx.notify(t!(cx, "invite-elsewhere", server = server));
                return Go::Stay;
            }
            cx.notify(t!(cx, "server-switched", server = server));
        }
        self.address = invite.to_string();
        self.confirm(cx)
    }

    /// Notes whether a move covers this screen.
    fn go_on(&mut self, go: Go) -> Go {
        self.covered = matches!(go, Go::To(_));
        // The next screen may be given the password, so the server is asked afresh on coming back.
        if self.covered
            && let Some(list) = &mut self.list
        {
            list.expire();
        }
        go
    }

    fn act(&mut self, action: Action, used: Use, cx: &mut Context) -> Go {
        match (action, used) {
            (Action::Address, Use::Edit(text)) => {
                self.address = text;
                self.list = None;
            }
            (Action::Address | Action::Password, Use::Press) => return self.confirm(cx),
            (Action::Password, Use::Edit(text)) => {
                if let Some(server) = self.server() {
                    cx.passwords.set(server, text);
                }
            }
            (Action::Recent(server), _) => {
                self.address = server;
                return self.confirm(cx);
            }
            (Action::Nearby(server), _) => {
                self.nearby.picked = Some(server.clone());
                self.address = server;
                return self.confirm(cx);
            }
            (Action::Quick, _) => return self.join(None, cx),
            (Action::Listed(room), _) => return self.join(Some(room), cx),
            (Action::Create, _) => {
                return Go::to_some(
                    self.server().cloned().map(|server| NewGame::new(Purpose::Create(server), cx)),
                );
            }
            (Action::Records, _) => {
                return Go::to_some(
                    self.server()
                        .cloned()
                        .map(|server| Records::new(cx.account(server), "arena", cx).with_races()),
                );
            }
            (Action::Code, Use::Edit(text)) => match text.parse::<Invite>() {
                Ok(invite) if invite.room.is_some() => {
                    self.code.clear();
                    return self.follow(&invite, cx);
                }
                _ => self.code = text.to_uppercase(),
            },
            (Action::Code, _) => match self.code.parse() {
                Ok(room) => return self.join(Some(room), cx),
                Err(_) => cx.notify(t!(cx, "bad-code")),
            },
            (Action::Name, Use::Edit(name)) => cx.set_name(0, name),
            (Action::Name, _) => self.page.menu.focus_on(Action::Quick),
            (Action::Players, Use::Step(by)) => step_players(cx, by),
            (Action::Role, Use::Step(by)) => self.watching = cycle(&[false, true], &self.watching, by),
            _ => {}
        }
        Go::Stay
    }
}

impl Screen for Online {
    fn state(&self) -> String {
        let Some(list) = &self.list else { return "online".into() };
        match list.rooms() {
            Some(rooms) => format!("online rooms={}", rooms.len()),
            None if list.failure().is_some() => "online failed".into(),
            None => "online".into(),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        // An invite works wherever on this screen it is pasted.
        let go = if let Input::Pasted(text) = input
            && let Ok(invite) = text.parse::<Invite>()
            && invite.room.is_some()
        {
            self.follow(&invite, cx)
        } else {
            match self.page.input(&self.rows(cx), input, cx) {
                Did::Use(action, used) => self.act(action, used, cx),
                Did::Back => Go::Back,
                Did::Nothing => Go::Stay,
            }
        };
        self.go_on(go)
    }

    fn update(&mut self, cx: &mut Context) -> Go {
        self.nearby.update();
        let Some(list) = &mut self.list else { return Go::Stay };
        if list.receive(cx) {
            if list.wants_password() {
                self.page.menu.focus_on(Action::Password);
            }
            // A host has one room. If that is private, the list is empty and its code must be typed.
            if let Some(rooms) = list.rooms()
                && self.nearby.picked.take().is_some_and(|picked| picked == self.address)
                && let [room] = rooms
            {
                let code = room.code;
                let go = self.join(Some(code), cx);
                return self.go_on(go);
            }
        }
        // Asking while a password is being typed would count as a guess.
        if !self.covered && !self.page.menu.is_on(&Action::Password) {
            list.refresh(cx);
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        self.covered = false;
        demo.draw_behind(canvas, cx, 0.9);
        self.page.draw(
            canvas,
            &t!(cx, "online"),
            &self.rows(cx),
            &PageLayout::plain(canvas),
            &cx.theme(),
            cx,
        );
    }
}
