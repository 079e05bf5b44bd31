//! One direction of a TCP connection: late, jittery, sometimes stalled, but always in order.

use super::{Dice, random_span};
use rand::RngExt;
use snake_protocol::time::Moment;
use std::collections::VecDeque;
use std::time::Duration;

const STALL: Duration = Duration::from_millis(200);

/// The quality of the network between a player and the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Network {
    /// 2 ms round trip
    Lan,
    /// 40 ms round trip, ±5 ms each way
    Home,
    /// 150 ms round trip, ±20 ms each way
    Far,
    /// 250 ms round trip, ±40 ms each way, and 1% of messages stall for 200 ms
    Bad,
}

/// Which of a player's two connections a stall holds up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Stalls {
    /// Each stalls by itself, as when a packet is lost
    #[default]
    One,
    /// Both stall together, as when the radio is busy
    Both,
}

impl Network {
    /// The mean delay in one direction, stalls aside.
    pub(super) fn one_way(self) -> Duration {
        Duration::from_millis(match self {
            Self::Lan => 1,
            Self::Home => 20,
            Self::Far => 75,
            Self::Bad => 125,
        })
    }

    fn jitter(self) -> Duration {
        Duration::from_millis(match self {
            Self::Lan => 0,
            Self::Home => 5,
            Self::Far => 20,
            Self::Bad => 40,
        })
    }

    /// For how long a message is held up, which is mostly not at all.
    pub(super) fn random_stall(self, dice: &mut Dice) -> Duration {
        if self == Self::Bad && dice.random_ratio(1, 100) { STALL } else { Duration::ZERO }
    }

    fn random_delay(self, dice: &mut Dice) -> Duration {
        self.one_way() - self.jitter() + random_span(2 * self.jitter(), dice)
    }
}

pub(super) enum Packet {
    Bytes(Vec<u8>),
    Closed,
}

/// A packet, and when it reaches the far end.
pub(super) struct Delivery {
    pub(super) at: Moment,
    pub(super) packet: Packet,
}

pub(super) struct Pipe {
    pub(super) network: Network,
    queue: VecDeque<Delivery>,
}

impl Pipe {
    pub(super) fn new(network: Network) -> Self {
        Self { network, queue: VecDeque::new() }
    }

    pub(super) fn put(&mut self, packet: Packet, now: Moment, dice: &mut Dice) {
        self.put_stalled(packet, self.network.random_stall(dice), now, dice);
    }

    pub(super) fn put_stalled(&mut self, packet: Packet, stall: Duration, now: Moment, dice: &mut Dice) {
        let mut at = now + self.network.random_delay(dice) + stall;
        if let Some(ahead) = self.queue.back() {
            at = at.max(ahead.at);
        }
        self.queue.push_back(Delivery { at, packet });
    }

    /// The next packet that has arrived.
    pub(super) fn take(&mut self, now: Moment) -> Option<Delivery> {
        self.queue.pop_front_if(|delivery| delivery.at <= now)
    }

    pub(super) fn next_arrival(&self) -> Option<Moment> {
        self.queue.front().map(|delivery| delivery.at)
    }

    /// Loses everything under way, and lets the far end find out.
    pub(super) fn cut(&mut self, now: Moment, dice: &mut Dice) {
        self.queue.clear();
        self.put(Packet::Closed, now, dice);
    }
}
