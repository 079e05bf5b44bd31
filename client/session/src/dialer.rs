//! Joining, and getting back in after a drop: by token if the seats are still held, otherwise afresh.

use crate::{Event, Failure};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Hello, OWN_PREFIX, Reason, RoomCode, Roster, Setup, Welcome};
use std::time::Duration;

const FIRST_WAIT: Duration = Duration::from_millis(100);
const LONGEST_WAIT: Duration = Duration::from_secs(3);
/// This is long enough for a server to be upgraded and restarted.
const GIVE_UP: Duration = Duration::from_secs(90);
/// The same for a client that starts with a token, as after a reload. Its server may be restarting just then.
const GIVE_UP_RESUMING: Duration = Duration::from_secs(15);
/// After a restart, guests leave this long for the owner to bring the room back, since whoever does so owns it.
const OWNER_FIRST: Duration = LONGEST_WAIT.saturating_add(Duration::from_millis(500));
/// An attempt that has brought no welcome after this long has failed.
const WELCOME_TIMEOUT: Duration = Duration::from_secs(12);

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

/// Decides when to dial, what to say on a new connection, and when to give up.
pub(crate) struct Dialer {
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
    dial_at: Option<Moment>,
    dialled_at: Moment,
    /// This is counted from the first redial, since a page that was asleep learns of a drop long after it.
    give_up_at: Option<Moment>,
    /// How long to wait after the next failure.
    wait: Duration,
    /// Whether an attempt was given up with no answer. Its hello may still reach the server, after a later one.
    has_stray_attempt: bool,
}

impl Dialer {
    pub(crate) fn new(mut hello: Hello, room: Option<RoomCode>) -> Self {
        let token = hello.resume.take();
        Self {
            hello,
            room,
            token,
            setup: None,
            is_owner: false,
            is_gone: false,
            state: LinkState::Joining,
            dial_at: Some(Moment::START),
            dialled_at: Moment::START,
            give_up_at: None,
            wait: FIRST_WAIT,
            has_stray_attempt: false,
        }
    }

    pub(crate) fn state(&self) -> &LinkState {
        &self.state
    }

    pub(crate) fn room(&self) -> Option<RoomCode> {
        self.room
    }

    /// What to say on a connection that has just opened.
    pub(crate) fn hello(&self) -> Hello {
        let create = match self.state {
            LinkState::Joining if self.room.is_none() => self.hello.create.clone(),
            LinkState::Reconnecting if self.is_gone => self.setup.clone(),
            _ => None,
        };
        Hello { resume: self.token.clone(), create, ..self.hello.clone() }
    }

    /// Notes what it would take to bring the room back.
    pub(crate) fn follow(&mut self, roster: &Roster, is_owner: bool) {
        let is_owned = is_owner || !roster.setup.public || roster.players.iter().any(|player| player.owner);
        let mut setup = roster.setup.clone();
        // What the owner uploaded is lost with the room.
        setup.map.take_if(|map| map.starts_with(OWN_PREFIX));
        if setup.mode.starts_with(OWN_PREFIX) {
            setup.mode = Setup::default().mode;
        }
        self.setup = is_owned.then_some(setup);
        self.is_owner = is_owner;
    }

    /// Whether the next welcome gives back seats that this client held before.
    pub(crate) fn is_resuming(&self) -> bool {
        self.token.is_some()
    }

    /// Notes who plays now, in case the room has to be joined afresh.
    pub(crate) fn set_names(&mut self, names: Vec<String>) {
        self.hello.names = names;
    }

    pub(crate) fn names(&self) -> &[String] {
        &self.hello.names
    }

    /// Lets a frame pass. Time that a page has slept through does not count against the server.
    pub(crate) fn advance(&mut self, frame: Duration) {
        if frame > WELCOME_TIMEOUT && self.state != LinkState::Joined {
            self.dialled_at += frame;
            if let Some(give_up_at) = &mut self.give_up_at {
                *give_up_at += frame;
            }
        }
    }

    /// Whether to open a new connection now.
    pub(crate) fn poll_dial(&mut self, now: Moment) -> bool {
        if self.state != LinkState::Joined && now > self.dialled_at + WELCOME_TIMEOUT {
            self.closed(Failure::NoAnswer, now);
        }
        if self.dial_at.is_none_or(|dial_at| now < dial_at) {
            return false;
        }
        self.dial_at = None;
        self.dialled_at = now;
        let patience = if self.state == LinkState::Joining { GIVE_UP_RESUMING } else { GIVE_UP };
        self.give_up_at.get_or_insert(now + patience);
        true
    }

