//! One direction of a TCP connection: late, jittery, sometimes stalled, but always in order.

use super::Dice;
use rand::RngExt;
use std::collections::VecDeque;

/// A kind of connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Link {
    /// 2 ms round trip
    Lan,
    /// 40 ms round trip, ±5 ms each way
    Home,
    /// 150 ms round trip, ±20 ms each way
    Far,
    /// 250 ms round trip, ±40 ms each way, and 1% of messages stall for 200 ms
    Bad,
}

impl Link {
    pub(super) fn one_way_us(self) -> u64 {
        [1_000, 20_000, 75_000, 125_000][self as usize]
    }

    fn delay_us(self, dice: &mut Dice) -> u64 {
        let jitter_us = [0, 5_000, 20_000, 40_000][self as usize];
        let stall_us = if self == Self::Bad && dice.random_ratio(1, 100) { 200_000 } else { 0 };
        self.one_way_us() - jitter_us + dice.random_range(0..=2 * jitter_us) + stall_us
    }
}

pub(super) enum Packet {
    Bytes(Vec<u8>),
    Closed,
}

pub(super) struct Pipe {
    pub(super) link: Link,
    queue: VecDeque<(u64, Packet)>,
}

impl Pipe {
    pub(super) fn new(link: Link) -> Self {
        Self { link, queue: VecDeque::new() }
    }

    pub(super) fn put(&mut self, packet: Packet, now_us: u64, dice: &mut Dice) {
        let behind_us = self.queue.back().map_or(0, |&(due_us, _)| due_us);
        self.queue.push_back((behind_us.max(now_us + self.link.delay_us(dice)), packet));
    }

    /// The next packet that has arrived, and when it did.
    pub(super) fn take(&mut self, now_us: u64) -> Option<(u64, Packet)> {
        self.queue.pop_front_if(|(due_us, _)| *due_us <= now_us)
    }

    pub(super) fn due_us(&self) -> Option<u64> {
        self.queue.front().map(|&(due_us, _)| due_us)
    }

    /// Loses everything under way, and lets the far end find out.
    pub(super) fn cut(&mut self, now_us: u64, dice: &mut Dice) {
        self.queue.clear();
        self.put(Packet::Closed, now_us, dice);
    }
}
