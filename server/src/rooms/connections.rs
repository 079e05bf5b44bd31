//! A room's connections: reading those that have input, one write to each, and noticing those that stall.

use super::wakers::ConnectionWaker;
use crate::net::connection::{Connection, Received, frame, stalled, write_failure};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, Goodbye, ServerMessage};
use snake_room::{LinkId, Room};
use std::net::IpAddr;
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

/// A connection that has to end.
pub(super) struct Ended {
    pub(super) id: LinkId,
    /// What to tell the client. There is nothing to tell one that has gone by itself.
    pub(super) why: Option<Goodbye>,
}

/// Anything that a client sends in a room but steering or a probe. It may cost much more than those.
pub(super) struct Request {
    pub(super) id: LinkId,
    pub(super) address: IpAddr,
    pub(super) message: ClientMessage,
}

struct Attached {
    connection: Box<Connection>,
    waker: Arc<ConnectionWaker>,
    /// The latest time on the room's clock up to which the client is known to have read.
    read_until: Moment,
    /// A request that has been read and not yet carried out. Nothing behind it is read until it has been.
    request: Option<Box<ClientMessage>>,
}

/// A message that waits for the next write. It is framed at most once in each encoding.
struct Outgoing {
    /// Without a recipient, it goes to everyone.
    to: Option<LinkId>,
    message: ServerMessage,
    binary: Option<Vec<u8>>,
    json: Option<Vec<u8>>,
}

impl Outgoing {
    fn framed(&mut self, encoding: Encoding) -> &[u8] {
        let cached = if encoding == Encoding::Json { &mut self.json } else { &mut self.binary };
        cached.get_or_insert_with(|| frame(encoding, &self.message))
    }
}

#[derive(Default)]
pub(super) struct RoomConnections {
    attached: Vec<Attached>,
    outgoing: Vec<Outgoing>,
}

impl RoomConnections {
    pub(super) fn attach(
        &mut self,
        mut connection: Box<Connection>,
        waker: Arc<ConnectionWaker>,
        now: Moment,
    ) {
        connection.forget_greeting();
        waker.wake_by_ref();
        self.attached.push(Attached { connection, waker, read_until: now, request: None });
    }

    pub(super) fn detach(&mut self, id: LinkId) -> Option<Box<Connection>> {
        let index = self.attached.iter().position(|attached| attached.connection.peer.id == id)?;
        Some(self.attached.remove(index).connection)
    }

    pub(super) fn detach_all(self) -> impl Iterator<Item = Box<Connection>> {
        self.attached.into_iter().map(|attached| attached.connection)
    }

    /// The members' main connections.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Connection> {
        self.attached.iter().map(|attached| &*attached.connection).filter(|connection| !connection.is_spare)
    }

    /// Hands the room the turns and probes that have arrived, up to each connection's next request.
    pub(super) fn read(&mut self, room: &mut Room, now: Moment) -> Vec<Ended> {
        let mut ended = Vec::new();
        for Attached { connection, waker, read_until, request } in &mut self.attached {
            if request.is_some() {
                // It is the server that keeps this client waiting, so that is no stall.
                *read_until = now;
                continue;
            }
            let Some(arrived) = waker.take() else { continue };
            let id = connection.peer.id;
            let waker = Waker::from(waker.clone());
            while let Poll::Ready(received) = connection.poll_read(&mut Context::from_waker(&waker)) {
                match received {
                    Received::End(why) => {
                        ended.push(Ended { id, why });
                        break;
                    }
                    Received::Pong(sent) => *read_until = sent.min(now).max(*read_until),
                    Received::Message(message) if let Some(seen) = message.seen() => {
                        // A spare is sent nothing but pings, which keep its client and any proxy from closing it.
                        if room.is_recent(seen) && !connection.is_spare {
                            *read_until = now;
                        }
                        room.handle(id, message, arrived);
                    }
                    Received::Message(message) => {
                        *request = Some(Box::new(message));
                        break;
                    }
                }
            }
        }
        ended
    }

    /// Takes a request whose sender `may_ask`. Leaving is never held back, since the client closes right after it.
    pub(super) fn take_request(&mut self, mut may_ask: impl FnMut(IpAddr) -> bool) -> Option<Request> {
        for Attached { connection, waker, request, .. } in &mut self.attached {
            let address = connection.peer.address;
            if let Some(message) =
                request.take_if(|message| **message == ClientMessage::Leave || may_ask(address))
            {
                waker.mark_unread();
                return Some(Request { id: connection.peer.id, address, message: *message });
            }
        }
        None
    }

    /// Keeps a message for the next write, to one connection or to all.
    pub(super) fn queue(&mut self, to: Option<LinkId>, message: ServerMessage) {
        self.outgoing.push(Outgoing { to, message, binary: None, json: None });
    }

    /// Writes once to each connection that has anything coming.
    pub(super) fn write(&mut self) -> Vec<Ended> {
        let mut ended = Vec::new();
        // The list is not kept, so that a room holds no memory for it between ticks.
        let mut messages = std::mem::take(&mut self.outgoing);
        if messages.is_empty() {
            return ended;
        }
        let mut bytes = Vec::with_capacity(128);
        for Attached { connection, waker, .. } in &mut self.attached {
            if connection.is_spare {
                continue;
            }
            let id = connection.peer.id;
            bytes.clear();
            for outgoing in &mut messages {
                if outgoing.to.is_none_or(|to| to == id) {
                    bytes.extend_from_slice(outgoing.framed(connection.peer.encoding));
                }
            }
            if bytes.is_empty() {
                continue;
            }
            if let Err(error) = connection.send(&bytes) {
                ended.push(Ended { id, why: write_failure(&error) });
            }
            if connection.has_backlog() {
                waker.wake_by_ref();
            }
        }
        ended
    }

    /// Pings quiet connections, and gives up on those that have not shown for `max_stall` that they read.
    /// Kernel buffers would hide a stalled reader for minutes at this data rate.
    pub(super) fn sweep(&mut self, last_sweep: Moment, now: Moment, max_stall: Duration) -> Vec<Ended> {
        let ping_after = max_stall / 3;
        // If this thread was itself held up since the last sweep, the clients have had no chance to answer.
        let excused = now.since(last_sweep).saturating_sub(ping_after);
        let mut ended = Vec::new();
        for Attached { connection, read_until, .. } in &mut self.attached {
            let id = connection.peer.id;
            *read_until = (*read_until + excused).min(now);
            let quiet = now.since(*read_until);
            if quiet > max_stall {
                ended.push(Ended { id, why: Some(stalled()) });
            } else if quiet > ping_after
                && let Err(error) = connection.ping(now)
            {
                ended.push(Ended { id, why: write_failure(&error) });
            }
        }
        ended
    }
}
