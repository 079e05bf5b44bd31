//! `snake-lab duels`: how the bots' strengths compare, and whether a seat or a start has an edge.

use super::table::{Choice, Table};
use serde::Serialize;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::Skill;
use snake_server::bots::Style;
use std::io::{Write, stdout};

const PAIRS: [[Skill; 2]; 3] =
    [[Skill::Hard, Skill::Normal], [Skill::Normal, Skill::Easy], [Skill::Normal, Skill::Normal]];

#[derive(clap::Args)]
pub(crate) struct Options {
    #[command(flatten)]
    choice: Choice,
    /// Rounds for each pair of bots
    #[arg(long, default_value_t = 200)]
    rounds: u32,
    /// The seed of the first round
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

#[derive(Default, Serialize)]
struct Report {
    bots: [&'static str; 2],
    wins: [u32; 2],
    draws: u32,
    /// The first bot's share of the decided rounds.
    share: f64,
    wins_by_seat: [u32; 2],
    /// For the start further left, and the other.
    wins_by_start: [u32; 2],
}

pub(super) fn run(options: &Options) -> anyhow::Result<()> {
    let mode = options.choice.resolve()?;
    for pair in PAIRS {
        let mut report = Report { bots: pair.map(Skill::name), ..Report::default() };
        for round in 0..options.rounds {
            // The bots change seats every round.
            let bot_in = |seat: usize| (seat + round as usize) % 2;
            let styles = [0, 1].map(|seat| Style::Skill(pair[bot_in(seat)]));
            let mut table = Table::deal(&mode, &styles, options.seed.wrapping_add(round.into()))?;
            let starts: Vec<_> = table.game.board().snakes().map(|(_, snake)| snake.head()).collect();
            match table.finish(|_| {})?.first().copied().map(SeatId::index) {
                Some(seat) => {
                    report.wins[bot_in(seat)] += 1;
                    report.wins_by_seat[seat] += 1;
                    report.wins_by_start[usize::from(starts[seat] > starts[1 - seat])] += 1;
                }
                None => report.draws += 1,
            }
        }
        report.share = f64::from(report.wins[0]) / f64::from((options.rounds - report.draws).max(1));
        writeln!(stdout(), "{}", serde_json::to_string(&report)?)?;
    }
    Ok(())
}
