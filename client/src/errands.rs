//! Short talks with servers that go on behind any screen.

use crate::asking::Asking;
use crate::passwords::Passwords;
use snake_protocol::time::Moment;
use snake_protocol::wire::ClientMessage;
use snake_session::LinkState;
use snake_session::net::Connection;

/// Nobody waits for their outcome, so one that fails is dropped.
#[derive(Default)]
pub(crate) struct Errands {
    departures: Vec<Connection>,
    queries: Vec<Asking>,
}

impl Errands {
    /// Gives up the seats that a connection is resuming, as soon as it has them.
    pub(crate) fn leave(&mut self, connection: Connection) {
        self.departures.push(connection);
    }

    /// Sees a question through whose answer is not needed.
    pub(crate) fn tell(&mut self, query: Asking) {
        self.queries.push(query);
    }

    pub(crate) fn update(&mut self, now: Moment, passwords: &mut Passwords) {
        self.queries.retain_mut(|query| query.poll(passwords).is_none());
        self.departures.retain_mut(|connection| {
            connection.update_at(now);
            connection.request(ClientMessage::Leave);
            *connection.session.state() == LinkState::Joining
        });
    }
}
