//! Tells a room which of its connections have input, and since when.
//!
//! A turn is of no use before the next tick, and its answer needs only the time that it came. So on a busy
//! thread a ticking room dozes through its input, and reads it all just before it steps.

use super::clock::RoomClock;
use snake_protocol::time::Moment;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

const NOT_WOKEN: u64 = u64::MAX;
/// Only the first message of a step is timed exactly, so a newcomer's quick probes always wake the room.
const SETTLING: Duration = Duration::from_secs(3);

/// Makes a waker for each of a room's connections. They all run on one thread, so the atomics need no ordering.
pub(super) struct Wakers {
    clock: RoomClock,
    dozing: Arc<AtomicBool>,
}

pub(super) struct ConnectionWaker {
    /// Microseconds on the room's clock, or [`NOT_WOKEN`].
    woken_us: AtomicU64,
    clock: RoomClock,
    settled: Instant,
    dozing: Arc<AtomicBool>,
    room: Waker,
}

impl Wakers {
    pub(super) fn new(clock: RoomClock) -> Self {
        Self { clock, dozing: Arc::default() }
    }

    pub(super) fn for_connection(&self, room: &Waker) -> Arc<ConnectionWaker> {
        Arc::new(ConnectionWaker {
            woken_us: NOT_WOKEN.into(),
            clock: self.clock,
            settled: Instant::now() + SETTLING,
            dozing: self.dozing.clone(),
            room: room.clone(),
        })
    }

    pub(super) fn doze(&self, dozing: bool) {
        self.dozing.store(dozing, Relaxed);
    }
}

impl ConnectionWaker {
    /// Notes that there may be more to read, without waking the room.
    pub(super) fn mark_unread(&self) {
        self.woken_us.fetch_min(self.clock.now().as_micros(), Relaxed);
    }

    /// When it was first woken since the last call, on the room's clock.
    pub(super) fn take(&self) -> Option<Moment> {
        // Most have not been woken, and a plain load costs much less than a swap.
        if self.woken_us.load(Relaxed) == NOT_WOKEN {
            return None;
        }
        Some(Moment::from_micros(self.woken_us.swap(NOT_WOKEN, Relaxed)))
    }
}

impl Wake for ConnectionWaker {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let now = Instant::now();
        self.woken_us.fetch_min(self.clock.moment_of(now).as_micros(), Relaxed);
        if !self.dozing.load(Relaxed) || now < self.settled {
            self.room.wake_by_ref();
        }
    }
}
