//! Spare connections, on which clients repeat their turns and probes. The first copy to arrive counts.
//!
//! TCP holds everything behind a lost packet, but only on the connection that lost it.

use crate::records::LinkId;
use snake_protocol::wire::ClientMessage;

/// A main connection that has a spare, or has had one.
struct Pair {
    main: LinkId,
    spare: Option<LinkId>,
    /// The sequence number after the last one that counted. It is known once the main connection has brought one.
    expected: Option<u8>,
    /// How many messages have counted that the main connection has yet to bring.
    overtaken: usize,
}

#[derive(Default)]
pub(super) struct Spares {
    pairs: Vec<Pair>,
}

impl Spares {
    /// Gives a main connection a spare, and returns the one that this replaces.
    pub(super) fn attach(&mut self, main: LinkId, spare: LinkId) -> Option<LinkId> {
        if let Some(pair) = self.pairs.iter_mut().find(|pair| pair.main == main) {
            return pair.spare.replace(spare);
        }
        self.pairs.push(Pair { main, spare: Some(spare), expected: None, overtaken: 0 });
        None
    }

    /// Forgets a connection, if it is a spare. What it brought ahead of the main one still counts only once.
    pub(super) fn detach(&mut self, link: LinkId) {
        for pair in &mut self.pairs {
            pair.spare.take_if(|spare| *spare == link);
        }
    }

    /// The connection that `link` is the spare of, or else `link` itself.
    pub(super) fn main_of(&self, link: LinkId) -> LinkId {
        self.pairs.iter().find(|pair| pair.spare == Some(link)).map_or(link, |pair| pair.main)
    }

    /// Notes that a message has arrived, and returns whether it counts.
    pub(super) fn admit(&mut self, link: LinkId, message: &ClientMessage) -> bool {
        let Some(pair) = self.pairs.iter_mut().find(|pair| pair.main == link || pair.spare == Some(link))
        else {
            return true;
        };
        let Some(sequence) = sequence_of(message) else { return link == pair.main };
        if link != pair.main {
            // Any other is a late copy, or would pass one that was sent before the spare was open.
            if pair.expected != Some(sequence) {
                return false;
            }
            pair.overtaken += 1;
        } else if pair.overtaken > 0 {
            pair.overtaken -= 1;
            return false;
        }
        pair.expected = Some(sequence.wrapping_add(1));
        true
    }

    /// Forgets the main connections that are no longer open, and returns their spares.
    pub(super) fn take_orphans(&mut self, is_open: impl Fn(LinkId) -> bool) -> Vec<LinkId> {
        self.pairs.extract_if(.., |pair| !is_open(pair.main)).filter_map(|pair| pair.spare).collect()
    }
}

fn sequence_of(message: &ClientMessage) -> Option<u8> {
    match *message {
        ClientMessage::Turn { sequence, .. }
        | ClientMessage::DashTurn { sequence, .. }
        | ClientMessage::Boost { sequence, .. }
        | ClientMessage::Probe { sequence, .. } => Some(sequence),
        _ => None,
    }
}
