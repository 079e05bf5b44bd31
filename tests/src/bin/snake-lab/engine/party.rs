//! `snake-lab party`: the figures by which the modes for a party are tuned.

use serde_json::{Value, json};
use snake_protocol::wire::Setup;
use snake_tests::pace;
use snake_tests::sim::{Network, Scenario};
use std::io::{Write, stdout};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The least number of rounds for each figure
    #[arg(long, default_value_t = 200)]
    rounds: usize,
    /// The least number of turns for each link
    #[arg(long, default_value_t = 10_000)]
    turns: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(super) fn run(options: &Options) -> anyhow::Result<()> {
    let Options { rounds, turns, seed } = *options;
    let print = |line: Value| writeln!(stdout(), "{line}");
    for (mode, people) in [("survival", 4), ("trail", 4), ("cup", 2), ("cup", 4), ("cup", 8), ("cup", 16)] {
        print(json!({ "mode": mode, "people": people, "waits": pace::waits(mode, people, rounds, seed)? }))?;
    }
    for (mode, bots) in
        [("survival", 2), ("survival", 4), ("survival", 8), ("cup", 2), ("cup", 4), ("cup", 8)]
    {
        let share = pace::decided_before_walls(mode, bots, rounds, seed)?;
        print(json!({ "mode": mode, "hard_bots": bots, "decided_before_walls": share }))?;
    }
    for bots in [1, 3] {
        for (side, in_centre) in [(2, false), (3, false), (8, false), (2, true), (3, true), (8, true)] {
            let share = pace::wins_against_easy(pace::circler(side, in_centre), bots, rounds, seed)?;
            print(
                json!({ "easy_bots": bots, "circle_side": side, "in_centre": in_centre, "circler_wins": share }),
            )?;
        }
        let share = pace::wins_against_easy(pace::beginner(seed), bots, rounds, seed)?;
        print(json!({ "easy_bots": bots, "beginner_wins": share }))?;
    }
    for network in [Network::Lan, Network::Home, Network::Far, Network::Bad] {
        let setup = Setup { mode: "hunt".into(), ..Setup::default() };
        let report = Scenario { turns, setup, ..Scenario::arena(network, seed) }.run()?;
        print(json!({ "mode": "hunt", "link": format!("{network:?}").to_lowercase(), "turns": report }))?;
    }
    Ok(())
}
