//! What both ends of a Snake game agree on: the [`rules`] and the [`wire`] messages.
//!
//! Nothing here touches a socket, a file, a clock or a random generator.

mod open_enum;
pub mod rules;
pub mod time;
pub mod wire;
