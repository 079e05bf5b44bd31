//! What a busy server does to time. It wakes only on a beat, and a playing room reads its input just before it steps.

use snake_protocol::time::Moment;
use snake_server::room::LinkId;
use std::collections::BTreeMap;

const BEAT_US: u64 = 10_000;

pub(super) struct Beat {
    is_busy: bool,
    /// When each connection first had input since the last tick.
    first_input: BTreeMap<u64, Moment>,
}

impl Beat {
    pub(super) fn new(is_busy: bool) -> Self {
        Self { is_busy, first_input: BTreeMap::new() }
    }

    /// When the server notices something that happens at a moment.
    pub(super) fn notices(&self, at: Moment) -> Moment {
        if self.is_busy { Moment::from_micros(at.as_micros().next_multiple_of(BEAT_US)) } else { at }
    }

    /// The time of arrival that the server gives a message. Within a step, all of a connection's get that of the first.
    pub(super) fn stamp(&mut self, link: LinkId, now: Moment) -> Moment {
        if self.is_busy { *self.first_input.entry(link.0).or_insert(now) } else { now }
    }

    pub(super) fn ticked(&mut self) {
        self.first_input.clear();
    }
}
