//! The `snake-server` command.

mod data;
mod remote;
mod serve;
#[cfg(feature = "postgres")]
mod shared;
mod signals;

use crate::config::{Config, Overrides};
use anyhow::Context;
use clap::{Parser, Subcommand};
use snake_protocol::rules::FileError;
use snake_protocol::wire::RoomCode;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  snake-server                                  serve on port 7625, with scores in ./data
  snake-server --listen 0.0.0.0:9000 --data /srv/snake
  SNAKE_PASSWORD=sesame snake-server            let in only those who know it
  snake-server --config server.toml list        show who is playing
  snake-server backup scores.db                 copy the database while it is in use

Flags win over variables, and variables over the file. Its keys are the flags' names, with _ for -.";

#[derive(Parser)]
#[command(name = "snake-server", about, after_help = EXAMPLES)]
#[command(version = format!("{} (protocol {})", env!("CARGO_PKG_VERSION"), crate::net::connection::PROTOCOLS))]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A TOML file of settings
    #[arg(long, global = true, env = "SNAKE_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Settings")]
    overrides: Overrides,
}

#[derive(Subcommand)]
enum Command {
    /// Exit with 0 if the server on --listen is healthy
    Healthcheck,
    /// Write a consistent copy of the database to a new file
    Backup { file: PathBuf },
    /// Put a backup in the place of the database, which is kept under another name
    Restore { file: PathBuf },
    /// Copy a snake.db, or a backup, into the empty PostgreSQL database that --database names
    #[cfg(feature = "postgres")]
    Import { file: PathBuf },
    /// Check the settings and the data folder's modes, maps, word list and rotation, and say whether names are blocked
    Check { names: Vec<String> },
    /// Show the connections and bans of the server on --admin-listen
    List,
    /// Close a connection, by its number in the list
    Kick {
        #[arg(value_parser = connection_number)]
        connection: u64,
    },
    /// Ban a connection's address, an address or a network
    Ban {
        target: String,
        /// Also remove the leaderboard entries of all who last scored from there
        #[arg(long)]
        entries: bool,
    },
    /// Lift a ban
    Unban { network: String },
    /// Show all rooms, or look into one
    Rooms { code: Option<RoomCode> },
    /// End a room, and save its players' results
    Close { code: RoomCode },
    /// Show a line to everyone who is in a room
    Announce {
        #[arg(required = true)]
        text: Vec<String>,
    },
    /// Show a mode's leaderboards, with each player's number
    Entries { mode: String },
    /// Show a player's entries under another name, or without one under their own again
    Rename {
        #[arg(value_parser = player_number)]
        player: u32,
        name: Option<String>,
    },
    /// Remove a player's entries, in one mode or in all
    Remove {
        #[arg(value_parser = player_number)]
        player: u32,
        mode: Option<String>,
    },
    /// Read the modes, maps, word list, rotation and bans again, as SIGHUP does
    Reload,
    /// Open no new rooms, and stop once no match is under way, or after this many seconds [default: 600]
    Drain { seconds: Option<u32> },
    /// Call a drain off
    Undrain,
}

fn connection_number(text: &str) -> Result<u64, &'static str> {
    text.trim().parse().map_err(|_| "expected a connection's number, which `snake-server list` shows")
}

fn player_number(text: &str) -> Result<u32, &'static str> {
    text.trim().parse().map_err(|_| "expected a player's number, which `snake-server entries MODE` shows")
}

/// Runs `snake-server` with this process's arguments.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(std::io::stderr(), "snake-server: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: Arguments) -> anyhow::Result<()> {
    let mut config = Config::default();
    if let Some(path) = &arguments.config {
        read_file(path).with_context(|| path.display().to_string())?.apply(&mut config);
    }
    arguments.overrides.apply(&mut config);
    config.database.take_if(|url| url.trim().is_empty());
    let Some(command) = arguments.command else { return serve::run(config) };
    let report = carry_out(command, &config)?;
    match writeln!(std::io::stdout(), "{}", report.trim_end()) {
        // A reader such as `head` may leave early.
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Runs a subcommand, and returns what to print.
fn carry_out(command: Command, config: &Config) -> anyhow::Result<String> {
    let order = |path: &str, argument: &str| remote::order(config, path, argument);
    match command {
        Command::Healthcheck => remote::healthcheck(config),
        #[cfg(feature = "postgres")]
        Command::Import { file } => shared::import(config, &file),
        #[cfg(feature = "postgres")]
        Command::Backup { file } if config.database.is_some() => shared::backup(config, &file),
        Command::Backup { file } => data::backup(config, &file),
        Command::Restore { file } => data::restore(config, &file),
        Command::Check { names } => data::check(config, &names),
        Command::List => remote::list(config),
        Command::Kick { connection } => order("kick", &connection.to_string()),
        Command::Ban { target, entries } => order(&format!("ban?entries={entries}"), &target),
        Command::Unban { network } => order("unban", &network),
        Command::Rooms { code: None } => remote::rooms(config),
        Command::Rooms { code: Some(code) } => remote::room(config, code),
        Command::Close { code } => order("close", &code.to_string()),
        Command::Announce { text } => order("announce", &text.join(" ")),
        Command::Entries { mode } => remote::entries(config, &mode),
        Command::Rename { player, name } => {
            order(&format!("players/{player}/rename"), &name.unwrap_or_default())
        }
        Command::Remove { player, mode } => {
            order(&format!("players/{player}/remove"), &mode.unwrap_or_default())
        }
        Command::Reload => order("reload", ""),
        Command::Drain { seconds } => {
            order("drain", &seconds.map(|seconds| seconds.to_string()).unwrap_or_default())
        }
        Command::Undrain => order("undrain", ""),
    }
}

fn read_file(path: &Path) -> anyhow::Result<Overrides> {
    let text = std::fs::read_to_string(path)?;
    // The library's own message quotes the line, which may hold a password.
    Ok(toml::from_str(&text).map_err(|error| {
        let mut fault = FileError::at(&text, error.span().map_or(0, |span| span.start), error.message());
        let key = text.lines().nth(fault.line - 1).and_then(|line| line.split('=').next()).map(str::trim);
        if let Some(key @ ("password" | "admin_token" | "database")) = key {
            fault.cause = format!("{key} must be given once, as text in quotes");
        }
        fault
    })?)
}
