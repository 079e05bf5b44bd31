//! Whether the server is winding down.

use parking_lot::Mutex;
use snake_protocol::wire::{Goodbye, Reason};
use std::time::Instant;

/// While the server drains, this holds the time by which it stops.
#[derive(Default)]
pub(crate) struct Drain(Mutex<Option<Instant>>);

impl Drain {
    pub(crate) fn deadline(&self) -> Option<Instant> {
        *self.0.lock()
    }

    pub(crate) fn set_deadline(&self, deadline: Option<Instant>) {
        *self.0.lock() = deadline;
    }

    pub(crate) fn allow_new_room(&self) -> Result<(), Goodbye> {
        match self.deadline() {
            Some(_) => {
                Err(Goodbye::new(Reason::ServerFull, "the server is about to stop, and opens no new rooms"))
            }
            None => Ok(()),
        }
    }
}
