//! What other tasks send to a room's task.

use super::link::Link;
use snake_protocol::wire::{Goodbye, Reason, RoomCode, ServerMessage};
use snake_room::{Joiner, LinkId};
use std::net::IpAddr;
use tokio::sync::{mpsc, oneshot};

/// Unbounded, but each connection has at most one join under way and each result one receipt.
pub(crate) type Mailbox = mpsc::UnboundedSender<Mail>;

type Refusal = oneshot::Sender<(Box<Link>, Goodbye)>;

pub(crate) enum Mail {
    Join(Box<Joining>),
    /// Passes a receipt from the store on to a player.
    Tell(LinkId, Box<ServerMessage>),
    List(oneshot::Sender<Vec<ConnectionInfo>>),
    /// Removes a connection for good.
    Expel(LinkId, Box<Goodbye>),
    /// Runs on the room's thread, to make it fail.
    #[cfg(test)]
    Sabotage(fn()),
}

/// A connection at a room's door. If the room ends without answering, the link is sent back.
pub(crate) struct Joining(Option<(Box<Link>, Joiner, Refusal)>);

impl Joining {
    pub(crate) fn new(link: Box<Link>, joiner: Joiner, refuse: Refusal) -> Self {
        Self(Some((link, joiner, refuse)))
    }

    pub(super) fn open(mut self) -> Option<(Box<Link>, Joiner, Refusal)> {
        self.0.take()
    }
}

impl Drop for Joining {
    fn drop(&mut self) {
        if let Some((link, _, refuse)) = self.0.take() {
            let _ = refuse.send((link, Goodbye::new(Reason::NoSuchRoom, "that room has just ended")));
        }
    }
}

/// One connection, as the host sees it.
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct ConnectionInfo {
    pub(crate) id: LinkId,
    pub(crate) room: RoomCode,
    pub(crate) address: IpAddr,
    pub(crate) names: Vec<String>,
}
