//! From inputs to turns.

mod bindings;
mod swipe;

pub(crate) use bindings::Bindings;
pub(crate) use swipe::Swipe;
