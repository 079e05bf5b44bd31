//! The authoritative Snake server.
//!
//! [`Server`] is the whole of it, for the command and for a client that plays solo or hosts. The modules
//! that are public are the cores without I/O, and the database, which the measuring tools drive directly.

mod addresses;
pub mod catalog;
mod cli;
mod config;
mod http;
mod metrics;
mod net;
mod networks;
mod questions;
mod release1;
mod secret;
mod server;
mod setting;
pub mod store;
mod worker;

pub use addresses::{local_address, parse_listen_address, reachable_addresses};
pub use cli::main;
pub use config::Config;
pub use networks::Networks;
pub use release1::room;
pub use server::{Server, StartError};
pub use snake_room::{bots, game};
