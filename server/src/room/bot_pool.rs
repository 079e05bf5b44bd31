//! The bots that rooms may have between them. One costs as much as a room full of people.

use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A place for one bot under each of its pool's limits, given back when dropped.
pub(super) type BotPlace = Box<[OwnedSemaphorePermit]>;

/// The server's limit, and then any narrower one.
#[derive(Clone)]
pub(crate) struct BotPool(Vec<Limit>);

#[derive(Clone)]
struct Limit {
    free: Arc<Semaphore>,
    size: usize,
}

impl BotPool {
    pub(crate) fn new(size: usize) -> Self {
        Self(Vec::new()).share(size)
    }

    /// A pool of at most `size` of this one's bots.
    pub(crate) fn share(&self, size: usize) -> Self {
        let limit = Limit { free: Arc::new(Semaphore::new(size.min(Semaphore::MAX_PERMITS))), size };
        Self(self.0.iter().cloned().chain([limit]).collect())
    }

    /// The second half of each limit is kept for the bots that a game `needs`.
    pub(super) fn take(&self, needs: bool) -> Option<BotPlace> {
        let take = |limit: &Limit| {
            let has_spare = needs || limit.in_use() < limit.size / 2;
            has_spare.then(|| limit.free.clone().try_acquire_owned().ok())?
        };
        self.0.iter().map(take).collect()
    }

    pub(crate) fn in_use(&self) -> usize {
        self.0.last().map_or(0, Limit::in_use)
    }
}

impl Limit {
    fn in_use(&self) -> usize {
        self.size - self.free.available_permits()
    }
}
