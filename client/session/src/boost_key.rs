//! One local player's boost key, from the press or release until the server has carried it out.

use snake_protocol::rules::{BoostQueue, BoostSwitch, Tick};
use std::collections::VecDeque;

#[derive(Default)]
pub(crate) struct BoostKey {
    /// What the server was last told. With `None` it has to be told, whichever way the key is.
    told: Option<bool>,
    /// The switches that have been sent and not yet answered, by their sequence numbers.
    in_flight: VecDeque<(u8, BoostSwitch)>,
    /// A copy of the server's queue, kept exact by its answers and ticks.
    mirror: BoostQueue,
    /// The same at the tick on show.
    pub(crate) predicted: BoostQueue,
}

impl BoostKey {
    /// Notes how the key is while `shown` is on screen. Returns the tick to tell the server, if this is news to it.
    pub(crate) fn set(&mut self, is_held: bool, sequence: u8, shown: Tick) -> Option<Tick> {
        if self.told.replace(is_held) == Some(is_held) {
            return None;
        }
        let switch = BoostSwitch { tick: shown.after(1), is_held };
        self.in_flight.push_back((sequence, switch));
        Some(switch.tick)
    }

    /// Takes the server's answer to a switch, which it has `queued` or ignored.
    pub(crate) fn answered(&mut self, sequence: u8, queued: bool) {
        let position = self.in_flight.iter().position(|&(sent, _)| sent == sequence);
        let Some((_, switch)) = position.and_then(|position| self.in_flight.remove(position)) else { return };
        if queued {
            self.mirror.push(switch);
        } else {
            self.told = None;
        }
    }

    /// Does what the server did to its queue for `tick`.
    pub(crate) fn confirm(&mut self, tick: Tick) {
        self.mirror.take(tick);
    }

    /// Starts a new prediction from the confirmed board.
    pub(crate) fn rewind(&mut self) {
        self.predicted.clone_from(&self.mirror);
        for &(_, switch) in &self.in_flight {
            self.predicted.push(switch);
        }
    }
}
