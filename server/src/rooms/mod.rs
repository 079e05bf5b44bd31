//! The shell around the room core: opening rooms, and the task and thread that run each.

mod clock;
mod connections;
pub(crate) mod find;
mod meter;
mod open;
mod placement;
pub(crate) mod restore;
mod saver;
mod task;
pub(crate) mod threads;
mod wakers;
