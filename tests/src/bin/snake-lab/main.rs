//! `snake-lab`: measures the real engine, session and server, and prints the results as JSON lines.

mod cluster;
mod crowd;
mod engine;
mod lateness;
mod load;
mod netsim;
mod restarts;
mod returning;
mod soak;
mod transcript;
mod twins;
mod usage;

use clap::Parser;
use std::process::ExitCode;
use std::time::Duration;

#[derive(Parser)]
#[command(about = "Measures the real Snake engine, session and server")]
enum Command {
    #[command(flatten)]
    Engine(engine::Command),
    /// Play an arena over a simulated link, and count the turns that land where they were pressed
    Netsim(netsim::Args),
    /// Measure what a server process costs with many players (Linux)
    Load(load::Args),
    /// Run a server process through joins, drops and bad clients, and check that nothing is left over (Linux)
    Soak(soak::Args),
    /// Stop and crash a server process under playing clients, and check that nothing is lost (Unix)
    Restarts(restarts::Args),
    /// Stop, kill and freeze servers that share PostgreSQL under playing clients, and check that nothing is lost (Linux)
    Cluster(cluster::Args),
    /// Stop and restore rooms on virtual time, and compare each with a twin that was never stopped
    Twins(twins::Args),
    /// Print all that rooms say in seeded runs, to compare two versions of the code
    Transcript(transcript::Args),
    /// Delay a server on this machine, to feel a ping in the real window; Enter cuts the connections
    Proxy {
        /// The server's port
        #[arg(long, default_value_t = snake_protocol::wire::DEFAULT_PORT)]
        port: u16,
        #[arg(long, default_value_t = 150)]
        round_trip_ms: u64,
    },
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("snake-lab: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Engine(command) => engine::run(command),
        Command::Netsim(args) => netsim::run(args),
        Command::Load(args) => load::run(args),
        Command::Soak(args) => soak::run(args),
        Command::Restarts(args) => restarts::run(args),
        Command::Cluster(args) => cluster::run(args),
        Command::Twins(args) => twins::run(args),
        Command::Transcript(args) => transcript::run(args),
        Command::Proxy { port, round_trip_ms } => {
            let proxy = snake_tests::DelayingProxy::start(port, Duration::from_millis(round_trip_ms))?;
            println!("snake --connect {}", proxy.address);
            for line in std::io::stdin().lines() {
                line?;
                proxy.cut();
            }
            Ok(())
        }
    }
}
