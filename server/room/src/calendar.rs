//! The dates and weeks that records are kept by, on a server and on a device alike. All are in UTC.

use snake_protocol::wire::Streak;

/// The length of a day.
pub const DAY_SECONDS: u64 = 86_400;

/// The date at a time in seconds since 1970, as days since then.
pub fn day(now: u64) -> u32 {
    (now / DAY_SECONDS) as u32
}

/// The week at such a time, counted from 1. Weeks begin on Monday, and 1 January 1970 was a Thursday.
pub fn week(now: u64) -> i64 {
    (i64::from(day(now)) + 3) / 7 + 1
}

/// A streak that reached `last_day`, as it stands on `today`. It is broken once a whole date has passed without a score.
pub fn streak_on(today: u32, last_day: u32, streak: Streak) -> Streak {
    if today <= last_day.saturating_add(1) { streak } else { Streak { days: 0, ..streak } }
}
