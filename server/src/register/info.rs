//! Rooms and connections, as the host sees them. The admin port sends these as JSON.

use crate::net::connection::Connection;
use crate::store::ServerId;
use serde::{Deserialize, Serialize};
use snake_protocol::wire::{Phase, Player, RoomCode, Setup};
use snake_room::{LinkId, Room};
use std::net::IpAddr;

#[derive(Serialize, Deserialize)]
pub(crate) struct ConnectionInfo {
    pub(crate) id: LinkId,
    pub(crate) room: RoomCode,
    pub(crate) address: IpAddr,
    pub(crate) names: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerInfo {
    #[serde(flatten)]
    pub(crate) player: Player,
    pub(crate) score: u32,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RoomInfo {
    pub(crate) code: RoomCode,
    pub(crate) setup: Setup,
    pub(crate) phase: Phase,
    pub(crate) players: Vec<PlayerInfo>,
    pub(crate) connections: Vec<ConnectionInfo>,
    /// Which of several servers runs it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) server: Option<ServerId>,
}

impl RoomInfo {
    pub(crate) fn of<'a>(room: &Room, connections: impl Iterator<Item = &'a Connection>) -> Self {
        let code = room.code();
        let roster = room.roster();
        let with_score = |player: Player| PlayerInfo { score: room.board().tally(player.seat).score, player };
        let describe = |Connection { peer, .. }: &Connection| ConnectionInfo {
            id: peer.id,
            room: code,
            address: peer.address,
            names: room.names_on(peer.id),
        };
        Self {
            code,
            setup: roster.setup,
            phase: room.phase(),
            players: roster.players.into_iter().map(with_score).collect(),
            connections: connections.map(describe).collect(),
            server: None,
        }
    }

    /// Whether stopping the server now would interrupt somebody's game.
    pub(crate) fn has_match_under_way(&self) -> bool {
        let is_played = !self.setup.autopilot && self.connections.iter().any(|info| !info.names.is_empty());
        is_played && (self.phase.is_running() || self.phase == Phase::RoundOver)
    }
}
