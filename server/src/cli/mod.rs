//! The `snake-server` command.

mod remote;
mod serve;

use crate::config::{Config, Overrides};
use anyhow::{Context, ensure};
use clap::{Parser, Subcommand};
use snake_protocol::rules::FileError;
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
    /// Show the connections and bans of the server on --admin-listen
    List,
    /// Close a connection, by its number in the list
    Kick { connection: u64 },
    /// Ban a connection's address, an address or a network
    Ban { target: String },
    /// Lift a ban
    Unban { network: String },
}

/// Runs `snake-server` with this process's arguments.
pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("snake-server: {error:#}");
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
    match arguments.command {
        None => serve::run(config),
        Some(Command::Healthcheck) => remote::healthcheck(&config),
        Some(Command::Backup { file }) => {
            ensure!(!file.exists(), "{} already exists", file.display());
            crate::store::backup(&config.data, &file)
                .with_context(|| format!("cannot back up the database in {}", config.data.display()))?;
            println!(
                "copied the database in {} to {}",
                std::path::absolute(&config.data)?.display(),
                file.display()
            );
            Ok(())
        }
        Some(Command::List) => remote::list(&config),
        Some(Command::Kick { connection }) => remote::order(&config, "kick", &connection.to_string()),
        Some(Command::Ban { target }) => remote::order(&config, "ban", &target),
        Some(Command::Unban { network }) => remote::order(&config, "unban", &network),
    }
}

fn read_file(path: &Path) -> anyhow::Result<Overrides> {
    let text = std::fs::read_to_string(path)?;
    // The library's own message quotes the line, which may hold a password.
    Ok(toml::from_str(&text).map_err(|error| {
        let mut fault = FileError::at(&text, error.span().map_or(0, |span| span.start), error.message());
        let key = text.lines().nth(fault.line - 1).and_then(|line| line.split('=').next()).map(str::trim);
        if let Some(key @ ("password" | "admin_token")) = key {
            fault.cause = format!("{key} must be given once, as text in quotes");
        }
        fault
    })?)
}
