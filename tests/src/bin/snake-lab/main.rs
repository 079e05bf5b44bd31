//! `snake-lab`: measures the real engine, session and server, and prints the results as JSON lines.

mod engine;

use clap::Parser;

#[derive(Parser)]
#[command(about = "Measures the real Snake engine, session and server")]
enum Command {
    #[command(flatten)]
    Engine(engine::Command),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Engine(command) => engine::run(command),
    }
}
