//! From inputs to turns.

mod bindings;
mod key_caps;
mod swipe;

pub(crate) use key_caps::{KeyCaps, name_of};

pub(crate) use bindings::{Bindings, key_label};
pub(crate) use swipe::Swipe;
