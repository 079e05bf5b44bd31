//! The authoritative Snake server.
//!
//! [`Server`] is the whole of it, for the command and for a client that plays solo or hosts. The modules
//! that are public are the cores without I/O, and the database, which the measuring tools drive directly.

mod admin;
pub mod catalog;
mod cli;
mod cluster;
mod config;
mod http;
mod log;
mod metrics;
mod net;
mod offer;
mod register;
mod release1;
mod rooms;
mod server;
mod state;
pub mod store;

pub use cli::main;
pub use config::{Config, Networks, local_address, parse_listen_address, reachable_addresses};
pub use release1::room;
pub use server::{Server, StartError};
pub use snake_room::{bots, game};