    /// Takes a welcome. After a drop, it returns what became of the player's place.
    pub(crate) fn welcomed(&mut self, welcome: &Welcome) -> Option<Event> {
        let event = if self.state != LinkState::Reconnecting {
            None
        } else if self.token.is_some() {
            Some(Event::Resumed)
        } else if self.is_gone {
            Some(Event::Restarted)
        } else {
            Some(Event::Rejoined)
        };
        self.is_gone = false;
        // The attempt may just have been given up. It has worked after all, so no other is needed.
        self.dial_at = None;
        self.state = LinkState::Joined;
        self.room = Some(welcome.room);
        self.token = Some(welcome.token.clone());
        event
    }

    pub(crate) fn closed(&mut self, failure: Failure, now: Moment) {
        // A goodbye is followed by the close itself, which adds nothing.
        if self.dial_at.is_some() || matches!(self.state, LinkState::Ended(_)) {
            return;
        }
        if now > self.dialled_at + WELCOME_TIMEOUT && self.state == LinkState::Joined {
            self.has_stray_attempt = false;
        }
        if failure == Failure::NoAnswer {
            self.has_stray_attempt = true;
        }
        if self.state == LinkState::Joined {
            self.state = LinkState::Reconnecting;
            self.give_up_at = None;
            self.wait = FIRST_WAIT;
        }
        // A solo game has its own settings with it, and can start afresh elsewhere.
        let is_held_up = self.token.is_some() && self.hello.create.is_none() && failure.reason().is_none();
        let is_trying = (self.state == LinkState::Reconnecting || is_held_up)
            && self.give_up_at.is_none_or(|end| now < end);
        match self.prepare_retry(&failure) {
            Some(wait) if is_trying => {
                self.dial_at = Some(now + wait);
                self.wait = (self.wait * 2).min(LONGEST_WAIT);
            }
            _ => self.state = LinkState::Ended(failure),
        }
    }

    /// Forgets what a failure has shown to be gone. Returns how long to wait, or `None` if trying again is useless.
    fn prepare_retry(&mut self, failure: &Failure) -> Option<Duration> {
        match failure {
            Failure::Refused(why) if why.reason == Reason::Expired => {
                self.token.take()?;
                Some(Duration::ZERO)
            }
            Failure::Refused(why) if why.reason == Reason::NoSuchRoom && !self.is_gone => {
                self.token = None;
                self.is_gone = true;
                // Nobody holds an invite to a solo game or to quick play, so any new room will do.
                if self.setup.as_ref().is_none_or(|setup| setup.solo) {
                    self.room = None;
                }
                Some(if self.room.is_none() || self.is_owner { Duration::ZERO } else { OWNER_FIRST })
            }
            // What took the seats is this client's own stray attempt, and not another window.
            Failure::Refused(why) if why.reason == Reason::Replaced && self.has_stray_attempt => {
                self.has_stray_attempt = false;
                Some(self.wait)
            }
            Failure::Refused(why) if !why.retry => None,
            Failure::OtherVersion(_) | Failure::Garbled(_) => None,
            _ => Some(self.wait),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For how many whole seconds a new client dials a server that is not listening.
    fn seconds_of_trying(hello: Hello) -> u64 {
        let mut dialer = Dialer::new(hello, Some(RoomCode::from_number(1)));
        let mut now = Moment::START;
        while *dialer.state() == LinkState::Joining {
            now += Duration::from_millis(100);
            if dialer.poll_dial(now) {
                dialer.closed(Failure::NothingListening, now);
            }
        }
        now.since(Moment::START).as_secs()
    }

    #[test]
    fn only_a_client_that_holds_a_place_waits_for_a_server_to_come_back() {
        let resuming = Hello { resume: Some("token".into()), ..Hello::default() };
        assert!((15..=18).contains(&seconds_of_trying(resuming.clone())));
        assert_eq!(seconds_of_trying(Hello { create: Some(Setup::default()), ..resuming }), 0);
        assert_eq!(seconds_of_trying(Hello::default()), 0);
    }
}
