//! What every database ranks, lists and keeps, and for how long.

use std::time::{Duration, SystemTime};

/// Lines on a leaderboard.
pub(super) const PLACES: u32 = 10;
/// The period of the bests that are not of one week.
pub(super) const ALL_TIME: i64 = 0;
/// Replays in a player's list.
pub(super) const LISTED: u32 = 50;
/// Bests and totals are kept for good; single results only this many.
pub(super) const RESULTS_KEPT: u32 = 2_000_000;

const DAY_SECONDS: i64 = 86_400;
/// Longer than any room waits for its players, so no more of such a replay can come.
pub(super) const UNFINISHED_SECONDS: i64 = 31 * DAY_SECONDS;
pub(super) const ADDRESS_SECONDS: i64 = 30 * DAY_SECONDS;
/// When the store is full, no address keeps more than one part in so many.
pub(super) const SHARES: u64 = 20;
/// Play makes a few hundred bytes a second. A replay far above that was filled by a flood of requests,
/// which a guest can send too. All such replays have one share between them.
pub(super) const FLOOD_BYTES_PER_SECOND: i64 = 2000;
pub(super) const FLOOD_GRACE_BYTES: i64 = 64_000;

/// Weeks begin on Monday, and 1 January 1970 was a Thursday.
pub(super) fn week(now: u64) -> i64 {
    (now as i64 / DAY_SECONDS + 3) / 7 + 1
}

/// The date at a time, in days since 1970 in UTC.
pub(super) fn day(now: u64) -> u32 {
    (now / DAY_SECONDS as u64) as u32
}

/// The date by this machine's clock.
pub(crate) fn today() -> u32 {
    day(unix_seconds(SystemTime::now()))
}

/// A time as the tables hold it.
pub(super) fn unix_seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |since| since.as_secs())
}

pub(super) fn from_unix_seconds(seconds: i64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds.clamp(0, u32::MAX.into()) as u64)
}

/// When it is time to forget what is stale, and to hold the replays against their cap.
pub(super) struct Upkeep {
    replay_cap: u64,
    /// Replay bytes written since the total was last held against the cap.
    unchecked_bytes: u64,
    /// The hour since 1970 in which stale records were last forgotten.
    tidied_in: u64,
}

impl Upkeep {
    pub(super) fn new(replay_cap: u64) -> Self {
        Self { replay_cap, unchecked_bytes: replay_cap, tidied_in: 0 }
    }

    pub(super) fn count_replay_bytes(&mut self, bytes: usize) {
        self.unchecked_bytes += bytes as u64;
    }

    /// Whether to forget stale records now. That holds once an hour.
    pub(super) fn take_tidying(&mut self, now: u64) -> bool {
        let hour = now / 3600;
        std::mem::replace(&mut self.tidied_in, hour) != hour
    }

    /// How many bytes of replays to keep, if it is time to look.
    /// Trimming to nine tenths and looking again after a twentieth keeps the total under the cap.
    pub(super) fn take_trimming(&mut self) -> Option<u64> {
        if self.unchecked_bytes < self.replay_cap / 20 {
            return None;
        }
        self.unchecked_bytes = 0;
        Some(self.replay_cap / 10 * 9)
    }
}
