//! Listing, kicking and banning those who are connected.

use super::others::Others;
use super::{AdminError, Done, Gathered, counted, rooms};
use crate::cluster::peers::route;
use crate::config::Networks;
use crate::net::gate::banned;
use crate::net::network::network_of;
use crate::register::command::Command;
use crate::register::info::ConnectionInfo;
use crate::state::ServerState;
use crate::store::Unavailable;
use ipnet::IpNet;
use snake_protocol::wire::{Goodbye, Reason};
use snake_room::LinkId;
use std::net::IpAddr;

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Overview {
    pub(crate) connections: Vec<ConnectionInfo>,
    pub(crate) bans: Vec<IpNet>,
}

pub(crate) async fn list(state: &ServerState) -> Gathered<Overview> {
    let Gathered { found, missing } = rooms::all(state).await;
    let connections = found.into_iter().flat_map(|room| room.connections).collect();
    Gathered { found: Overview { connections, bans: state.gate.bans() }, missing }
}

/// A change to the bans, as one server tells it to the others.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
pub(crate) struct BanChange {
    network: IpNet,
    banned: bool,
}

pub(crate) async fn kick(id: &str, state: &ServerState) -> Done {
    let target = connection(id, state).await?;
    if !kick_here(&target, state) {
        Others::ask(route::KICK, &target, state).await.found(format!("there is no connection {id:?}"))?;
    }
    Ok(format!("kicked connection {}", target.id.0))
}

/// Returns whether this server has the connection's room.
pub(crate) fn kick_here(target: &ConnectionInfo, state: &ServerState) -> bool {
    expel(target, Goodbye::new(Reason::Kicked, "the host removed you"), state)
}

/// Bans a connection's address, an address or a network, and with `take_entries` removes its leaderboard entries.
pub(crate) async fn ban(target: &str, take_entries: bool, state: &ServerState) -> Done {
    let network = match target.trim().parse::<u64>() {
        Ok(_) => network_of(connection(target, state).await?.address),
        Err(_) => parse_network(target)?,
    };
    let done = change_everywhere(BanChange { network, banned: true }, state).await?;
    if !take_entries {
        return Ok(done);
    }
    let removed = state.store.remove_entries_from(network).await?;
    Ok(format!("{done}, and removed {}", counted(removed, "entry", "entries")))
}

pub(crate) async fn unban(target: &str, state: &ServerState) -> Done {
    let network = parse_network(target)?;
    if !state.gate.bans().contains(&network) {
        return Err(AdminError::NotFound(format!("{network} is not among the bans")));
    }
    change_everywhere(BanChange { network, banned: false }, state).await
}

/// A server that does not answer learns of the change from the database, with its next heartbeat.
async fn change_everywhere(change: BanChange, state: &ServerState) -> Done {
    let BanChange { network, banned } = change;
    let (saved, (), _others) = tokio::join!(
        state.store.set_ban(network, banned),
        change_here(change, state),
        Others::<()>::ask(route::BAN, &change, state),
    );
    let done = format!("{} {network}", if banned { "banned" } else { "unbanned" });
    if saved.is_ok() {
        return Ok(done);
    }
    state.unsaved_bans.insert(network, banned);
    if state.cluster.is_none() {
        return Err(AdminError::NotSaved(done));
    }
    Ok(format!("{done}, which will be saved once the database is back"))
}

/// Makes a change to the bans hold on this server. When it returns, the last results of those who were expelled
/// are saved, so that none arrives after their entries are removed.
pub(crate) async fn change_here(change: BanChange, state: &ServerState) {
    state.gate.set_ban(change.network, change.banned);
    // Each server remembers to save it, since the one that was asked may be gone before the database is back.
    if state.cluster.is_some() && state.store.fault().is_some() {
        state.unsaved_bans.insert(change.network, change.banned);
    } else {
        state.unsaved_bans.remove(change.network);
    }
    enforce_bans(state).await;
    // A room answers only once it has obeyed the commands before.
    rooms::here(state).await;
    let _ = state.store.flush().await;
}

/// Takes the bans from the database, and returns how many there are.
pub(crate) async fn load_bans(state: &ServerState) -> Result<usize, Unavailable> {
    let mut bans = state.store.bans().await?;
    state.unsaved_bans.apply_to(&mut bans);
    let count = bans.len();
    state.gate.replace_bans(bans);
    enforce_bans(state).await;
    Ok(count)
}

/// Expels everyone who is banned, and frees the rooms that they opened unless somebody else is there.
async fn enforce_bans(state: &ServerState) {
    for connection in rooms::here(state).await.iter().flat_map(|room| &room.connections) {
        if state.gate.is_banned(connection.address) {
            expel(connection, banned(), state);
        }
    }
    for network in state.gate.bans() {
        state.register.evict_opened_by(network);
    }
}

/// A lone IPv6 address stands for its /64, as it does in the limits.
fn parse_network(text: &str) -> Result<IpNet, AdminError> {
    if let Ok(address) = text.trim().parse::<IpAddr>() {
        return Ok(network_of(address.to_canonical()));
    }
    match text.parse::<Networks>().map_err(AdminError::Invalid)?.0[..] {
        [network] => Ok(network),
        _ => Err(AdminError::Invalid("give one address or network".into())),
    }
}

async fn connection(id: &str, state: &ServerState) -> Result<ConnectionInfo, AdminError> {
    let wanted = id.trim().parse().ok().map(LinkId);
    let Gathered { found, missing } = list(state).await;
    let connection = found.connections.into_iter().find(|info| Some(info.id) == wanted);
    connection.ok_or_else(|| AdminError::not_found(format!("there is no connection {id:?}"), missing))
}

/// Returns whether this server has the connection's room.
fn expel(target: &ConnectionInfo, why: Goodbye, state: &ServerState) -> bool {
    state
        .register
        .find(target.room)
        .is_some_and(|room| room.send(Command::Expel(target.id, Box::new(why))).is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_address_is_banned_with_all_that_its_holder_can_change_to() {
        let banned = |text| parse_network(text).ok().unwrap().to_string();
        assert_eq!(banned(" 2001:db8::1"), "2001:db8::/64");
        assert_eq!(banned("2001:db8::1/128"), "2001:db8::1/128");
        assert_eq!(banned("::ffff:192.0.2.7"), "192.0.2.7/32");
    }
}
