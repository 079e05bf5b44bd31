//! `snake_server` in release 1.

use snake_protocol::wire::Goodbye;
use snake_server::catalog::Catalog;
use snake_server::{
    Config, Networks, Server, StartError, local_address, main, parse_listen_address, reachable_addresses,
};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::net::SocketAddr;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;
use std::str::FromStr;

const _: fn(SocketAddr) -> SocketAddr = local_address;
const _: fn() -> ExitCode = main;
const _: fn(&str) -> Result<SocketAddr, &'static str> = parse_listen_address;
const _: fn(SocketAddr) -> Vec<SocketAddr> = reachable_addresses;

fields! { Config {
    listen: SocketAddr, data: PathBuf, quick_mode: String, quick_snakes: u8, log_level: String,
    log_format: String, max_connections: usize, max_connections_per_address: usize,
    max_message_bytes: usize, max_messages_per_second: NonZeroU32, max_rooms: usize,
    max_rooms_per_address: usize, max_new_rooms_per_minute: NonZeroU32,
    max_wrong_guesses_per_minute: NonZeroU32, max_queries_per_minute: NonZeroU32, max_board_side: u8,
    max_bots: usize, max_bots_per_address: usize, max_bots_per_room: u8, max_watchers_per_room: usize,
    max_name_length: usize, max_greeting_ms: u64, max_stall_ms: u64, max_replay_mb: u32,
    web: Option<PathBuf>, public_url: Option<String>, password: Option<String>,
    trusted_proxy: Option<Networks>, admin_listen: Option<SocketAddr>, admin_token: Option<String>,
    catalog: Catalog, embedded: bool, ..
} }
implements! { Config: Clone + Default + Send + Sync }

implements! { Networks: Clone + Debug + Default + FromStr<Err = String> + Send + Sync }

implements! { Server: Send + Sync }
const _: fn(Config) -> Result<Server, StartError> = Server::start;
const _: fn(&Server) -> SocketAddr = Server::address;

variants! { StartError {
    PortInUse(SocketAddr), Listen(SocketAddr, std::io::Error), Limit(String), QuickMode(Goodbye),
    Thread(std::io::Error), ..
} }
implements! { StartError: Debug + Display + Error + Send + Sync }
