//! One question to a server: its rooms, a leaderboard or a replay.

use super::{Dial, Incoming, Invite, Transport};
use crate::Failure;
use snake_protocol::wire::{Ask, ClientMessage, Encoding, ServerMessage};

/// A question that awaits its reply.
pub struct Query {
    ask: ClientMessage,
    transport: Box<dyn Transport>,
}

impl Query {
    /// Starts asking.
    pub fn new(dial: impl Dial, server: &Invite, ask: Ask) -> Self {
        Self { ask: ClientMessage::Ask(ask), transport: dial(&server.to_room(None).socket_url()) }
    }

    /// The reply, once it has come. The query is then spent.
    pub fn poll(&mut self) -> Option<Result<ServerMessage, Failure>> {
        loop {
            match self.transport.poll()? {
                Incoming::Opened => self.transport.send(Encoding::Binary.encode(&self.ask)),
                Incoming::Closed(failure) => return Some(Err(failure)),
                Incoming::Message { bytes, .. } => match Encoding::Binary.decode_server(&bytes) {
                    Ok(ServerMessage::Unknown) => {}
                    Ok(ServerMessage::Goodbye(why)) => return Some(Err(Failure::Refused(why))),
                    reply => return Some(reply.map_err(|error| Failure::Garbled(error.to_string()))),
                },
            }
        }
    }
}
