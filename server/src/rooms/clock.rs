//! A room's own clock, which goes on across a restart from where it stopped.

use snake_protocol::time::Moment;
use std::time::Instant;

#[derive(Clone, Copy)]
pub(super) struct RoomClock {
    started: Instant,
    /// What the clock showed when it was started.
    first: Moment,
}

impl RoomClock {
    pub(super) fn starting_at(first: Moment) -> Self {
        Self { started: Instant::now(), first }
    }

    pub(super) fn now(self) -> Moment {
        self.moment_of(Instant::now())
    }

    pub(super) fn moment_of(self, instant: Instant) -> Moment {
        self.first + instant.saturating_duration_since(self.started)
    }

    pub(super) fn instant_of(self, moment: Moment) -> Instant {
        self.started + moment.since(self.first)
    }
}
