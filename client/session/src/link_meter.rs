//! Measuring the link: it times each turn and probe, steers the clock by the answers, and keeps the figures.

use crate::LinkStats;
use crate::clock::{Figures, LeadClock};
use crate::probes::Probes;
use snake_protocol::time::Moment;
use std::time::Duration;

const POOR_PING_MS: u32 = 400;

#[derive(Default)]
pub(crate) struct LinkMeter {
    clock: LeadClock,
    probes: Probes,
    /// The counts of events. The other figures come from the clock.
    pub(crate) counts: LinkStats,
    updated_at: Moment,
}

impl LinkMeter {
    /// A connection has opened, and its hello is being sent.
    pub(crate) fn opened(&mut self, now: Moment) {
        self.probes.restart(now);
    }

    /// Sets the clock afresh by a welcome, which says when the hello `reached` the room.
    pub(crate) fn welcomed(&mut self, reached: Moment, back: Moment) {
        self.clock = LeadClock::default();
        self.clock.sample(self.probes.last_sent_at(), reached, back);
    }

    /// The number that the next timed message must carry.
    pub(crate) fn next_sequence(&self) -> u8 {
        self.probes.next_sequence()
    }

    /// Notes that the message with that number has been sent.
    pub(crate) fn sent(&mut self, now: Moment) {
        self.probes.sent(now);
    }

    /// Takes an answer, and returns whether its message was still waiting for one.
    ///
    /// `reached` is when the message reached the room, on its clock. `back` is when the answer came, on ours.
    pub(crate) fn answered(&mut self, sequence: u8, reached: Option<Moment>, back: Moment) -> bool {
        let Some(sent) = self.probes.answered(sequence) else { return false };
        if let Some(reached) = reached {
            self.clock.sample(sent, reached, back);
            self.counts.stalls += u32::from(self.clock.has_stalled());
        }
        true
    }

    /// Lets the time up to `now` pass, and returns how long that was. `moving` says whether the snakes are.
    pub(crate) fn advance(&mut self, now: Moment, moving: bool) -> Duration {
        let frame = now.since(self.updated_at);
        self.updated_at = now;
        self.clock.advance(frame, moving);
        frame
    }

    #[cfg(test)]
    pub(crate) fn updated_at(&self) -> Moment {
        self.updated_at
    }

    /// Whether answers have stopped coming, in a game with this `step`.
    pub(crate) fn is_dead(&self, step: Duration) -> bool {
        self.probes.is_overdue(step, self.updated_at)
    }

    pub(crate) fn is_probe_due(&self) -> bool {
        self.probes.is_due(&self.clock, self.updated_at)
    }

    /// The estimate of the room's clock, lead included, at the latest update.
    pub(crate) fn lead_time(&self) -> Moment {
        self.clock.lead_time(self.updated_at)
    }

    /// All the figures. The link counts as poor while the picture `is_frozen`.
    pub(crate) fn stats(&self, is_frozen: bool) -> LinkStats {
        let Figures { ping_ms, jitter_ms, lead_ms } = self.clock.figures();
        LinkStats { ping_ms, jitter_ms, lead_ms, poor: ping_ms > POOR_PING_MS || is_frozen, ..self.counts }
    }
}
