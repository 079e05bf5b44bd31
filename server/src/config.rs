//! Every setting and limit of a server, with its default. Each is a flag, a variable and a key of the file.

use crate::catalog::Catalog;
use ipnet::IpNet;
use snake_protocol::rules::{MAX_SEATS, MAX_SIDE};
use snake_protocol::wire::DEFAULT_PORT;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;

macro_rules! settings {
    (
        always { $($(#[doc = $doc:literal])* $name:ident: $type:ty = $default:expr, $env:literal $value:literal;)* }
        optional { $($(#[doc = $optional_doc:literal])* $optional:ident: $optional_type:ty, $optional_env:literal $optional_value:literal;)* }
    ) => {
        /// How a server runs. Build one with `..Config::default()`, since later versions add fields.
        #[derive(Clone)]
        pub struct Config {
            $($(#[doc = $doc])* pub $name: $type,)*
            $($(#[doc = $optional_doc])* pub $optional: Option<$optional_type>,)*
            /// The modes and maps on offer, besides those in the data folder.
            pub catalog: Catalog,
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($name: $default,)* $($optional: None,)* catalog: Catalog::default() }
            }
        }

        /// The settings that one source names.
        #[derive(clap::Args, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Overrides {
            $(
                #[arg(long, global = true, env = $env, value_name = $value, help = format!("{} [default: {}]", concat!($($doc),*).trim(), Shown(&Config::default().$name)))]
                $name: Option<$type>,
            )*
            $(
                #[arg(long, global = true, env = $optional_env, value_name = $optional_value, hide_env_values = true, help = concat!($($optional_doc),*).trim())]
                $optional: Option<$optional_type>,
            )*
        }

        impl Overrides {
            pub(crate) fn apply(self, config: &mut Config) {
                $(if let Some(value) = self.$name { config.$name = value; })*
                $(if let Some(value) = self.$optional { config.$optional = Some(value); })*
            }
        }
    };
}

const fn rate(count: u32) -> NonZeroU32 {
    NonZeroU32::new(count).expect("a default rate is above zero")
}

settings! {
    always {
        /// Where players connect
        listen: SocketAddr = (Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into(), "SNAKE_LISTEN" "ADDR";
        /// The folder for scores, replays, bans, and your own modes and maps
        data: PathBuf = "data".into(), "SNAKE_DATA" "DIR";
        /// The mode of quick play
        quick_mode: String = "arena".into(), "SNAKE_QUICK_MODE" "MODE";
        /// Bots fill a quick play room up to this many snakes
        quick_snakes: u8 = 5, "SNAKE_QUICK_SNAKES" "N";
        /// The least important events to log: error, warn, info or debug
        log_level: String = "info".into(), "SNAKE_LOG_LEVEL" "LEVEL";
        /// Whether to log JSON lines
        log_json: bool = false, "SNAKE_LOG_JSON" "BOOL";
        /// Connections in all
        max_connections: usize = 10_000, "SNAKE_MAX_CONNECTIONS" "N";
        /// Connections from one IPv4 address or IPv6 /64
        max_connections_per_address: usize = 256, "SNAKE_MAX_CONNECTIONS_PER_ADDRESS" "N";
        /// Bytes in one message from a client
        max_message_bytes: usize = 2048, "SNAKE_MAX_MESSAGE_BYTES" "N";
        /// Messages a second from one connection, with four seconds' worth at once
        max_messages_per_second: NonZeroU32 = rate(100), "SNAKE_MAX_MESSAGES_PER_SECOND" "N";
        /// Rooms in all
        max_rooms: usize = 2000, "SNAKE_MAX_ROOMS" "N";
        /// New rooms a minute from one address
        max_new_rooms_per_minute: NonZeroU32 = rate(120), "SNAKE_MAX_NEW_ROOMS_PER_MINUTE" "N";
        /// Wrong room codes and passwords a minute from one address
        max_wrong_guesses_per_minute: NonZeroU32 = rate(120), "SNAKE_MAX_WRONG_GUESSES_PER_MINUTE" "N";
        /// Requests for scores and replays a minute from one address
        max_queries_per_minute: NonZeroU32 = rate(600), "SNAKE_MAX_QUERIES_PER_MINUTE" "N";
        /// Cells along either side of a board
        max_board_side: u8 = MAX_SIDE, "SNAKE_MAX_BOARD_SIDE" "N";
        /// Bots in one room
        max_bots: u8 = MAX_SEATS - 1, "SNAKE_MAX_BOTS" "N";
        /// Watchers in one room
        max_watchers: usize = 64, "SNAKE_MAX_WATCHERS" "N";
        /// Characters in a player's name; a room's may have twice as many
        max_name_length: usize = 16, "SNAKE_MAX_NAME_LENGTH" "N";
        /// Milliseconds to send the HTTP headers, and as many again to greet
        max_greeting_ms: u64 = 4000, "SNAKE_MAX_GREETING_MS" "MS";
        /// Milliseconds that a connection may go without showing that it reads
        max_stall_ms: u64 = 6000, "SNAKE_MAX_STALL_MS" "MS";
        /// Megabytes of replays to keep
        max_replay_mb: u32 = 256, "SNAKE_MAX_REPLAY_MB" "N";
    }
    optional {
        /// The folder of the browser client, to serve at /
        web: PathBuf, "SNAKE_WEB" "DIR";
        /// The address to print for players, if the server cannot see it itself
        public_url: String, "SNAKE_PUBLIC_URL" "URL";
        /// The password that players must give
        password: String, "SNAKE_PASSWORD" "TEXT";
        /// Proxies whose X-Forwarded-For is believed: addresses or networks, with commas between
        trusted_proxy: Networks, "SNAKE_TRUSTED_PROXY" "CIDR";
        /// Where to serve metrics and administration. Keep it private
        admin_listen: SocketAddr, "SNAKE_ADMIN_LISTEN" "ADDR";
        /// The secret for list, kick, ban and unban
        admin_token: String, "SNAKE_ADMIN_TOKEN" "TEXT";
    }
}

/// A default, as `--help` shows it.
struct Shown<'a, T>(&'a T);

impl<T: std::fmt::Debug> std::fmt::Display for Shown<'_, T> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(format!("{:?}", self.0).trim_matches('"'))
    }
}

/// Addresses and networks, written with commas between.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(try_from = "String")]
pub struct Networks(pub(crate) Vec<IpNet>);

impl Networks {
    pub(crate) fn contains(&self, address: IpAddr) -> bool {
        self.0.iter().any(|network| network.contains(&address))
    }
}

impl std::str::FromStr for Networks {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let network = |text: &str| {
            let network = text.parse::<IpNet>().or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
            network
                .map(|network| network.trunc())
                .map_err(|_| format!("{text:?} is not an address or a network such as 10.0.0.0/8"))
        };
        text.split(',')
            .map(str::trim)
            .filter(|text| !text.is_empty())
            .map(network)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl TryFrom<String> for Networks {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}
