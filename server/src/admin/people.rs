//! Listing, kicking and banning those who are connected.

use super::{AdminError, Done, counted, rooms};
use crate::config::Networks;
use crate::net::gate::banned;
use crate::net::network::network_of;
use crate::register::command::Command;
use crate::register::info::ConnectionInfo;
use crate::state::ServerState;
use ipnet::IpNet;
use snake_protocol::wire::{Goodbye, Reason, RoomCode};
use snake_room::LinkId;

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Overview {
    pub(crate) connections: Vec<ConnectionInfo>,
    pub(crate) bans: Vec<IpNet>,
}

pub(crate) async fn list(state: &ServerState) -> Overview {
    let connections = rooms::all(state).await.into_iter().flat_map(|room| room.connections).collect();
    Overview { connections, bans: state.gate.bans() }
}

pub(crate) async fn kick(id: &str, state: &ServerState) -> Done {
    let target = connection(id, state).await?;
    let why = Goodbye::new(Reason::Kicked, "the host removed you");
    command(target.room, Command::Expel(target.id, Box::new(why)), state);
    Ok(format!("kicked connection {}", target.id.0))
}

/// Bans a connection's address, an address or a network, and with `take_entries` removes its leaderboard entries.
pub(crate) async fn ban(target: &str, take_entries: bool, state: &ServerState) -> Done {
    let network = match target.trim().parse::<u64>() {
        Ok(_) => network_of(connection(target, state).await?.address),
        Err(_) => parse_network(target)?,
    };
    state.gate.set_ban(network, true);
    enforce_bans(state).await;
    let done = remember(network, true, state).await?;
    if !take_entries {
        return Ok(done);
    }
    // Once the rooms have answered, the last results of those who were expelled are queued ahead of the removal.
    rooms::all(state).await;
    let removed = state.store.remove_entries_from(network).await?;
    Ok(format!("{done}, and removed {}", counted(removed, "entry", "entries")))
}

pub(crate) async fn unban(target: &str, state: &ServerState) -> Done {
    let network = parse_network(target)?;
    if !state.gate.bans().contains(&network) {
        return Err(AdminError::NotFound(format!("{network} is not among the bans")));
    }
    state.gate.set_ban(network, false);
    remember(network, false, state).await
}

/// Expels everyone who is banned, and frees the rooms that they opened unless somebody else is there.
pub(super) async fn enforce_bans(state: &ServerState) {
    for connection in list(state).await.connections {
        if state.gate.is_banned(connection.address) {
            command(connection.room, Command::Expel(connection.id, Box::new(banned())), state);
        }
    }
    for network in state.gate.bans() {
        state.register.evict_opened_by(network);
    }
}

async fn remember(network: IpNet, banned: bool, state: &ServerState) -> Done {
    let done = format!("{} {network}", if banned { "banned" } else { "unbanned" });
    match state.store.set_ban(network, banned).await {
        Ok(()) => Ok(done),
        Err(_) => Err(AdminError::NotSaved(done)),
    }
}

fn parse_network(text: &str) -> Result<IpNet, AdminError> {
    match text.parse::<Networks>().map_err(AdminError::Invalid)?.0[..] {
        [network] => Ok(network),
        _ => Err(AdminError::Invalid("give one address or network".into())),
    }
}

async fn connection(id: &str, state: &ServerState) -> Result<ConnectionInfo, AdminError> {
    let wanted = id.trim().parse().ok().map(LinkId);
    let found = list(state).await.connections.into_iter().find(|info| Some(info.id) == wanted);
    found.ok_or_else(|| AdminError::NotFound(format!("there is no connection {id:?}")))
}

fn command(room: RoomCode, command: Command, state: &ServerState) {
    if let Some(room) = state.register.find(room) {
        let _ = room.send(command);
    }
}
