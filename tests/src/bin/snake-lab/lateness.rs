//! How late a server's ticks are, by the histogram in its metrics.

use anyhow::Context;

/// For each bound in seconds, how many ticks have started at most so late.
#[derive(Default)]
pub(crate) struct Lateness(Vec<(f64, f64)>);

impl Lateness {
    pub(crate) fn read(metrics: &str) -> anyhow::Result<Self> {
        let mut buckets = Vec::new();
        for line in metrics.lines() {
            if let Some(bucket) = line.strip_prefix("snake_tick_lateness_seconds_bucket{le=\"") {
                let (bound, count) = bucket.split_once("\"} ").context("unexpected metrics")?;
                buckets.push((bound.parse()?, count.parse()?));
            }
        }
        Ok(Self(buckets))
    }

    /// The least bound that 99% of the ticks since an earlier reading have kept, in milliseconds.
    pub(crate) fn p99_ms_since(&self, earlier: &Self) -> Option<f64> {
        let counts = || self.0.iter().zip(&earlier.0).map(|(now, before)| (now.0, now.1 - before.1));
        let (_, all) = counts().next_back()?;
        counts().find(|&(_, count)| count >= 0.99 * all).map(|(bound, _)| bound * 1e3)
    }
}
