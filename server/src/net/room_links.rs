//! A room's connections: reading those that have input, one write to each, and noticing those that stall.

use super::link::{Heard, Link, frame, stalled, write_failure};
use super::wakers::LinkWaker;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, Goodbye, ServerMessage};
use snake_room::{LinkId, Room};
use std::sync::Arc;
use std::task::{Context, Poll, Wake, Waker};

/// Links that have to end, each with the reason to give it. With none, it has gone by itself.
pub(super) type Ended = Vec<(LinkId, Option<Goodbye>)>;

struct Attached {
    link: Box<Link>,
    waker: Arc<LinkWaker>,
    /// The latest time on the room's clock up to which it is known to have read.
    read_to_us: u64,
}

struct Outgoing {
    /// With none, everyone.
    to: Option<LinkId>,
    message: ServerMessage,
    /// In binary and in JSON, once that has been needed.
    frames: [Option<Vec<u8>>; 2],
}

#[derive(Default)]
pub(super) struct RoomLinks {
    attached: Vec<Attached>,
    outgoing: Vec<Outgoing>,
}

impl RoomLinks {
    pub(super) fn attach(&mut self, link: Box<Link>, waker: Arc<LinkWaker>, now_us: u64) {
        waker.wake_by_ref();
        self.attached.push(Attached { link, waker, read_to_us: now_us });
    }

    pub(super) fn detach(&mut self, id: LinkId) -> Option<Box<Link>> {
        let index = self.attached.iter().position(|attached| attached.link.peer.id == id)?;
        Some(self.attached.remove(index).link)
    }

    pub(super) fn detach_all(self) -> impl Iterator<Item = Box<Link>> {
        self.attached.into_iter().map(|attached| attached.link)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Link> {
        self.attached.iter().map(|attached| &*attached.link)
    }

    /// Hands the room all that has arrived.
    pub(super) fn read(&mut self, room: &mut Room, now_us: u64) -> Ended {
        let mut ended = Ended::new();
        for Attached { link, waker, read_to_us } in &mut self.attached {
            let Some(arrived_us) = waker.take() else { continue };
            let (id, waker) = (link.peer.id, Waker::from(waker.clone()));
            while let Poll::Ready(heard) = link.poll_read(&mut Context::from_waker(&waker)) {
                match heard {
                    Heard::End(why) => {
                        ended.push((id, why));
                        break;
                    }
                    Heard::Pong(sent_us) => *read_to_us = sent_us.min(now_us).max(*read_to_us),
                    Heard::Message(
                        message @ (ClientMessage::Turn { seen, .. } | ClientMessage::Probe { seen, .. }),
                    ) => {
                        if room.is_recent(seen) {
                            *read_to_us = now_us;
                        }
                        room.handle(id, message, Moment::from_micros(arrived_us));
                    }
                    Heard::Message(request) => room.handle(id, request, Moment::from_micros(now_us)),
                }
            }
        }
        ended
    }

    /// Keeps a message for the next write, to one link or to all.
    pub(super) fn queue(&mut self, to: Option<LinkId>, message: ServerMessage) {
        self.outgoing.push(Outgoing { to, message, frames: [None, None] });
    }

    /// Writes once to each link that has anything coming.
    pub(super) fn write(&mut self) -> Ended {
        let mut ended = Ended::new();
        if self.outgoing.is_empty() {
            return ended;
        }
        let mut bytes = Vec::with_capacity(128);
        for Attached { link, waker, .. } in &mut self.attached {
            let (id, encoding) = (link.peer.id, link.peer.encoding);
            bytes.clear();
            for Outgoing { message, frames, .. } in
                self.outgoing.iter_mut().filter(|outgoing| outgoing.to.is_none_or(|to| to == id))
            {
                let framed = &mut frames[usize::from(encoding == Encoding::Json)];
                bytes.extend_from_slice(framed.get_or_insert_with(|| frame(encoding, message)));
            }
            if !bytes.is_empty() {
                ended.extend(link.send(&bytes).err().map(|error| (id, write_failure(&error))));
                if link.has_backlog() {
                    waker.wake_by_ref();
                }
            }
        }
        self.outgoing.clear();
        ended
    }

    /// Pings quiet links, and gives up on those that have not shown for `stall_us` that they read.
    /// Kernel buffers would hide a stalled reader for minutes at this data rate.
    pub(super) fn sweep(&mut self, last_us: u64, now_us: u64, stall_us: u64) -> Ended {
        // If this thread was itself held up since the last sweep, the clients have had no chance to answer.
        let excused_us = (now_us - last_us).saturating_sub(stall_us / 3);
        let mut ended = Ended::new();
        for Attached { link, read_to_us, .. } in &mut self.attached {
            *read_to_us = (*read_to_us + excused_us).min(now_us);
            match now_us - *read_to_us {
                quiet_us if quiet_us > stall_us => ended.push((link.peer.id, Some(stalled()))),
                quiet_us if quiet_us > stall_us / 3 => {
                    ended.extend(link.ping(now_us).err().map(|error| (link.peer.id, write_failure(&error))))
                }
                _ => {}
            }
        }
        ended
    }
}
