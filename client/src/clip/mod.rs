//! A few seconds of a game as an animated GIF.
//!
//! A [`Tape`] holds what was on the board twenty times a second. [`Film`] draws each shot as the game does, turns
//! the triangles into pixels without a graphics card, and encodes those that have changed.

mod animation;
mod film;
mod raster;
mod tape;

pub(crate) use film::Film;
pub(crate) use tape::{Recorder, Tape};
