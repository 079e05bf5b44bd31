//! The figures that tell a host at a glance whether all is well.

use super::scores::ranked_modes;
use crate::log::DROPPED_LINES;
use crate::offer::title;
use crate::state::ServerState;
use ipnet::IpNet;
use snake_protocol::time::Moment;
use std::time::Instant;

/// The counts of events are since the start.
#[derive(serde::Serialize)]
pub(crate) struct Status {
    version: &'static str,
    uptime_seconds: u64,
    load: Load,
    faults: Faults,
    turns: u64,
    late_turns: u64,
    quick_play: String,
    /// While the server drains, the most seconds until it stops.
    drain_seconds: Option<u64>,
    bans: Vec<IpNet>,
    ranked_modes: Vec<&'static str>,
}

#[derive(serde::Serialize)]
struct Load {
    players: i64,
    rooms: Usage,
    connections: Usage,
    bots: Usage,
}

#[derive(serde::Serialize)]
struct Usage {
    used: usize,
    limit: usize,
}

#[derive(serde::Serialize)]
struct Faults {
    /// Why nothing can be saved, if that is so.
    saving: Option<String>,
    stuck_rooms: usize,
    skipped_ticks: u64,
    unsaved_results: u64,
    dropped_log_lines: u64,
}

impl Status {
    pub(crate) fn of(state: &ServerState) -> Self {
        let ServerState { config, metrics, register, .. } = state;
        let now = Instant::now();
        Self {
            version: env!("CARGO_PKG_VERSION"),
            uptime_seconds: register.moment_of(now).since(Moment::START).as_secs(),
            load: Load {
                players: metrics.players.get(),
                rooms: Usage { used: register.room_count(), limit: config.max_rooms },
                connections: Usage { used: state.gate.connections(), limit: config.max_connections },
                bots: Usage { used: state.bots.in_use(), limit: config.max_bots },
            },
            faults: Faults {
                saving: state.store.fault(),
                stuck_rooms: register.stuck_rooms(),
                skipped_ticks: metrics.skipped_ticks.get(),
                unsaved_results: metrics.unsaved_results.get(),
                dropped_log_lines: DROPPED_LINES.get(),
            },
            turns: metrics.turns.get(),
            late_turns: metrics.late_turns.get(),
            quick_play: title(&state.offer.quick_play()),
            drain_seconds: register
                .drain
                .deadline()
                .map(|deadline| deadline.saturating_duration_since(now).as_secs()),
            bans: state.gate.bans(),
            ranked_modes: ranked_modes(),
        }
    }
}
