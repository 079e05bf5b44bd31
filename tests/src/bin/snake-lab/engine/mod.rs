//! The commands that need only the rules engine and a room.

mod duels;
mod party;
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
    /// Measures how a party plays: the wait of the dead, how bots' rounds end, circling, and turns with boost
    Party(party::Options),
}

pub(crate) fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Play(options) => play::run(&options),
        Command::Turns => turns::run(),
        Command::Duels(options) => duels::run(&options),
        Command::Party(options) => party::run(&options),
    }
}
