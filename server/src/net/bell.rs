//! Tells a room which of its links have input, and since when.
//!
//! A turn is of no use before the next tick, and its answer needs only the time that it came. So on a busy
//! thread a ticking room dozes through its input, and reads it all just before it steps.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::task::{Wake, Waker};
use std::time::{Duration, Instant};

const SILENT: u64 = u64::MAX;
/// Only the first message of a step is timed exactly, so a newcomer's quick probes always wake the room.
const SETTLING: Duration = Duration::from_secs(3);

/// A room's end. The room and its wakers run on one thread, so the atomics need no ordering.
pub(super) struct Bell {
    began: Instant,
    dozing: Arc<AtomicBool>,
}

/// A link's end.
pub(super) struct Rope {
    pulled_us: AtomicU64,
    began: Instant,
    settled: Instant,
    dozing: Arc<AtomicBool>,
    room: Waker,
}

impl Bell {
    /// For a room whose clock counts from `began`.
    pub(super) fn new(began: Instant) -> Self {
        Self { began, dozing: Arc::default() }
    }

    pub(super) fn rope(&self, room: &Waker) -> Arc<Rope> {
        let (began, settled, dozing) = (self.began, Instant::now() + SETTLING, self.dozing.clone());
        Arc::new(Rope { pulled_us: SILENT.into(), began, settled, dozing, room: room.clone() })
    }

    pub(super) fn doze(&self, dozing: bool) {
        self.dozing.store(dozing, Relaxed);
    }
}

impl Rope {
    /// When it was first pulled since the last call, on the room's clock.
    pub(super) fn take(&self) -> Option<u64> {
        Some(self.pulled_us.swap(SILENT, Relaxed)).filter(|&pulled_us| pulled_us != SILENT)
    }
}

impl Wake for Rope {
    fn wake(self: Arc<Self>) {
        self.wake_by_ref();
    }

    fn wake_by_ref(self: &Arc<Self>) {
        let now = Instant::now();
        self.pulled_us.fetch_min((now - self.began).as_micros() as u64, Relaxed);
        if !self.dozing.load(Relaxed) || now < self.settled {
            self.room.wake_by_ref();
        }
    }
}
