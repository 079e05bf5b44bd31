//! A question to a server, from when it is sent until its reply is taken.

use crate::passwords::Passwords;
use snake_protocol::wire::{Ask, ServerMessage};
use snake_session::Failure;
use snake_session::net::{Dial, Invite, Query};

/// The default is waiting for nothing.
#[derive(Default)]
pub(crate) struct Asking(Option<Box<Sent>>);

struct Sent {
    query: Query,
    server: Invite,
    password: Option<String>,
}

impl Asking {
    pub(crate) fn new(dial: impl Dial, server: &Invite, ask: Ask) -> Self {
        let password = ask.password.clone();
        Self(Some(Box::new(Sent { query: Query::new(dial, server, ask), server: server.clone(), password })))
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// Returns the reply once, when it has come. `passwords` learns from it whether the one that was sent is right.
    pub(crate) fn poll(&mut self, passwords: &mut Passwords) -> Option<Result<ServerMessage, Failure>> {
        let reply = self.0.as_mut()?.query.poll()?;
        let Sent { server, password, .. } = *self.0.take()?;
        // The reply says nothing about a password that the player has typed since.
        if password == passwords.get(&server) {
            match &reply {
                Ok(_) => passwords.accepted(&server),
                Err(failure) => passwords.refused(&server, failure),
            }
        }
        Some(reply)
    }
}
