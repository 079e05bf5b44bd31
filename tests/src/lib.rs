//! What the end-to-end tests and `snake-lab` share.

mod binary;

pub use binary::binary;
