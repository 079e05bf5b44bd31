//! The figures that tell a host at a glance whether all is well.

use super::others::Others;
use super::scores::ranked_modes;
use crate::cluster::peers::{Reply, route};
use crate::log::DROPPED_LINES;
use crate::offer::title;
use crate::state::ServerState;
use crate::store::ServerId;
use ipnet::IpNet;
use serde::{Deserialize, Serialize};
use snake_protocol::time::Moment;
use std::time::Instant;

/// The counts of events are since the start.
#[derive(Serialize, Deserialize)]
pub(crate) struct Status {
    version: String,
    uptime_seconds: u64,
    load: Load,
    faults: Faults,
    turns: u64,
    late_turns: u64,
    quick_play: String,
    /// While the server drains, the most seconds until it stops.
    drain_seconds: Option<u64>,
    bans: Vec<IpNet>,
    ranked_modes: Vec<String>,
    /// Where there are several, each server. The load, the faults and the turns above are then those of them all.
    servers: Vec<ServerLine>,
}

#[derive(Serialize, Deserialize)]
struct Load {
    players: i64,
    rooms: Usage,
    connections: Usage,
    bots: Usage,
}

#[derive(Serialize, Deserialize)]
struct Usage {
    used: usize,
    limit: usize,
}

#[derive(Serialize, Deserialize)]
struct Faults {
    /// Why nothing can be saved, if that is so.
    saving: Option<String>,
    stuck_rooms: usize,
    skipped_ticks: u64,
    unsaved_results: u64,
    dropped_log_lines: u64,
}

#[derive(Serialize, Deserialize)]
struct ServerLine {
    id: ServerId,
    address: String,
    /// Whether it is the one that was asked.
    is_this: bool,
    /// There is none if it does not answer.
    summary: Option<Summary>,
}

#[derive(Serialize, Deserialize)]
struct Summary {
    version: String,
    uptime_seconds: u64,
    players: i64,
    rooms: usize,
    drain_seconds: Option<u64>,
}

/// The figures of all servers together.
pub(crate) async fn everywhere(state: &ServerState) -> Status {
    let mut status = Status::of(state);
    let Some(cluster) = &state.cluster else { return status };
    let address = cluster.membership.contact().address.clone();
    status.servers.push(ServerLine {
        id: cluster.id(),
        address,
        is_this: true,
        summary: Some(status.summary()),
    });
    for Reply { from, answer } in Others::<Status>::ask(route::STATUS, &(), state).await.replies {
        if let Some(other) = &answer {
            status.add(other);
        }
        let summary = answer.as_ref().map(Status::summary);
        status.servers.push(ServerLine {
            id: from.id,
            address: from.contact.address,
            is_this: false,
            summary,
        });
    }
    status.servers.sort_by_key(|server| server.id);
    status
}

impl Status {
    /// The figures of this server alone.
    pub(crate) fn of(state: &ServerState) -> Self {
        let ServerState { config, metrics, register, .. } = state;
        let now = Instant::now();
        Self {
            version: env!("CARGO_PKG_VERSION").into(),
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
            ranked_modes: ranked_modes().into_iter().map(String::from).collect(),
            servers: Vec::new(),
        }
    }

    /// Counts another server's figures in.
    fn add(&mut self, other: &Self) {
        let Self { load, faults, .. } = self;
        load.players += other.load.players;
        load.rooms.add(&other.load.rooms);
        load.connections.add(&other.load.connections);
        load.bots.add(&other.load.bots);
        faults.saving = faults.saving.take().or_else(|| other.faults.saving.clone());
        faults.stuck_rooms += other.faults.stuck_rooms;
        faults.skipped_ticks += other.faults.skipped_ticks;
        faults.unsaved_results += other.faults.unsaved_results;
        faults.dropped_log_lines += other.faults.dropped_log_lines;
        self.turns += other.turns;
        self.late_turns += other.late_turns;
    }

    fn summary(&self) -> Summary {
        Summary {
            version: self.version.clone(),
            uptime_seconds: self.uptime_seconds,
            players: self.load.players,
            rooms: self.load.rooms.used,
            drain_seconds: self.drain_seconds,
        }
    }
}

impl Usage {
    fn add(&mut self, other: &Self) {
        self.used += other.used;
        self.limit += other.limit;
    }
}
