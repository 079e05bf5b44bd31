//! From inputs to turns.

mod bindings;
mod boost;
mod key_caps;
mod swipe;
mod touch;

pub(crate) use key_caps::{KeyCaps, name_of};

pub(crate) use bindings::{Bindings, key_label};
pub(crate) use boost::{BOOST_KEYS, BoostKeys};
pub(crate) use touch::{Fingers, Gesture, Scheme, Side, Zones};
