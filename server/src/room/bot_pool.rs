//! The bots that all rooms may have between them. One costs as much as a room full of people.

use std::sync::Arc;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// A place for one bot, given back when dropped.
pub(super) type BotPlace = OwnedSemaphorePermit;

#[derive(Clone)]
pub(crate) struct BotPool {
    free: Arc<Semaphore>,
    size: usize,
}

impl BotPool {
    pub(crate) fn new(size: usize) -> Self {
        Self { free: Arc::new(Semaphore::new(size.min(Semaphore::MAX_PERMITS))), size }
    }

    /// The second half of the pool is kept for the bots that a game `needs`.
    pub(super) fn take(&self, needs: bool) -> Option<BotPlace> {
        let has_spare = needs || self.in_use() < self.size / 2;
        has_spare.then(|| self.free.clone().try_acquire_owned().ok())?
    }

    pub(crate) fn in_use(&self) -> usize {
        self.size - self.free.available_permits()
    }
}
