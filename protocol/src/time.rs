//! Time as the cores see it. They read no clock, so their callers say what the time is.

use serde::{Deserialize, Serialize};
use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

/// A point in time on one clock, such as a room's, to the microsecond.
///
/// Unlike [`std::time::Instant`] it can be made from a number, so tests and browsers can supply it.
/// Arithmetic saturates, since a peer may send any number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Moment(u64);

impl Moment {
    /// When the clock started.
    pub const START: Self = Self(0);

    /// The moment that lies so many microseconds after the start. The wire carries times in this form.
    pub const fn from_micros(micros: u64) -> Self {
        Self(micros)
    }

    /// Microseconds since the start.
    pub const fn as_micros(self) -> u64 {
        self.0
    }

    /// The time that has passed since `earlier`, which is zero if that is in fact later.
    pub const fn since(self, earlier: Self) -> Duration {
        Duration::from_micros(self.0.saturating_sub(earlier.0))
    }
}

fn whole_micros(span: Duration) -> u64 {
    u64::try_from(span.as_micros()).unwrap_or(u64::MAX)
}

impl Add<Duration> for Moment {
    type Output = Self;

    fn add(self, span: Duration) -> Self {
        Self(self.0.saturating_add(whole_micros(span)))
    }
}

impl AddAssign<Duration> for Moment {
    fn add_assign(&mut self, span: Duration) {
        *self = *self + span;
    }
}

impl Sub<Duration> for Moment {
    type Output = Self;

    fn sub(self, span: Duration) -> Self {
        Self(self.0.saturating_sub(whole_micros(span)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_stops_at_both_ends_of_the_clock() {
        let later = Moment::START + Duration::from_millis(3);
        assert_eq!(later.since(Moment::START), Duration::from_millis(3));
        assert_eq!(Moment::START.since(later), Duration::ZERO);
        assert_eq!(later - Duration::from_secs(1), Moment::START);
        assert_eq!((later + Duration::MAX).as_micros(), u64::MAX);
    }
}
