//! Every setting and limit of a server, with its default. Each is a flag, a variable and a key of the file.

mod addresses;
mod networks;
mod parse;

pub use addresses::{local_address, parse_listen_address, reachable_addresses};
pub use networks::Networks;

use crate::catalog::Catalog;
use parse::ParseSetting;
use rand::seq::IndexedRandom;
use snake_protocol::rules::{MAX_SEATS, MAX_SIDE};
use snake_protocol::wire::{DEFAULT_PORT, RoomCode, Setup};
use snake_room::Limits;
use std::net::{Ipv4Addr, SocketAddr};
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

macro_rules! settings {
    (
        always { $($(#[doc = $doc:literal])* $name:ident: $type:ty = $default:expr, $env:literal $value:literal;)* }
        optional { $($(#[doc = $optional_doc:literal])* $optional:ident: $optional_type:ty, $optional_env:literal $optional_value:literal;)* }
    ) => {
        /// How a server runs. Start from [`Config::default`] and set what differs.
        ///
        /// `log_level`, `log_format` and `public_url` are for the `snake-server` command alone. A program that
        /// starts a [`Server`](crate::Server) sets up its own `tracing` subscriber.
        #[derive(Clone)]
        #[non_exhaustive]
        pub struct Config {
            $($(#[doc = $doc])* pub $name: $type,)*
            $($(#[doc = $optional_doc])* pub $optional: Option<$optional_type>,)*
            /// The modes and maps on offer, besides those in the data folder.
            pub catalog: Catalog,
            /// Whether it runs inside a player's game. Then quick play leads to the oldest public room, and a stop is final.
            pub embedded: bool,
        }

        impl Default for Config {
            fn default() -> Self {
                Self { $($name: $default,)* $($optional: None,)* catalog: Catalog::default(), embedded: false }
            }
        }

        /// The settings that one source names.
        #[derive(clap::Args, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct Overrides {
            $(
                #[arg(long, global = true, env = $env, value_name = $value, value_parser = <$type as ParseSetting>::parse_setting, help = format!("{} [default: {}]", concat!($($doc),*).trim(), Config::default().$name.to_text()))]
                #[serde(default, deserialize_with = "parse::from_file")]
                $name: Option<$type>,
            )*
            $(
                #[arg(long, global = true, env = $optional_env, value_name = $optional_value, value_parser = <$optional_type as ParseSetting>::parse_setting, hide_env_values = true, help = concat!($($optional_doc),*).trim())]
                #[serde(default, deserialize_with = "parse::from_file")]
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
        /// The mode of quick play, unless the data folder has a rotation.txt
        quick_mode: String = "arena".into(), "SNAKE_QUICK_MODE" "MODE";
        /// Minutes that each entry of rotation.txt lasts
        rotation_minutes: NonZeroU32 = rate(15), "SNAKE_ROTATION_MINUTES" "N";
        /// Bots fill a quick play room up to this many snakes
        quick_snakes: u8 = 5, "SNAKE_QUICK_SNAKES" "N";
        /// Whether private rooms have text chat: on or off
        chat: bool = true, "SNAKE_CHAT" "ON|OFF";
        /// Whether a room's owner may play a map and rules of their own: on or off
        uploads: bool = true, "SNAKE_UPLOADS" "ON|OFF";
        /// The least important events to log: error, warn, info or debug
        log_level: String = "info".into(), "SNAKE_LOG_LEVEL" "LEVEL";
        /// How to write the log: text or json
        log_format: String = "text".into(), "SNAKE_LOG_FORMAT" "FORMAT";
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
        /// No room is opened while every core works for more than this share of the time
        max_load_percent: u8 = 65, "SNAKE_MAX_LOAD_PERCENT" "N";
        /// Rooms that one address has opened
        max_rooms_per_address: usize = 500, "SNAKE_MAX_ROOMS_PER_ADDRESS" "N";
        /// New rooms a minute from one address
        max_new_rooms_per_minute: NonZeroU32 = rate(120), "SNAKE_MAX_NEW_ROOMS_PER_MINUTE" "N";
        /// Wrong room codes, device codes and passwords a minute from one address
        max_wrong_guesses_per_minute: NonZeroU32 = rate(120), "SNAKE_MAX_WRONG_GUESSES_PER_MINUTE" "N";
        /// Requests for scores and replays a minute from one address
        max_queries_per_minute: NonZeroU32 = rate(600), "SNAKE_MAX_QUERIES_PER_MINUTE" "N";
        /// Milliseconds of processor time a second for the joins and requests of one address
        max_work_ms_per_second: u32 = 100, "SNAKE_MAX_WORK_MS_PER_SECOND" "MS";
        /// Cells along either side of a board
        max_board_side: u8 = MAX_SIDE, "SNAKE_MAX_BOARD_SIDE" "N";
        /// Bots in all
        max_bots: usize = 1000, "SNAKE_MAX_BOTS" "N";
        /// Bots in the rooms that one address has opened
        max_bots_per_address: usize = 250, "SNAKE_MAX_BOTS_PER_ADDRESS" "N";
        /// Bots in one room
        max_bots_per_room: u8 = MAX_SEATS - 1, "SNAKE_MAX_BOTS_PER_ROOM" "N";
        /// Watchers in one room
        max_watchers_per_room: usize = 64, "SNAKE_MAX_WATCHERS_PER_ROOM" "N";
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
        /// Where to serve metrics, the status page and administration. Keep it private
        admin_listen: SocketAddr, "SNAKE_ADMIN_LISTEN" "ADDR";
        /// The secret for the status page and the commands that administer a server
        admin_token: String, "SNAKE_ADMIN_TOKEN" "TEXT";
        /// A PostgreSQL database to share with other servers, in place of snake.db: postgres://USER:PASSWORD@HOST/NAME
        database: String, "SNAKE_DATABASE" "URL";
        /// The letters with which the codes of this server's new rooms begin, so that a proxy can route by them
        letters: String, "SNAKE_LETTERS" "LETTERS";
        /// Where to listen for the other servers [default: a free port, on the address that leads to the database]
        peer_listen: SocketAddr, "SNAKE_PEER_LISTEN" "ADDR";
        /// Where the other servers reach that port, if they know it by another address
        peer_address: String, "SNAKE_PEER_ADDRESS" "HOST:PORT";
    }
}

/// What differs between a dedicated server and one that runs inside a player's game.
#[derive(Clone, Copy)]
pub(crate) struct Role {
    /// Whether quick play leads to the oldest public room, which is the hosting player's own.
    pub(crate) quick_play_joins_host: bool,
    /// Whether the server is expected to start again after a stop, so that clients should try to return.
    pub(crate) restarts: bool,
    /// After this long, nobody is coming back to a saved room.
    pub(crate) keeps_rooms_for: Duration,
    /// How many of the latest saved rooms go on after a start.
    pub(crate) most_restored_rooms: usize,
    /// How long a solo game waits for its player.
    solo_hold: Duration,
}

impl Config {
    /// The only place that reads `embedded`.
    pub(crate) fn role(&self) -> Role {
        const HOUR: Duration = Duration::from_secs(3600);
        if self.embedded {
            // A game that was quit can be continued weeks later. Only the last one is offered, though.
            let month = 30 * 24 * HOUR;
            Role {
                quick_play_joins_host: true,
                restarts: false,
                keeps_rooms_for: month,
                most_restored_rooms: 4,
                solo_hold: month,
            }
        } else {
            Role {
                quick_play_joins_host: false,
                restarts: true,
                keeps_rooms_for: HOUR,
                most_restored_rooms: usize::MAX,
                solo_hold: HOUR / 6,
            }
        }
    }

    /// The most bytes of replays to keep.
    pub(crate) fn replay_cap(&self) -> u64 {
        u64::from(self.max_replay_mb) * 1_000_000
    }

    pub(crate) fn max_greeting(&self) -> Duration {
        Duration::from_millis(self.max_greeting_ms)
    }

    pub(crate) fn max_stall(&self) -> Duration {
        Duration::from_millis(self.max_stall_ms)
    }

    /// The settings that rooms apply themselves.
    pub(crate) fn room_limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.catalog = self.catalog.as_ref().clone();
        limits.max_board_side = self.max_board_side;
        limits.max_bots = self.max_bots_per_room;
        limits.max_watchers = self.max_watchers_per_room;
        limits.max_name_length = self.max_name_length;
        limits.solo_hold = self.role().solo_hold;
        limits.chat = self.chat;
        limits.uploads = self.uploads;
        limits.quick_snakes = self.quick_snakes;
        limits
    }

    /// A random code, which begins with one of this server's letters if it has any.
    pub(crate) fn new_room_code(&self) -> RoomCode {
        let code = RoomCode::from_number(rand::random());
        let own = self.letters().choose(&mut rand::rng()).copied();
        own.and_then(|letter| with_first_letter(code, letter)).unwrap_or(code)
    }

    fn letters(&self) -> Vec<char> {
        self.letters
            .iter()
            .flat_map(|text| text.chars())
            .filter(|&c| c != ',' && !c.is_whitespace())
            .collect()
    }

    /// What quick play is when there is no rotation.
    pub(crate) fn quick_setup(&self) -> Setup {
        Setup { mode: self.quick_mode.clone(), ..Setup::default() }
    }

    pub(crate) fn rotation_period(&self) -> Duration {
        Duration::from_secs(60 * u64::from(self.rotation_minutes.get()))
    }

    /// The first setting that no game could be played under, or that is too large to mean anything.
    pub(crate) fn fault(&self) -> Option<String> {
        const MANY: u64 = 1_000_000;
        let is_unusable = |&letter: &char| with_first_letter(RoomCode::from_number(0), letter).is_none();
        if let Some(letter) = self.letters().into_iter().find(is_unusable) {
            return Some(format!(
                "--letters has {letter:?}, but a room's code has only consonants other than Y"
            ));
        }
        let is_host_and_port =
            |text: &str| text.rsplit_once(':').is_some_and(|(_, port)| port.parse::<u16>().is_ok());
        if self.peer_address.as_deref().is_some_and(|text| !is_host_and_port(text.trim())) {
            return Some("--peer-address must be a host and a port, such as 10.0.0.5:7627".into());
        }
        let ranges = [
            ("max-connections", self.max_connections as u64, 1..=MANY),
            ("max-connections-per-address", self.max_connections_per_address as u64, 1..=MANY),
            ("max-message-bytes", self.max_message_bytes as u64, 1024..=65_536),
            ("max-messages-per-second", self.max_messages_per_second.get().into(), 20..=MANY),
            ("max-rooms", self.max_rooms as u64, 1..=MANY),
            ("max-load-percent", self.max_load_percent.into(), 1..=100),
            ("max-rooms-per-address", self.max_rooms_per_address as u64, 1..=MANY),
            ("max-work-ms-per-second", self.max_work_ms_per_second.into(), 1..=MANY),
            ("max-board-side", self.max_board_side.into(), 3..=MAX_SIDE.into()),
            ("max-bots", self.max_bots as u64, 0..=MANY),
            ("max-bots-per-address", self.max_bots_per_address as u64, 0..=MANY),
            ("max-name-length", self.max_name_length as u64, 1..=64),
            ("max-greeting-ms", self.max_greeting_ms, 500..=600_000),
            ("max-stall-ms", self.max_stall_ms, 1000..=600_000),
        ];
        let (flag, value, range) = ranges.into_iter().find(|(_, value, range)| !range.contains(value))?;
        Some(format!("--{flag} is {value}, but must be from {} to {}", range.start(), range.end()))
    }
}

fn with_first_letter(code: RoomCode, letter: char) -> Option<RoomCode> {
    format!("{letter}{}", &code.to_string()[1..]).parse().ok()
}
