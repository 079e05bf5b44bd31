//! How busy the threads that run rooms are, so that new rooms are refused before running ones stutter.

use parking_lot::Mutex;
use std::time::{Duration, Instant};
use tokio::runtime::Handle;

/// With fewer rooms than this, a busy moment is a costly request or a slow machine, and no sign of a full server.
const MANY_ROOMS: usize = 16;

/// The latest look at one thread.
#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    /// For how long it had worked by then, which includes waiting for a processor.
    worked: Duration,
    /// The share of the time that it works, smoothed over the last few looks.
    share: f64,
    is_full: bool,
}

pub(crate) struct Load {
    readings: Mutex<Vec<Reading>>,
    most_share: f64,
}

impl Load {
    /// The load of so many threads, each of which is full when it works for more than `most_percent` of the time.
    pub(crate) fn new(threads: usize, most_percent: u8) -> Self {
        let unused = Reading { at: Instant::now(), worked: Duration::ZERO, share: 0.0, is_full: false };
        Self { readings: Mutex::new(vec![unused; threads]), most_share: f64::from(most_percent) / 100.0 }
    }

    /// Looks at each thread again. Call it a few times a second.
    pub(crate) fn measure(&self, threads: &[Handle]) {
        for (thread, handle) in threads.iter().enumerate() {
            let metrics = handle.metrics();
            self.note(
                thread,
                metrics.worker_total_busy_duration(0),
                metrics.num_alive_tasks(),
                Instant::now(),
            );
        }
    }

    pub(crate) fn note(&self, thread: usize, worked: Duration, rooms: usize, now: Instant) {
        let reading = &mut self.readings.lock()[thread];
        let lately = worked.saturating_sub(reading.worked).div_duration_f64(now - reading.at).min(1.0);
        let share = f64::midpoint(reading.share, lately);
        *reading =
            Reading { at: now, worked, share, is_full: rooms >= MANY_ROOMS && share > self.most_share };
    }

    pub(crate) fn is_thread_full(&self, thread: usize) -> bool {
        self.readings.lock()[thread].is_full
    }

    /// Whether no thread can take another room.
    pub(crate) fn is_full(&self) -> bool {
        self.readings.lock().iter().all(|reading| reading.is_full)
    }

    /// The share of the time that the threads work, on average.
    pub(crate) fn share(&self) -> f64 {
        let readings = self.readings.lock();
        readings.iter().map(|reading| reading.share).sum::<f64>() / readings.len() as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a lone thread counts as full after each second, in which it works for so many milliseconds.
    fn verdicts(rooms: usize, seconds: &[u64]) -> Vec<bool> {
        let load = Load::new(1, 75);
        let mut now = Instant::now();
        let mut worked = Duration::ZERO;
        let mut verdicts = Vec::new();
        for &millis in seconds {
            now += Duration::from_secs(1);
            worked += Duration::from_millis(millis);
            load.note(0, worked, rooms, now);
            verdicts.push(load.is_full());
        }
        verdicts
    }

    #[test]
    fn a_thread_is_full_under_lasting_work_and_not_for_one_busy_moment() {
        assert_eq!(verdicts(100, &[100, 1000, 100]), [false, false, false]);
        assert_eq!(verdicts(100, &[900, 900, 900, 400]), [false, false, true, false]);
    }

    #[test]
    fn a_thread_with_few_rooms_is_never_full() {
        assert_eq!(verdicts(3, &[1000; 4]), [false; 4]);
    }
}
