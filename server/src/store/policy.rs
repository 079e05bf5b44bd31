//! What every database ranks, lists and keeps, and for how long.

use super::GameResult;
use snake_protocol::rules::DAILY_MODE;
use snake_protocol::wire::Streak;
use snake_room::calendar::{self, streak_on};
pub(super) use snake_room::calendar::{day, week};
use std::time::{Duration, SystemTime};

/// Lines on a leaderboard.
pub(super) const PLACES: u32 = 10;
/// The period of the bests that are not of one week.
pub(super) const ALL_TIME: i64 = 0;
/// Replays in a player's list.
pub(super) const LISTED: u32 = 50;
/// Results on a player's page.
pub(super) const RECENT_GAMES: u32 = 200;
/// How long a code for pairing two devices works.
pub(crate) const PAIRING_SECONDS: u32 = 300;
/// Bests and totals are kept for good; single results only this many.
pub(super) const RESULTS_KEPT: u32 = 2_000_000;

const DAY_SECONDS: i64 = calendar::DAY_SECONDS as i64;
/// Longer than any room waits for its players, so no more of such a replay can come.
pub(super) const UNFINISHED_SECONDS: i64 = 31 * DAY_SECONDS;
pub(super) const ADDRESS_SECONDS: i64 = 30 * DAY_SECONDS;
/// When the store is full, no address keeps more than one part in so many.
pub(super) const SHARES: u64 = 20;
/// Play makes a few hundred bytes a second. A replay far above that was filled by a flood of requests,
/// which a guest can send too. All such replays have one share between them.
pub(super) const FLOOD_BYTES_PER_SECOND: i64 = 2000;
pub(super) const FLOOD_GRACE_BYTES: i64 = 64_000;

/// The period of the daily game's bests on a date. It is negative, so that it is never that of a week.
pub(super) fn period_of_date(day: u32) -> i64 {
    -i64::from(day)
}

/// The period of a mode's short leaderboard: the date for the daily game, and the week for any other.
pub(super) fn current_period(mode: &str, now: u64) -> i64 {
    if mode == DAILY_MODE { period_of_date(day(now)) } else { week(now) }
}

/// The date that a daily game counts for. One that runs past midnight keeps the date of its deal.
pub(super) fn date_of(result: &GameResult, now: u64) -> Option<u32> {
    (result.mode == DAILY_MODE).then(|| result.day.unwrap_or(day(now)))
}

/// The period of the short leaderboard that a result is for.
pub(super) fn period_of(result: &GameResult, now: u64) -> i64 {
    date_of(result, now).map_or(week(now), period_of_date)
}

/// The lowest period of a date whose bests may go. Yesterday's stay, for games that run past midnight.
pub(super) fn stale_dates_from(now: u64) -> i64 {
    period_of_date(day(now).saturating_sub(2))
}

/// A stored streak as it stands at `now`.
pub(super) fn streak_at(now: u64, last_day: u32, days: u32, longest: u32) -> Streak {
    streak_on(day(now), last_day, Streak { days, longest })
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
