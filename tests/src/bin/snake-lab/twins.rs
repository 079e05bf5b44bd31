//! Stops and restores rooms at random moments, and compares each with a twin that was never stopped.

use serde_json::json;
use snake_tests::twins::{Stops, compare};
use std::sync::Arc;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many stops to make, at least
    #[arg(long, default_value_t = 100_000)]
    stops: usize,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let limits = Arc::default();
    let mut stops = Stops::new();
    let mut seed = 0;
    while stops.values().sum::<usize>() < args.stops {
        compare(seed, &limits, &mut stops)?;
        seed += 1;
    }
    println!(
        "{}",
        json!({ "seeds": seed, "stops": stops.values().sum::<usize>(), "by_format_and_phase": stops })
    );
    Ok(())
}
