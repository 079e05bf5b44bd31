//! What other tasks send to a room's task.

use super::info::RoomInfo;
use crate::net::connection::Connection;
use crate::store::ServerId;
use snake_protocol::wire::{Goodbye, Reason, ServerMessage};
use snake_room::{Joiner, LinkId};
use std::net::IpAddr;
use tokio::sync::{mpsc, oneshot};

/// The channel needs no bound, since each connection has at most one join under way and each result one receipt.
pub(crate) type RoomSender = mpsc::UnboundedSender<Command>;

pub(crate) enum Command {
    Join(PendingJoin),
    /// Passes a receipt from the store on to a player.
    Tell(LinkId, Box<ServerMessage>),
    Describe(oneshot::Sender<RoomInfo>),
    /// Passes a line from the host on to everyone.
    Announce(String),
    /// Says that what the server offers has changed.
    AdoptOffer,
    /// Removes a connection for good.
    Expel(LinkId, Box<Goodbye>),
    /// Ends the room for good, saving its results.
    Close(Box<Goodbye>),
    /// The same, unless someone is connected to it.
    Evict,
    /// Hands the room over if any of its players are passed through that server, which is about to stop.
    HandOverIfVia(ServerId),
    /// Ends the room without saving, since another server has taken it over.
    Abandon,
    /// Runs on the room's thread, to make it fail.
    #[cfg(test)]
    Sabotage(fn()),
}

/// A connection that asks to join a room.
pub(crate) struct JoinRequest {
    pub(crate) connection: Box<Connection>,
    pub(crate) joiner: Joiner,
    /// Where the connection goes back to if it is refused. A room that takes it in drops this.
    pub(crate) refuse: oneshot::Sender<Refusal>,
}

/// A connection that was not let in, and why.
pub(crate) struct Refusal {
    pub(crate) connection: Box<Connection>,
    pub(crate) why: Goodbye,
}

/// A request on its way to a room. If the room ends without taking it, the connection is sent back.
pub(crate) struct PendingJoin(Option<Box<JoinRequest>>);

impl PendingJoin {
    pub(crate) fn new(request: JoinRequest) -> Self {
        Self(Some(Box::new(request)))
    }

    pub(crate) fn address(&self) -> Option<IpAddr> {
        self.0.as_ref().map(|request| request.connection.peer.address)
    }

    pub(crate) fn take(mut self) -> Option<JoinRequest> {
        self.0.take().map(|request| *request)
    }
}

impl Drop for PendingJoin {
    fn drop(&mut self) {
        if let Some(JoinRequest { connection, refuse, .. }) = self.0.take().map(|request| *request) {
            let why = Goodbye::new(Reason::NoSuchRoom, "that room has just ended");
            let _ = refuse.send(Refusal { connection, why });
        }
    }
}
