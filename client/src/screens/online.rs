//! Finding a game on a server: by invite or code, by quick play, from its list, or by making a room.

use super::name_prompt::Destination;
use super::new_game::{NewGame, Purpose};
use super::records::Records;
use super::room::RoomScreen;
use super::setup_rows::{name_row, players_row, step_players};
use super::{Demo, Go, Screen};
use crate::asking::Asking;
use crate::context::{Context, Device};
use crate::in_place::InPlace;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::{Canvas, Content};
use crate::platform::{Lookout, NearbyGame};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Listing, Question, RoomCode, ServerMessage};
use snake_session::Failure;
use snake_session::net::{BadInvite, Invite};
use std::time::Duration;

const REFRESH: Duration = Duration::from_secs(4);
/// A request for the list is given up after this long, and made again.
const PATIENCE: Duration = Duration::from_secs(15);
const MOST_LISTED: usize = 40;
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
    /// The server that was last confirmed. A half-typed address is never dialled.
    server: Option<Invite>,
    query: Asking,
    refresh_at: Moment,
    rooms: Option<Result<Vec<Listing>, Failure>>,
    /// Whether a game was entered from here, which stops the list from refreshing.
    covered: bool,
    nearby: Nearby,
}

/// The games on the local network.
struct Nearby {
    lookout: Option<Box<dyn Lookout>>,
    games: Vec<NearbyGame>,
    /// The one that was picked, whose room is joined as soon as it is listed.
    picked: Option<String>,
}

impl Nearby {
    fn new(cx: &Context) -> Self {
        Self { lookout: cx.platform.look_nearby(), games: Vec::new(), picked: None }
    }

    fn update(&mut self) {
        if let Some(lookout) = &mut self.lookout {
            self.games = lookout.games();
        }
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = Vec::new();
        for NearbyGame { name, server } in &self.games {
            rows.push(Row::entry(Action::Nearby(server.server()), name.clone(), server.server()));
        }
        if !rows.is_empty() {
            rows.insert(0, Row::heading(t!(cx, "nearby-games")));
        }
        rows
    }
}

impl Online {
    pub(super) fn new(cx: &mut Context) -> Self {
        let own = cx.platform.is_browser().then(|| cx.platform.home().ok()).flatten();
        let own = own.filter(|own| *own != InPlace::address());
        let is_tied = own.is_some();
        let address =
            own.map(|own| own.server()).or_else(|| cx.settings.recent.first().cloned()).unwrap_or_default();
        let page = Page::default();
        let code = String::new();
        let server = address.parse().ok();
        let mut online = Self {
            page,
            address,
            is_tied,
            code,
            watching: false,
            server,
            query: Asking::default(),
            refresh_at: Moment::START,
            rooms: None,
            covered: false,
            nearby: Nearby::new(cx),
        };
        online.page.menu.focus_on(if online.server.is_some() { Action::Quick } else { Action::Address });
        online.ask(cx);
        online
    }

    fn ask(&mut self, cx: &Context) {
        if let Some(server) = self.server.clone() {
            self.query = cx.ask(&cx.account(server), Question::Rooms);
        }
        self.refresh_at = cx.now + REFRESH;
    }

