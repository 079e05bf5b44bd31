//! A server's public rooms, kept up to date.

use crate::asking::Asking;
use crate::context::Context;
use crate::lang::t;
use crate::menu::Row;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Listing, Question, RoomCode, ServerMessage};
use snake_session::Failure;
use snake_session::net::Invite;
use std::time::Duration;

const REFRESH: Duration = Duration::from_secs(4);
/// A request for the list is given up after this long, and made again.
const PATIENCE: Duration = Duration::from_secs(15);
const MOST_LISTED: usize = 40;

pub(super) struct RoomList {
    server: Invite,
    query: Asking,
    refresh_at: Moment,
    reply: Option<Result<Vec<Listing>, Failure>>,
}

impl RoomList {
    pub(super) fn new(server: Invite, cx: &Context) -> Self {
        let mut list = Self { server, query: Asking::default(), refresh_at: Moment::START, reply: None };
        list.ask(cx);
        list
    }

    pub(super) fn server(&self) -> &Invite {
        &self.server
    }

    pub(super) fn rooms(&self) -> Option<&[Listing]> {
        self.reply.as_ref()?.as_deref().ok()
    }

    pub(super) fn failure(&self) -> Option<&Failure> {
        self.reply.as_ref()?.as_ref().err()
    }

    pub(super) fn wants_password(&self) -> bool {
        self.failure().is_some_and(Failure::wants_password)
    }

    /// Takes the server's reply, and says whether one has come.
    pub(super) fn receive(&mut self, cx: &mut Context) -> bool {
        self.reply = Some(match self.query.poll(&mut cx.passwords) {
            None => return false,
            Some(Ok(ServerMessage::Rooms(rooms))) => Ok(rooms),
            Some(Ok(_)) => Ok(Vec::new()),
            Some(Err(failure)) => Err(failure),
        });
        true
    }

    /// Asks again if it is time to. While a password is wanted, that would count as a guess.
    pub(super) fn refresh(&mut self, cx: &Context) {
        let due = if self.query.is_waiting() { self.refresh_at + PATIENCE } else { self.refresh_at };
        if cx.now >= due && !self.wants_password() {
            self.ask(cx);
        }
    }

    /// Forgets a failure, and has the next refresh ask at once.
    pub(super) fn expire(&mut self) {
        self.reply.take_if(|reply| reply.is_err());
        self.query = Asking::default();
        self.refresh_at = Moment::START;
    }

    pub(super) fn rows(&self, cx: &Context) -> Vec<Row<RoomCode>> {
        let rooms = self.rooms().unwrap_or_default();
        let mut rows = vec![Row::heading(t!(cx, "public-rooms"))];
        if rooms.is_empty() {
            rows.push(Row::note(t!(cx, "no-rooms")));
        }
        for room in rooms.iter().take(MOST_LISTED) {
            let name = if room.name.is_empty() { room.code.to_string() } else { room.name.clone() };
            let detail = format!("{} · {}/{}", cx.lang.name("mode", &room.mode), room.players, room.seats);
            rows.push(Row::entry(room.code, name, detail));
        }
        rows
    }

    fn ask(&mut self, cx: &Context) {
        self.query = cx.ask(&cx.account(self.server.clone()), Question::Rooms);
        self.refresh_at = cx.now + REFRESH;
    }
}
