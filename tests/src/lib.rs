//! What the end-to-end tests and `snake-lab` share.
