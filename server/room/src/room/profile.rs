//! What a member has apart from any seat: a name to watch under, a place in the queue, and a right to be heard.

use serde::{Deserialize, Serialize};
use snake_protocol::time::Moment;
use std::time::Duration;

/// How often something may be done: a few times at once, and then once in every interval.
#[derive(Clone, Copy)]
pub(super) struct Rate {
    burst: u32,
    interval: Duration,
}

pub(super) const LINES: Rate = Rate { burst: 4, interval: Duration::from_secs(2) };
pub(super) const EMOTES: Rate = Rate { burst: 3, interval: Duration::from_secs(2) };

/// What is left of a [`Rate`], kept as the moment at which all of its burst is back.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(super) struct Allowance(Moment);

impl Allowance {
    /// Uses it once, if there is any left.
    pub(super) fn spend(&mut self, rate: Rate, now: Moment) -> bool {
        let full_at = self.0.max(now) + rate.interval;
        let is_allowed = full_at.since(now) <= rate.interval * rate.burst;
        if is_allowed {
            self.0 = full_at;
        }
        is_allowed
    }
}

/// A watcher's place in the queue for seats.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Ticket {
    /// The lowest is served first.
    pub(super) number: u64,
    /// One for each seat wanted.
    pub(super) names: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Profile {
    /// Their name while they have no seat.
    pub(super) watcher_name: String,
    pub(super) ticket: Option<Ticket>,
    pub(super) lines: Allowance,
    pub(super) emotes: Allowance,
}
