//! A limit on bots across rooms, since one bot takes about as much processor time as a whole room of people.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A limit on bots that several rooms share: the server's own, and within that any narrower one.
#[derive(Clone)]
pub struct BotPool {
    limits: Vec<Arc<Limit>>,
}

struct Limit {
    in_use: AtomicUsize,
    size: usize,
}

/// How much a bot is wanted. The second half of each limit is kept for those that are needed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Priority {
    Needed,
    Optional,
}

/// The right to run one bot, which is given back when this is dropped.
pub(super) struct BotPermit {
    limits: Vec<Arc<Limit>>,
}

impl BotPool {
    /// A pool of `size` bots.
    pub fn new(size: usize) -> Self {
        Self { limits: Vec::new() }.share(size)
    }

    /// A pool of at most `size` of this one's bots.
    pub fn share(&self, size: usize) -> Self {
        let mut limits = self.limits.clone();
        limits.push(Arc::new(Limit { in_use: AtomicUsize::new(0), size }));
        Self { limits }
    }

    /// How many of this pool's bots are running.
    pub fn in_use(&self) -> usize {
        self.limits.last().map_or(0, |limit| limit.in_use.load(Ordering::Relaxed))
    }

    pub(super) fn take(&self, priority: Priority) -> Option<BotPermit> {
        // If a later limit refuses, dropping the permit gives back what the earlier ones granted.
        let mut permit = BotPermit { limits: Vec::new() };
        for limit in &self.limits {
            let most = if priority == Priority::Needed { limit.size } else { limit.size / 2 };
            let add_one = |in_use: usize| (in_use < most).then_some(in_use + 1);
            limit.in_use.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add_one).ok()?;
            permit.limits.push(limit.clone());
        }
        Some(permit)
    }
}

impl Drop for BotPermit {
    fn drop(&mut self) {
        for limit in &self.limits {
            limit.in_use.fetch_sub(1, Ordering::Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_share_that_is_full_takes_nothing_from_the_whole() {
        let server = BotPool::new(4);
        let address = server.share(1);
        let permit = address.take(Priority::Needed);
        assert!(permit.is_some() && address.take(Priority::Needed).is_none());
        assert_eq!(server.in_use(), 1);
        drop(permit);
        assert_eq!(server.in_use(), 0);
    }
}
