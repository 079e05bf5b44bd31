//! Whether this server still counts as one of the cluster, as far as its heartbeats show.
//!
//! | State | Lasts | Meanwhile |
//! |---|---|---|
//! | The database is away | From a failure until a heartbeat works | Rooms are found by asking the other servers, and opened unclaimed. |
//! | Recovering | For six seconds after a failed heartbeat | No other server is given up, and the list of rooms may have gaps. |
//! | In doubt | From a freeze until a heartbeat has ended | Rooms stand still, and none is opened or taken over. |
//!
//! The store has a connection of its own, and decides for itself when to hold writes back.

use crate::store::ServerId;
use crate::store::directory::Contact;
use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub(crate) const HEARTBEAT: Duration = Duration::from_secs(1);
/// A server that has been silent for this long, and does not answer either, loses its rooms.
pub(crate) const GONE_AFTER: Duration = Duration::from_secs(6);
/// A server that has not even tried a heartbeat for this long has been frozen, and may have lost its rooms.
/// It is shorter than [`GONE_AFTER`], and longer than two heartbeats that get no answer.
const DOUBT_AFTER: Duration = Duration::from_secs(5);

pub(crate) struct Membership {
    id: AtomicI64,
    contact: Contact,
    began: Instant,
    /// When the latest finished heartbeat was begun, in milliseconds since `began`.
    last_beat_ms: AtomicU64,
    is_database_away: AtomicBool,
    last_failed_beat: Mutex<Option<Instant>>,
}

impl Membership {
    pub(super) fn new(id: ServerId, contact: Contact) -> Self {
        Self {
            id: AtomicI64::new(id.0),
            contact,
            began: Instant::now(),
            last_beat_ms: AtomicU64::new(0),
            is_database_away: AtomicBool::new(false),
            last_failed_beat: Mutex::new(None),
        }
    }

    pub(crate) fn id(&self) -> ServerId {
        ServerId(self.id.load(Ordering::Relaxed))
    }

    pub(crate) fn set_id(&self, id: ServerId) {
        self.id.store(id.0, Ordering::Relaxed);
    }

    pub(crate) fn contact(&self) -> &Contact {
        &self.contact
    }

    /// Notes the end of a heartbeat that was begun at `begun`. Returns whether the one before it had worked.
    pub(crate) fn note_beat(&self, begun: Instant, has_worked: bool) -> bool {
        if !has_worked {
            *self.last_failed_beat.lock() = Some(begun);
        }
        let begun_ms = begun.saturating_duration_since(self.began).as_millis() as u64;
        // A room that reads this also finds every command that it was sent before.
        self.last_beat_ms.store(begun_ms, Ordering::Release);
        !self.is_database_away.swap(!has_worked, Ordering::Relaxed)
    }

    /// Takes the database to be away until the next heartbeat works. Returns whether that is news.
    pub(super) fn note_failed_operation(&self) -> bool {
        !self.is_database_away.swap(true, Ordering::Relaxed)
    }

    pub(crate) fn is_database_away(&self) -> bool {
        self.is_database_away.load(Ordering::Relaxed)
    }

    /// Whether the database was away so lately that other servers may not have caught up with it yet.
    pub(crate) fn is_recovering(&self, now: Instant) -> bool {
        let failed = *self.last_failed_beat.lock();
        failed.is_some_and(|failed| now < failed + GONE_AFTER)
    }

    /// Whether the rooms must stand still until a heartbeat has shown whose they are.
    pub(crate) fn is_in_doubt(&self, now: Instant) -> bool {
        now > self.began + Duration::from_millis(self.last_beat_ms.load(Ordering::Acquire)) + DOUBT_AFTER
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_heartbeat_begun_after_a_freeze_ends_the_doubt() {
        let membership =
            Membership::new(ServerId(1), Contact { address: String::new(), secret: String::new() });
        let at = |seconds| membership.began + Duration::from_secs(seconds);
        // With the database away, games go on.
        membership.note_beat(at(10), false);
        assert!(!membership.is_in_doubt(at(14)) && membership.is_recovering(at(14)));
        // This heartbeat was under way when the process froze, and fails as it wakes.
        membership.note_beat(at(12), false);
        assert!(membership.is_in_doubt(at(30)));
        membership.note_beat(at(30), true);
        assert!(!membership.is_in_doubt(at(30)) && !membership.is_recovering(at(30)));
    }
}
