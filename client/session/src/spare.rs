//! When to have a spare connection, which repeats each turn so that a stall on one connection does not delay it.

use crate::{LinkState, Session};
use snake_protocol::time::Moment;
use snake_protocol::wire::ClientMessage;
use std::time::Duration;

/// A server refuses spares while it is busy, so one that has closed is not tried again at once.
const PAUSE: Duration = Duration::from_secs(30);

/// The state of a session's spare connection. Each main connection starts with a new one of these.
#[derive(Default)]
pub struct Spare {
    state: State,
}

enum State {
    /// It waits for that moment, and for the session to count more than so many stalls.
    Closed {
        until: Moment,
        stalls: u32,
    },
    Opening,
    Open,
}

impl Default for State {
    fn default() -> Self {
        Self::Closed { until: Moment::START, stalls: 0 }
    }
}

impl Spare {
    /// Whether to open a connection now, to the session's room. That is so only once a message has stalled.
    pub fn poll_dial(&mut self, session: &Session, now: Moment) -> bool {
        let State::Closed { until, stalls } = self.state else { return false };
        let is_offered = *session.state() == LinkState::Joined
            && session.offers().is_some_and(|offers| offers.has_request("spare"));
        let is_wanted = now >= until && !session.seats().is_empty() && session.stalls() > stalls;
        if is_offered && is_wanted {
            self.state = State::Opening;
        }
        is_offered && is_wanted
    }

    /// The connection is open. Returns the greeting to send on it.
    pub fn opened(&mut self, session: &Session) -> ClientMessage {
        self.state = State::Open;
        ClientMessage::Spare(session.welcome().map(|welcome| welcome.token.clone()).unwrap_or_default())
    }

    /// The connection closed, or could not be opened.
    pub fn closed(&mut self, session: &Session, now: Moment) {
        self.state = State::Closed { until: now + PAUSE, stalls: session.stalls() };
    }

    /// Whether a message from [`Session::poll_send`] is to be sent on the spare connection too.
    pub fn repeats(&self, message: &ClientMessage) -> bool {
        matches!(self.state, State::Open) && message.seen().is_some()
    }
}
