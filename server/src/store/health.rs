//! Whether saving works, as the store's thread last found.

use parking_lot::Mutex;
use std::time::{Duration, Instant};

/// A thread that has not been round its loop for this long is waiting for a disk that does not answer.
const STUCK: Duration = Duration::from_secs(30);

struct Findings {
    fault: Option<String>,
    last_beat: Instant,
}

pub(super) struct Health(Mutex<Findings>);

impl Health {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Findings { fault: None, last_beat: Instant::now() }))
    }

    /// Notes that the thread is alive.
    pub(super) fn beat(&self) {
        self.0.lock().last_beat = Instant::now();
    }

    /// Tells the host when saving stops or starts again, but not of every failure in between.
    pub(super) fn report(&self, fault: Option<String>) {
        let mut findings = self.0.lock();
        match (&findings.fault, &fault) {
            (None, Some(error)) => tracing::error!(error, "scores are not being saved"),
            (Some(_), None) => tracing::info!("scores are being saved again"),
            _ => {}
        }
        findings.fault = fault;
    }

    /// Why nothing can be saved, if that is so.
    pub(super) fn fault(&self, now: Instant) -> Option<String> {
        let findings = self.0.lock();
        if now.saturating_duration_since(findings.last_beat) > STUCK {
            return Some("the database does not answer".into());
        }
        findings.fault.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_that_has_gone_silent_is_a_fault() {
        let health = Health::new();
        assert_eq!(health.fault(Instant::now()), None);
        assert!(health.fault(Instant::now() + 2 * STUCK).is_some());
    }
}
