//! The commands that need only the rules engine.

mod duels;
mod play;
mod table;
mod turns;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Has the autopilot play one solo game on a virtual clock
    Play(play::Options),
    /// Reads Battlesnake turns as JSON lines, and prints what our step makes of each
    Turns,
    /// Plays seeded duels between the bots
    Duels(duels::Options),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(options) => play::run(&options),
        Command::Turns => turns::run(),
        Command::Duels(options) => duels::run(&options),
    }
}
