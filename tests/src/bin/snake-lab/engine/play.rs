//! `snake-lab play`: one solo game by the autopilot.

use super::table::{Choice, Table};
use serde::Serialize;
use serde_json::{Value, json};
use snake_protocol::rules::SeatId;
use snake_server::bots::Style;
use std::io::{Write, stdout};

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    choice: Choice,
    /// Decides where the food falls
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Serialize)]
struct Report {
    outcome: &'static str,
    score: u32,
    foods: u32,
    length: u32,
    steps: u32,
    step_ms: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par: Option<u16>,
}

pub(super) fn run(options: &Options) -> anyhow::Result<()> {
    let mode = options.choice.resolve()?;
    let mut table = Table::deal(&mode, &[Style::Autopilot], options.seed)?;
    let mut paces = Vec::new();
    let winners = table.finish(|game| {
        let step_us = game.board().step_us();
        if step_us > 0 && !paces.contains(&step_us) {
            paces.push(step_us);
        }
    })?;

    let life = table.game.life(SeatId(0));
    let in_ms = |us: u32| if us.is_multiple_of(1000) { json!(us / 1000) } else { json!(f64::from(us) / 1e3) };
    let report = Report {
        outcome: if winners.is_empty() { "lost" } else { "won" },
        score: life.score,
        foods: life.foods,
        length: life.length,
        steps: life.steps,
        step_ms: paces.into_iter().map(in_ms).collect(),
        par: table.game.par(),
    };
    writeln!(stdout(), "{}", serde_json::to_string(&report)?)?;
    Ok(())
}
