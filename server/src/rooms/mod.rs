//! The shell around the room core: opening rooms, and the task and thread that run each.

mod connections;
pub(crate) mod open;
mod task;
pub(crate) mod threads;
mod wakers;
