//! The rules engine as a whole: its properties, its manual, and the `snake-lab` commands that drive it.

mod journey;
mod lab;
mod manual;
mod party;
mod properties;
mod rooms;
