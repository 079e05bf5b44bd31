//! The figures that `/metrics` reports.

use crate::log::DROPPED_LINES;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};
use snake_protocol::wire::Reason;
use std::sync::atomic::AtomicU64;

/// More bounds for the histograms, in seconds, where a busy server's lateness lies.
const NEAR_THE_BEAT: [f64; 7] = [0.003, 0.01, 0.012, 0.015, 0.02, 0.035, 0.05];

pub(crate) struct Metrics {
    registry: Registry,
    pub(crate) players: Gauge,
    pub(crate) bots: Gauge,
    pub(crate) connections: Gauge,
    pub(crate) rooms: Gauge,
    pub(crate) tasks: Gauge,
    pub(crate) load: Gauge<f64, AtomicU64>,
    pub(crate) tick_seconds: Histogram,
    pub(crate) tick_lateness_seconds: Histogram,
    pub(crate) skipped_ticks: Counter,
    pub(crate) turns: Counter,
    pub(crate) late_turns: Counter,
    pub(crate) resyncs: Counter,
    pub(crate) unsaved_results: Counter,
    pub(crate) saving: Gauge,
    pub(crate) passed_on: Counter,
    closes: Family<[(&'static str, &'static str); 1], Counter>,
}

fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

impl Default for Metrics {
    fn default() -> Self {
        let mut registry = Registry::with_prefix("snake");
        let r = &mut registry;
        r.register("dropped_log_lines", "Lines that the log could not take", DROPPED_LINES.clone());
        let mut buckets: Vec<f64> = exponential_buckets(0.000_1, 4.0, 8).chain(NEAR_THE_BEAT).collect();
        buckets.sort_by(f64::total_cmp);
        let seconds = || Histogram::new(buckets.iter().copied());
        Self {
            players: add(r, "players", "Seats held by people and programs", Gauge::default()),
            bots: add(r, "bots", "Seats held by the server's bots", Gauge::default()),
            connections: add(r, "connections", "Open connections", Gauge::default()),
            rooms: add(r, "rooms", "Rooms", Gauge::default()),
            tasks: add(r, "tasks", "Tasks that serve rooms and connections", Gauge::default()),
            load: add(r, "load", "The share of the time that the threads for rooms work", Gauge::default()),
            tick_seconds: add(r, "tick_seconds", "Time to play and send one tick", seconds()),
            tick_lateness_seconds: add(
                r,
                "tick_lateness_seconds",
                "Time that a tick waits past its deadline, to be played and to be sent",
                seconds(),
            ),
            skipped_ticks: add(
                r,
                "skipped_ticks",
                "Times that a room fell a whole step behind",
                Counter::default(),
            ),
            turns: add(r, "turns", "Turns carried out", Counter::default()),
            late_turns: add(r, "late_turns", "Turns carried out after their tick", Counter::default()),
            resyncs: add(r, "resyncs", "Boards sent again at a client's request", Counter::default()),
            unsaved_results: add(r, "unsaved_results", "Results that could not be saved", Counter::default()),
            saving: add(r, "saving", "1 while results can be saved, or else 0", Gauge::default()),
            passed_on: add(
                r,
                "passed_on",
                "Connections passed through to another server",
                Counter::default(),
            ),
            closes: add(r, "closes", "Connections closed, by reason", Family::default()),
            registry,
        }
    }
}

impl Metrics {
    /// Counts a close. Without a reason, the peer went away by itself.
    pub(crate) fn closed(&self, reason: Option<Reason>) {
        self.closes.get_or_create(&[("reason", reason.map_or("dropped", Reason::name))]).inc();
    }

    pub(crate) fn render(&self) -> String {
        let mut text = String::new();
        // Writing to a string cannot fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}
