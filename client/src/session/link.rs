//! Joining, and getting back in after a drop: by token if the seats are still held, otherwise afresh.

use super::{Event, Failure};
use snake_protocol::wire::{Hello, Reason, RoomCode, Roster, Setup, Welcome};

const FIRST_WAIT_US: u64 = 100_000;
const LONGEST_WAIT_US: u64 = 3_000_000;
/// Long enough for a server to be upgraded and restarted.
const GIVE_UP_US: u64 = 90_000_000;
/// After a restart, guests leave this long for the owner to bring the room back, since whoever does so owns it.
const OWNER_FIRST_US: u64 = LONGEST_WAIT_US + 500_000;
const WELCOME_US: u64 = 12_000_000;

/// Where a session stands with its server.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkState {
    /// Not yet welcomed.
    Joining,
    /// In the room.
    Joined,
    /// Dropped, and trying to get back.
    Reconnecting,
    /// Over for good.
    Ended(Failure),
}

pub(super) struct Link {
    hello: Hello,
    room: Option<RoomCode>,
    token: Option<String>,
    /// The settings with which to create the room if it is gone. A quick play room has none.
    setup: Option<Setup>,
    is_owner: bool,
    /// Whether the server has said that the room is gone.
    is_gone: bool,
    state: LinkState,
    /// When to dial, or `None` while a connection is open or opening.
    dial_us: Option<u64>,
    dialled_us: u64,
    /// Counted from the first redial, since a page that was asleep learns of a drop long after it.
    give_up_us: Option<u64>,
    wait_us: u64,
}

impl Link {
    pub(super) fn new(mut hello: Hello, room: Option<RoomCode>) -> Self {
        let (token, state) = (hello.resume.take(), LinkState::Joining);
        Self {
            hello,
            room,
            token,
            setup: None,
            is_owner: false,
            is_gone: false,
            state,
            dial_us: Some(0),
            dialled_us: 0,
            give_up_us: None,
            wait_us: 0,
        }
    }

    pub(super) fn state(&self) -> &LinkState {
        &self.state
    }

    pub(super) fn room(&self) -> Option<RoomCode> {
        self.room
    }

    pub(super) fn hello(&self) -> Hello {
        let create = match self.state {
            LinkState::Joining => self.hello.create.clone().filter(|_| self.room.is_none()),
            _ => self.setup.clone().filter(|_| self.is_gone),
        };
        Hello { resume: self.token.clone(), create, ..self.hello.clone() }
    }

    pub(super) fn follow(&mut self, roster: &Roster, is_owner: bool) {
        let is_owned = is_owner || !roster.setup.public || roster.players.iter().any(|player| player.owner);
        (self.setup, self.is_owner) = (is_owned.then(|| roster.setup.clone()), is_owner);
    }

    pub(super) fn poll_dial(&mut self, now_us: u64) -> bool {
        if self.state != LinkState::Joined && now_us > self.dialled_us + WELCOME_US {
            self.closed(Failure::NoAnswer, now_us);
        }
        let due = self.dial_us.take_if(|&mut dial_us| now_us >= dial_us).is_some();
        if due {
            self.dialled_us = now_us;
            self.give_up_us.get_or_insert(now_us + GIVE_UP_US);
        }
        due
    }

    pub(super) fn welcomed(&mut self, welcome: &Welcome) -> Option<Event> {
        let event = (self.state == LinkState::Reconnecting).then_some(match self.token {
            Some(_) => Event::Resumed,
            None if self.is_gone => Event::Restarted,
            None => Event::Rejoined,
        });
        self.is_gone = false;
        (self.state, self.room, self.token) =
            (LinkState::Joined, Some(welcome.room), Some(welcome.token.clone()));
        event
    }

    pub(super) fn closed(&mut self, failure: Failure, now_us: u64) {
        // A goodbye is followed by the close itself, which adds nothing.
        if self.dial_us.is_some() || matches!(self.state, LinkState::Ended(_)) {
            return;
        }
        if self.state == LinkState::Joined {
            (self.state, self.give_up_us, self.wait_us) = (LinkState::Reconnecting, None, FIRST_WAIT_US);
        }
        let wait_us = match &failure {
            Failure::Refused(why) if why.reason == Reason::Expired => self.token.take().map(|_| 0),
            Failure::Refused(why) if why.reason == Reason::NoSuchRoom && !self.is_gone => {
                (self.token, self.is_gone) = (None, true);
                self.room.take_if(|_| self.setup.as_ref().is_none_or(|setup| setup.solo));
                Some(if self.room.is_none() || self.is_owner { 0 } else { OWNER_FIRST_US })
            }
            Failure::Refused(why) if !why.retry => None,
            Failure::OtherVersion(_) | Failure::Garbled(_) => None,
            _ => Some(self.wait_us),
        };
        let is_trying =
            self.state == LinkState::Reconnecting && self.give_up_us.is_none_or(|end_us| now_us < end_us);
        match wait_us.filter(|_| is_trying) {
            Some(wait_us) => {
                self.dial_us = Some(now_us + wait_us);
                self.wait_us = (self.wait_us * 2).min(LONGEST_WAIT_US);
            }
            None => self.state = LinkState::Ended(failure),
        }
    }
}
