//! The connection to a room and the venue that it is in, which every part of the room screen works with.

use super::venue::{Allows, Venue};
use crate::context::{Account, Context};
use crate::game_view::GameFrame;
use crate::input::Input;
use crate::lang::t;
use snake_protocol::wire::{ClientMessage, Hello, Phase, Reason, Setup};
use snake_session::net::{Connection, Invite};
use snake_session::{Failure, LinkState, Session};

/// One stay in a room.
pub(super) struct Stay {
    pub venue: Venue,
    pub account: Account,
    pub connection: Connection,
    /// The greeting, which is kept for trying again.
    hello: Hello,
}

impl Stay {
    /// Starts joining, or with `create` opens a room. With no names, it watches.
    pub(super) fn new(
        venue: Venue,
        account: Account,
        names: Vec<String>,
        create: Option<Setup>,
        cx: &Context,
    ) -> Self {
        let hello = Hello { names, create, key: Some(account.key.clone()), ..Hello::default() };
        Self { connection: cx.connect(&account.invite, hello.clone()), venue, account, hello }
    }

    pub(super) fn session(&self) -> &Session {
        &self.connection.session
    }

    pub(super) fn allows(&self) -> Allows {
        self.venue.allows()
    }

    pub(super) fn phase(&self) -> Phase {
        self.session().status().phase
    }

    /// What there is to draw, once a board has come.
    pub(super) fn game(&self) -> Option<GameFrame<'_>> {
        let session = self.session();
        Some(GameFrame { view: session.view()?, roster: session.roster(), mine: session.seats() })
    }

    /// Why the stay is over, if it is.
    pub(super) fn failure(&self) -> Option<&Failure> {
        match self.session().state() {
            LinkState::Ended(failure) => Some(failure),
            _ => None,
        }
    }

    pub(super) fn request(&mut self, message: ClientMessage) {
        self.connection.request(message);
    }

    pub(super) fn is_ready(&self) -> bool {
        self.session().is_ready()
    }

    /// The room's code, or nothing before it is known.
    pub(super) fn code(&self) -> String {
        self.session().room().map(String::from).unwrap_or_default()
    }

    /// The links that bring a friend here, the likeliest first.
    pub(super) fn invites(&self) -> Vec<Invite> {
        self.venue.invites(self.connection.invite())
    }

    pub(super) fn invite(&self) -> Invite {
        self.invites().remove(0)
    }

    pub(super) fn copy_invite(&self, cx: &mut Context) {
        let invite = self.invite().to_string();
        cx.platform.copy(&invite);
        cx.notify(t!(cx, "copied", invite = invite));
    }

    /// Whether a key is free to be a shortcut. One that steers never is.
    pub(super) fn is_shortcut(&self, key: &str, cx: &Context) -> bool {
        let press = Input::Key { name: key.into(), repeat: false };
        cx.settings.keys.steer(&press, self.session().seats().len()).is_none()
    }

    /// Joins afresh. Whoever opened a room goes back to it, where the friends are, unless it is gone.
    pub(super) fn try_again(&mut self, cx: &Context) {
        let is_gone = self.failure().and_then(Failure::reason) == Some(Reason::NoSuchRoom);
        let goes_back = self.hello.create.is_some() && self.allows().company && !is_gone;
        let invite = if goes_back { self.connection.invite() } else { self.account.invite.clone() };
        self.connection = cx.connect(&invite, self.hello.clone());
    }

    /// Joins afresh without asking for a seat.
    pub(super) fn watch_instead(&mut self, cx: &Context) {
        self.hello.names.clear();
        self.try_again(cx);
    }
}