    fn wants_password(&self) -> bool {
        matches!(&self.rooms, Some(Err(failure)) if failure.wants_password())
    }

    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = self.nearby.rows(cx);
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
        if let Some(server) = &self.server
            && (self.wants_password() || cx.passwords.get(server).is_some())
        {
            rows.push(Row::password(Action::Password, server, cx));
        }
        match (&self.server, &self.rooms) {
            (None, _) if cx.platform.is_browser() => rows.push(Row::note(t!(cx, "address-note-page"))),
            (None, _) => rows.push(Row::note(t!(cx, "address-note"))),
            (_, Some(Err(Failure::NameNotFound))) if self.address.parse::<RoomCode>().is_ok() => {
                rows.push(Row::warning(t!(cx, "code-for-address")))
            }
            (Some(server), Some(Err(failure))) => rows.push(Row::warning(cx.explain_at(failure, server))),
            _ => {}
        }
        if self.server.is_some() {
            rows.push(Row::entry(Action::Quick, t!(cx, "quick-play"), t!(cx, "quick-play-detail")));
            rows.push(Row::entry(Action::Create, t!(cx, "create-room"), t!(cx, "create-room-detail")));
            // It has room for a whole invite, since a phone can paste only into a field.
            let field = Row::field(
                Action::Code,
                t!(cx, "join-code"),
                &self.code,
                t!(cx, "code-example"),
                LONGEST_ADDRESS,
            );
            rows.push(field.holding(Content::Code));
        }
        rows.push(name_row(Action::Name, 0, cx));
        rows.push(players_row(Action::Players, cx));
        rows.push(Row::choice(
            Action::Role,
            t!(cx, "role"),
            if self.watching { t!(cx, "watcher") } else { t!(cx, "player") },
        ));
        match &self.rooms {
            None if self.server.is_some() => rows.push(Row::note(t!(cx, "loading"))),
            Some(Ok(rooms)) => {
                rows.push(Row::button(Action::Records, t!(cx, "records")));
                rows.push(Row::heading(t!(cx, "public-rooms")));
                if rooms.is_empty() {
                    rows.push(Row::note(t!(cx, "no-rooms")));
                }
                rows.extend(rooms.iter().take(MOST_LISTED).map(|room| {
                    let name = if room.name.is_empty() { room.code.to_string() } else { room.name.clone() };
                    let detail =
                        format!("{} · {}/{}", cx.lang.name("mode", &room.mode), room.players, room.seats);
                    Row::entry(Action::Listed(room.code), name, detail)
                }));
            }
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

    fn join(&self, room: Option<RoomCode>, cx: &mut Context) -> Go {
        let Some(server) = &self.server else { return Go::Stay };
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
        self.server = Some(invite.to_room(None));
        self.rooms = None;
        self.ask(cx);
        self.page.menu.focus_on(Action::Quick);
        if invite.room.is_some() { self.join(invite.room, cx) } else { Go::Stay }
    }

    /// Joins the room of a pasted invite. If that is on another server, the player is told.
    fn follow(&mut self, invite: &Invite, cx: &mut Context) -> Go {
        let server = invite.server();
        if self.server.as_ref().is_some_and(|current| current.server() != server) {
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
        if self.covered {
            // The next screen may be given the password, so the server is asked afresh on coming back.
            if matches!(self.rooms, Some(Err(_))) {
                self.rooms = None;
            }
            self.query = Asking::default();
            self.refresh_at = Moment::START;
        }
        go
    }

    /// Whether to ask for the list again. While a password is wanted or being typed, that would count as a guess.
    fn needs_refresh(&self, cx: &Context) -> bool {
        let is_guess = self.wants_password() || self.page.menu.is_on(&Action::Password);
        let due = if self.query.is_waiting() { self.refresh_at + PATIENCE } else { self.refresh_at };
        cx.now >= due && !self.covered && !is_guess
    }

    fn act(&mut self, action: Action, used: Use, cx: &mut Context) -> Go {
        match (action, used) {
            (Action::Address, Use::Edit(text)) => {
                self.address = text;
                self.server = None;
                self.query = Asking::default();
                self.rooms = None;
            }
            (Action::Address | Action::Password, Use::Press) => return self.confirm(cx),
            (Action::Password, Use::Edit(text)) => {
                if let Some(server) = &self.server {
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
                    self.server.clone().map(|server| NewGame::new(Purpose::Create(server), cx)),
                );
            }
            (Action::Records, _) => {
                return Go::to_some(
                    self.server
                        .clone()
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
        match &self.rooms {
            Some(Ok(rooms)) => format!("online rooms={}", rooms.len()),
            Some(Err(_)) => "online failed".into(),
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
        if let Some(reply) = self.query.poll(&mut cx.passwords) {
            self.rooms = Some(
                reply.map(|reply| if let ServerMessage::Rooms(rooms) = reply { rooms } else { Vec::new() }),
            );
            if self.wants_password() {
                self.page.menu.focus_on(Action::Password);
            }
            // A host has one room. If that is private, the list is empty and its code must be typed.
            if let Some(Ok(rooms)) = &self.rooms
                && self.nearby.picked.take().is_some_and(|picked| picked == self.address)
                && let [room] = rooms.as_slice()
            {
                let go = self.join(Some(room.code), cx);
                return self.go_on(go);
            }
        }
        if self.needs_refresh(cx) {
            self.ask(cx);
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
