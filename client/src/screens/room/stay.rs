//! The connection to a room and the venue that it is in, which every part of the room screen works with.

use super::delivery::Delivery;
use super::venue::{Allows, Venue};
use crate::context::{Account, Context};
use crate::game_view::GameFrame;
use crate::input::Input;
use crate::lang::t;
use crate::screens::choices::Choices;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Kind, Phase, Player, Reason, RoomCode, SharedFile};
use snake_session::net::{Connection, Invite};
use snake_session::{Event, Failure, LinkState, Session};

/// One stay in a room.
pub(super) struct Stay {
    pub venue: Venue,
    pub account: Account,
    pub connection: Connection,
    /// The greeting, which is kept for trying again.
    hello: Hello,
    delivery: Delivery,
}

impl Stay {
    /// Starts joining the account's room, or creating one, as the greeting says.
    pub(super) fn new(venue: Venue, account: Account, hello: Hello, cx: &Context) -> Self {
        Self::in_room(venue, account.invite.room, account, hello, cx)
    }

    /// Has the room that is about to be created play a map that is in no file.
    pub(super) fn bring_unsaved(&mut self, map: SharedFile, cx: &Context) {
        self.delivery = Delivery::new(Some(map), cx);
        self.connection = self.delivery.connect(&self.account.invite, self.hello.clone(), cx);
    }

    /// Starts with another room than the account's, as when resuming a place. If that is gone, the account and the
    /// greeting say what to join instead.
    pub(super) fn in_room(
        venue: Venue,
        room: Option<RoomCode>,
        account: Account,
        hello: Hello,
        cx: &Context,
    ) -> Self {
        let hello = Hello { key: Some(account.key.clone()), ..hello };
        let mut delivery = Delivery::new(None, cx);
        let connection = delivery.connect(&account.invite.to_room(room), hello.clone(), cx);
        Self { connection, venue, account, hello, delivery }
    }

    /// Takes in what has arrived.
    pub(super) fn update(&mut self, now: Moment) {
        self.connection.update_at(now);
        self.delivery.update(&mut self.connection.session, now);
    }

    /// The next thing that happened. What happens before the room has the player's files is passed over.
    pub(super) fn poll_event(&mut self) -> Option<Event> {
        loop {
            let event = self.connection.session.poll_event()?;
            self.delivery.see(&event);
            if self.delivery.is_done() {
                return Some(event);
            }
        }
    }

    /// Whether the player asked for any public room, and not for this one.
    pub(super) fn is_quick_play(&self) -> bool {
        self.account.invite.room.is_none() && self.hello.create.is_none()
    }

    /// Whether it began with a token from before.
    pub(super) fn is_resumed(&self) -> bool {
        self.hello.resume.is_some()
    }

    pub(super) fn hello(&self) -> &Hello {
        &self.hello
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
        let view = session.view().filter(|_| self.delivery.is_done())?;
        Some(GameFrame { view, roster: session.roster(), mine: session.seats() })
    }

    /// Why the stay is over, if it is.
    pub(super) fn failure(&self) -> Option<&Failure> {
        match self.session().state() {
            LinkState::Ended(failure) => Some(failure),
            _ => self.delivery.refusal(),
        }
    }

    /// Whether the room has closed for good, as a hosted one does when its host leaves.
    pub(super) fn was_closed(&self) -> bool {
        matches!(self.failure(), Some(Failure::Refused(why)) if why.reason == Reason::Shutdown && !why.retry)
    }

    /// Whether [`Stay::try_again`] has any chance.
    pub(super) fn can_try_again(&self) -> bool {
        match self.failure().and_then(Failure::reason) {
            Some(Reason::Kicked | Reason::Banned | Reason::BadSetup) => false,
            // Quick play finds another room, and whoever opened this one opens another.
            Some(Reason::NoSuchRoom) => self.is_quick_play() || self.hello.create.is_some(),
            _ => !self.was_closed(),
        }
    }

    pub(super) fn request(&mut self, message: ClientMessage) {
        match message {
            ClientMessage::Configure(setup) => self.delivery.configure(setup, &mut self.connection),
            message => self.connection.request(message),
        }
    }

    /// The modes and maps that the owner can choose from.
    pub(super) fn choices(&self, cx: &Context) -> Choices {
        let choices = self.session().welcome().map(Choices::from).unwrap_or_default();
        if !self.is_offered("upload") {
            return choices;
        }
        choices.with_own(!matches!(self.venue, Venue::Online), cx)
    }

