//! The authoritative Snake server.

pub mod bots;
pub mod catalog;
pub mod game;
