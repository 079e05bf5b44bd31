//! `snake-lab netsim`.

use snake_tests::sim::{Network, Scenario, Stalls};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long = "link", value_name = "LINK")]
    network: Network,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw only what the server has confirmed, as a baseline
    #[arg(long)]
    no_prediction: bool,
    /// Never open a spare connection
    #[arg(long)]
    no_spare: bool,
    /// Which of a player's connections a stall holds up
    #[arg(long, value_enum, default_value_t)]
    stalls: Stalls,
    /// Have the server work on the beat that it keeps when it has many rooms
    #[arg(long)]
    busy: bool,
    /// The least number of turns to count
    #[arg(long, default_value_t = 10_000)]
    turns: usize,
    /// The built-in mode to play. Where it has boost, the players use it
    #[arg(long, default_value = "arena")]
    mode: String,
    /// A rules file to play instead
    #[arg(long)]
    rules: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut scenario = Scenario {
        turns: args.turns,
        prediction: !args.no_prediction,
        spare: !args.no_spare,
        stalls: args.stalls,
        busy: args.busy,
        ..Scenario::arena(args.network, args.seed)
    };
    scenario.setup.mode = args.mode;
    if let Some(path) = &args.rules {
        scenario.setup.mode = scenario.config.catalog.add_rules_file(path)?;
    }
    println!("{}", serde_json::to_string(&scenario.run()?)?);
    Ok(())
}
