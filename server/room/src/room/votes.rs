//! When a match starts, given who is ready.

use super::reports::Reports;
use snake_protocol::time::Moment;
use snake_protocol::wire::Phase;
use std::time::Duration;

/// How long those who are ready wait for someone who never gets ready.
const PATIENCE: Duration = Duration::from_secs(20);
/// How long a few who are ready wait in a public room, whose owner may have walked away.
const LONG_PATIENCE: Duration = Duration::from_secs(50);

pub(super) enum Start {
    Now,
    At(Moment),
    NotYet,
}

/// When the lobby or the results should give way to a new match.
pub(super) fn count(room: Reports, now: Moment) -> Start {
    let votes = room.members.votes();
    let policy = &room.settings.policy;
    let rules = &room.settings.mode.rules;
    let is_rematch = room.contest.phase() == Phase::GameOver;
    let can_start = votes.ready > 0 && (!policy.needs_rival || room.seats.sides(rules) > 1 || is_rematch);
    if can_start && votes.ready == votes.all {
        return Start::Now;
    }
    let scheduled = room.contest.ends();
    if let Some(restart) = scheduled.filter(|_| is_rematch && rules.restarts) {
        return Start::At(restart);
    }
    if !can_start {
        return Start::NotYet;
    }
    let patience = if 2 * votes.ready >= votes.connected || !room.members.is_owner_present(now) {
        PATIENCE
    } else if policy.is_listed {
        LONG_PATIENCE
    } else {
        return Start::NotYet;
    };
    Start::At(scheduled.map_or(now + patience, |scheduled| scheduled.min(now + patience)))
}
