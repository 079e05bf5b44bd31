//! Joining, and getting back in after a drop: by token if the seats are still held, otherwise afresh.

use super::{Event, Failure};
use snake_protocol::wire::{Hello, Reason, RoomCode, Setup, Welcome};

const FIRST_WAIT_US: u64 = 100_000;
const LONGEST_WAIT_US: u64 = 3_000_000;
/// Long enough for a server to be upgraded and restarted.
const GIVE_UP_US: u64 = 90_000_000;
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
    state: LinkState,
    /// When to dial, or `None` while a connection is open or opening.
    dial_us: Option<u64>,
    dialled_us: u64,
    dropped_us: u64,
    wait_us: u64,
}

impl Link {
    pub(super) fn new(mut hello: Hello, room: Option<RoomCode>) -> Self {
        let (token, state) = (hello.resume.take(), LinkState::Joining);
        Self { hello, room, token, state, dial_us: Some(0), dialled_us: 0, dropped_us: 0, wait_us: 0 }
    }

    pub(super) fn state(&self) -> &LinkState {
        &self.state
    }

    pub(super) fn room(&self) -> Option<RoomCode> {
        self.room
    }

    pub(super) fn hello(&self) -> Hello {
        let create = self.hello.create.clone().filter(|_| self.room.is_none());
        Hello { resume: self.token.clone(), create, ..self.hello.clone() }
    }

    /// A room that has to be created again gets the settings that it last had.
    pub(super) fn follow(&mut self, setup: &Setup) {
        self.hello.create.iter_mut().for_each(|create| create.clone_from(setup));
    }

    pub(super) fn poll_dial(&mut self, now_us: u64) -> bool {
        if self.state != LinkState::Joined && now_us > self.dialled_us + WELCOME_US {
            self.closed(Failure::NoAnswer, now_us);
        }
        let due = self.dial_us.take_if(|&mut dial_us| now_us >= dial_us).is_some();
        if due {
            self.dialled_us = now_us;
        }
        due
    }

    pub(super) fn welcomed(&mut self, welcome: &Welcome) -> Option<Event> {
        let event = (self.state == LinkState::Reconnecting).then_some(match (&self.token, self.room) {
            (Some(_), _) => Event::Resumed,
            (None, Some(_)) => Event::Rejoined,
            (None, None) => Event::Restarted,
        });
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
            (self.state, self.dropped_us, self.wait_us) = (LinkState::Reconnecting, now_us, FIRST_WAIT_US);
        }
        let worth_retrying = match &failure {
            Failure::Refused(why) if why.reason == Reason::Expired => self.token.take().is_some(),
            Failure::Refused(why) if why.reason == Reason::NoSuchRoom => {
                self.token = None;
                self.room.take().is_some()
            }
            Failure::Refused(why) => why.retry,
            Failure::OtherVersion(_) | Failure::Garbled(_) => false,
            _ => true,
        };
        if worth_retrying && self.state == LinkState::Reconnecting && now_us < self.dropped_us + GIVE_UP_US {
            self.dial_us = Some(now_us + self.wait_us);
            self.wait_us = (self.wait_us * 2).min(LONGEST_WAIT_US);
        } else {
            self.state = LinkState::Ended(failure);
        }
    }
}
