//! What a frame says and offers, as text. A page shows it to screen readers, and puts real fields over drawn ones.

/// The parts of a frame, in reading order.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Outline {}
