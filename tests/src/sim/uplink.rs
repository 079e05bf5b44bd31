//! A player's way to the server: the main connection, and a spare once the session wants one.

use super::network::{Network, Packet, Pipe, Stalls};
use super::{Dice, Scenario};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding};
use snake_server::room::LinkId;
use snake_session::{Session, Spare};

/// TCP, TLS and the WebSocket each take a round trip to open.
const HANDSHAKE_TRIPS: u32 = 6;

/// One connection towards the server.
pub(super) struct Upstream {
    pub(super) pipe: Pipe,
    /// The connection, as the server knows it.
    pub(super) link: Option<LinkId>,
}

pub(super) struct Uplink {
    /// The main connection, and then the spare.
    pub(super) connections: [Upstream; 2],
    /// `None` if this client never opens a spare.
    spare: Option<Spare>,
    spare_opens_at: Option<Moment>,
    network: Network,
    stalls: Stalls,
}

impl Uplink {
    pub(super) fn new(scenario: &Scenario) -> Self {
        Self {
            connections: std::array::from_fn(|_| Upstream { pipe: Pipe::new(scenario.network), link: None }),
            spare: scenario.spare.then(Spare::default),
            spare_opens_at: None,
            network: scenario.network,
            stalls: scenario.stalls,
        }
    }

    pub(super) fn main_link(&self) -> Option<LinkId> {
        self.connections[0].link
    }

    pub(super) fn next_arrival(&self) -> Option<Moment> {
        self.connections.iter().filter_map(|connection| connection.pipe.next_arrival()).min()
    }

    /// Opens the spare, if the session has come to want it.
    pub(super) fn update(&mut self, session: &Session, local: Moment, now: Moment, dice: &mut Dice) {
        let Some(spare) = &mut self.spare else { return };
        if spare.poll_dial(session, local) {
            self.spare_opens_at = Some(now + self.network.one_way() * HANDSHAKE_TRIPS);
        }
        if self.spare_opens_at.take_if(|at| *at <= now).is_some() {
            let greeting = Encoding::Binary.encode(&spare.opened(session));
            self.connections[1].pipe.put(Packet::Bytes(greeting), now, dice);
        }
    }

    pub(super) fn send(&mut self, message: &ClientMessage, now: Moment, dice: &mut Dice) {
        let packet = || Packet::Bytes(Encoding::Binary.encode(message));
        let stall = self.network.random_stall(dice);
        self.connections[0].pipe.put_stalled(packet(), stall, now, dice);
        if self.spare.as_ref().is_some_and(|spare| spare.repeats(message)) {
            let stall = if self.stalls == Stalls::Both { stall } else { self.network.random_stall(dice) };
            self.connections[1].pipe.put_stalled(packet(), stall, now, dice);
        }
    }

    /// Loses both connections, and all that is under way on them.
    pub(super) fn cut(&mut self, now: Moment, dice: &mut Dice) {
        for connection in &mut self.connections {
            connection.pipe.cut(now, dice);
        }
        self.spare_opens_at = None;
        if let Some(spare) = &mut self.spare {
            *spare = Spare::default();
        }
    }
}
