//! Release 1's public API, named item by item with its exact types.
//!
//! Nearly all of this test is passed by compiling. If it stops compiling, then so does some program that was
//! written against release 1: restore the item, and leave these files as they are.

// The functions here exist to be type-checked, and each signature is spelt out in full.
#![allow(dead_code, clippy::type_complexity)]

#[macro_use]
mod macros;

mod bots;
mod catalog;
mod client;
mod game;
mod net;
mod room;
mod rules;
mod server;
mod session;
mod store;
mod wire;

use snake_protocol::rules::Direction;
use snake_protocol::wire::{DEFAULT_PORT, Encoding, PROTOCOLS_HEADER};

#[test]
fn values_that_programs_rely_on_are_the_same() {
    assert_eq!(DEFAULT_PORT, 7625);
    assert_eq!(PROTOCOLS_HEADER, "snake-protocols");
    assert_eq!(Encoding::Binary.subprotocol(), "snake.v1");
    let clockwise = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    assert_eq!(Direction::ALL, clockwise);
    assert_eq!(clockwise.map(|direction| direction as u8), [0, 1, 2, 3]);
}