    /// The players who are not the server's bots.
    pub(super) fn people(&self) -> impl Iterator<Item = &Player> {
        self.session().roster().players.iter().filter(|player| player.kind != Kind::Bot)
    }

    /// Those of them who are not at this computer.
    pub(super) fn other_people(&self) -> impl Iterator<Item = &Player> {
        self.people().filter(|player| !self.session().seats().contains(&player.seat))
    }

    /// Whether there are players or watchers for whom the room would close if this player left.
    pub(super) fn has_guests(&self) -> bool {
        let is_visited = self.other_people().next().is_some() || self.session().roster().watchers > 0;
        is_visited && self.venue.ends_with_player()
    }

    /// Whether this player has a seat in a cup that is under way.
    pub(super) fn is_in_cup(&self) -> bool {
        let has_seat = |game: GameFrame| game.view.rules.is_cup() && !game.mine.is_empty();
        self.game().is_some_and(has_seat) && !self.phase().is_gathering()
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

    /// Hands the invite to the system's share sheet, or copies it where there is none.
    pub(super) fn send_invite(&self, cx: &mut Context) {
        if cx.platform.can_share() {
            let text = t!(cx, "share-text", code = self.code());
            cx.platform.share(&text, &self.invite().to_string());
        } else {
            self.copy_invite(cx);
        }
    }

    /// Whether a key is free to be a shortcut. One that steers never is.
    pub(super) fn is_shortcut(&self, key: &str, cx: &Context) -> bool {
        let press = Input::Key { name: key.into(), repeat: false };
        cx.settings.keys.steer(&press, self.session().seats().len()).is_none()
    }

    /// Tries to get back in: to the same seats if they may still be held, or else to the same room if it may exist.
    pub(super) fn try_again(&mut self, cx: &Context) {
        let reason = self.failure().and_then(Failure::reason);
        let session = &self.connection.session;
        self.hello.names = session.names().to_vec();
        if let Some(welcome) = session.welcome() {
            self.hello.resume = Some(welcome.token.clone());
        }
        if matches!(reason, Some(Reason::Expired | Reason::NoSuchRoom | Reason::RoomFull)) {
            self.hello.resume = None;
        }
        // Whoever opened a room goes back to it, where the friends are, and opens another only once it is gone.
        let goes_back =
            self.hello.create.is_some() && self.allows().company && reason != Some(Reason::NoSuchRoom);
        let invite = if self.hello.resume.is_some() || goes_back {
            self.connection.invite()
        } else {
            self.account.invite.clone()
        };
        self.connection = self.delivery.connect(&invite, self.hello.clone(), cx);
    }

    /// Leaves the room if it is in it, and joins it as these players. With no names, it watches.
    pub(super) fn rejoin_as(&mut self, names: Vec<String>, cx: &Context) {
        self.hello = Hello { names, resume: None, ..self.hello.clone() };
        // A room for quick play closes when its last member leaves.
        let invite =
            if self.is_quick_play() { self.account.invite.clone() } else { self.connection.invite() };
        self.connection = self.delivery.connect(&invite, self.hello.clone(), cx);
    }

    /// Whether the server understands a request that release 1's does not.
    pub(super) fn is_offered(&self, request: &str) -> bool {
        self.session().offers().is_some_and(|offers| offers.has_request(request))
    }

    /// Whether this client watches, and there is a seat for everyone at this computer. Bots make room.
    pub(super) fn can_sit(&self, cx: &Context) -> bool {
        self.game().is_some_and(|game| {
            game.mine.is_empty() && self.people().count() + cx.players <= game.view.rules.seats.into()
        })
    }

    /// Turns a watcher into a player.
    pub(super) fn sit(&mut self, cx: &Context) {
        if self.is_offered("sit") {
            self.request(ClientMessage::Sit(cx.names()));
        } else {
            self.rejoin_as(cx.names(), cx);
        }
    }

    /// Tells the room what to call this client, if it has no seat.
    pub(super) fn name_watcher(&mut self, name: String) {
        if self.session().seats().is_empty() {
            self.request(ClientMessage::Watch(name));
        }
    }

    /// Gives the local players, or the watcher, new names.
    pub(super) fn rename(&mut self, names: Vec<String>) {
        if let Some(name) = names.first() {
            self.name_watcher(name.clone());
        }
        if names.len() == self.session().seats().len() && self.is_offered("rename") {
            self.request(ClientMessage::Rename(names));
        }
    }
}
