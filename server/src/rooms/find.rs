//! Finding the room that a player asks for, on this server or another, and opening it if need be.

use super::open::{self, Permit};
use super::restore;
use crate::cluster::peers::route;
use crate::cluster::{self, Cluster};
use crate::register::command::RoomSender;
use crate::state::ServerState;
use crate::store::directory::{Claim, Holder, Purpose};
use crate::store::{Lease, ServerId, Unavailable};
use snake_protocol::wire::{Goodbye, Reason, RoomCode, Setup};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

const CODE_TRIES: usize = 64;
const PEER_PATIENCE: Duration = Duration::from_secs(1);

/// Where a player is to go.
pub(crate) enum Destination {
    Here(RoomSender),
    Elsewhere(ServerId),
    /// That cannot be said just now, as while a room is on its way from one server to another.
    Unsettled,
}

/// Who asks for a room.
#[derive(Clone, Copy)]
pub(crate) struct Seeker {
    pub(crate) address: IpAddr,
    /// Whether they are to stay on this server if any would do: another has sent them here, or cannot be reached.
    pub(crate) has_chosen_server: bool,
}

/// Where the room with this code is, if there is one. If nobody runs it, this server takes it over.
pub(crate) async fn by_code(code: RoomCode, seeker: Seeker, state: &Arc<ServerState>) -> Option<Destination> {
    if let Some(sender) = state.register.find(code) {
        return Some(Destination::Here(sender));
    }
    let cluster = state.cluster.as_ref()?;
    let place = match cluster.consult(cluster.directory.locate(code)).await {
        Err(Unavailable) => {
            ask_around(code, cluster).await.map_or(Destination::Unsettled, Destination::Elsewhere)
        }
        Ok(None) if cluster.may_have_unclaimed_rooms() => {
            Destination::Elsewhere(ask_around(code, cluster).await?)
        }
        Ok(None) => return None,
        Ok(Some(Holder::Server(other))) if other != cluster.id() => Destination::Elsewhere(other),
        Ok(Some(Holder::Nobody)) if let Some(other) = better_server(seeker, state) => {
            Destination::Elsewhere(other)
        }
        Ok(Some(_)) => match adopt(code, cluster, state).await {
            Ok(Some(sender)) => Destination::Here(sender),
            Ok(None) | Err(Unavailable) => Destination::Unsettled,
        },
    };
    Some(place)
}

/// Takes over a room that nobody runs, unless another server is quicker.
pub(crate) async fn adopt(
    code: RoomCode,
    cluster: &Cluster,
    state: &Arc<ServerState>,
) -> Result<Option<RoomSender>, Unavailable> {
    let _opening = state.register.opening.lock().await;
    if let Some(sender) = state.register.find(code) {
        return Ok(Some(sender));
    }
    if cluster.consult(cluster.directory.locate(code)).await? == Some(Holder::Server(cluster.id())) {
        // The room has just left this server, and its end or its last checkpoint is still on the way to the database.
        let flushed = tokio::time::timeout(cluster::PATIENCE, state.store.flush()).await;
        flushed.unwrap_or(Err(Unavailable))?;
    }
    if state.stopping.is_cancelled() || state.is_in_doubt() {
        return Ok(None);
    }
    let lease = Lease::new(code);
    if let Some(stored) = cluster.consult(cluster.directory.adopt(cluster.id(), lease)).await? {
        restore::restore(stored, lease, state);
    }
    Ok(state.register.find(code))
}

/// The fullest quick play room that has so many free seats, or else a new one.
pub(crate) async fn quick_play(
    seats: usize,
    seeker: Seeker,
    state: &Arc<ServerState>,
) -> Result<Destination, Goodbye> {
    let _opening = state.register.opening.lock().await;
    let mut purpose = Purpose::QuickPlay;
    if let Some(cluster) = state.cluster.as_ref().filter(|_| !seeker.has_chosen_server) {
        match cluster.consult(cluster.directory.quick_play(seats)).await {
            Ok(Some(other)) if other != cluster.id() => return Ok(Destination::Elsewhere(other)),
            Ok(None) => purpose = Purpose::QuickPlayUnlessOpen(seats),
            _ => {}
        }
    }
    if let Some(sender) = open::reserve_quick_seats(seats, state) {
        return Ok(Destination::Here(sender));
    }
    let place = open_new(None, None, purpose, seeker, state).await?;
    if let Destination::Here(_) = place {
        open::reserve_quick_seats(seats, state);
    }
    Ok(place)
}

/// Opens a room, under `code` if that is given. If someone else has just opened that code, finds their room.
pub(crate) async fn create(
    code: Option<RoomCode>,
    setup: Setup,
    seeker: Seeker,
    state: &Arc<ServerState>,
) -> Result<Destination, Goodbye> {
    let _opening = state.register.opening.lock().await;
    match code.and_then(|code| state.register.find(code)) {
        Some(sender) => Ok(Destination::Here(sender)),
        None => open_new(code, Some(setup), Purpose::Own, seeker, state).await,
    }
}

/// Opens a room with the given settings, or without any for quick play.
async fn open_new(
    code: Option<RoomCode>,
    setup: Option<Setup>,
    purpose: Purpose,
    seeker: Seeker,
    state: &Arc<ServerState>,
) -> Result<Destination, Goodbye> {
    if state.is_in_doubt() {
        return Ok(Destination::Unsettled);
    }
    if let Some(other) = better_server(seeker, state) {
        return Ok(Destination::Elsewhere(other));
    }
    let permit = Permit::ask(seeker.address, setup, state)?;
    for _ in 0..CODE_TRIES {
        let mut lease = Lease::new(code.unwrap_or_else(|| state.config.new_room_code()));
        match claim(&mut lease, purpose, state).await? {
            Claim::Granted => return open::open(lease, permit, state).map(Destination::Here),
            Claim::GoTo(other) => return Ok(Destination::Elsewhere(other)),
            Claim::CodeTaken if code.is_some() => return Ok(Destination::Unsettled),
            Claim::CodeTaken => {}
        }
    }
    Err(Goodbye::new(Reason::ServerFull, "no room code is free"))
}

/// Reserves a code. While the database is away, the lease is marked so that the room's first batch does that.
async fn claim(lease: &mut Lease, purpose: Purpose, state: &ServerState) -> Result<Claim, Unavailable> {
    if state.register.find(lease.code).is_some() {
        return Ok(Claim::CodeTaken);
    }
    let Some(cluster) = &state.cluster else { return Ok(Claim::Granted) };
    if let Ok(claim) = cluster.consult(cluster.directory.claim(cluster.id(), *lease, purpose)).await {
        return Ok(claim);
    }
    if state.store.is_overflowing() {
        return Err(Unavailable);
    }
    lease.unclaimed_by = Some(cluster.id());
    Ok(Claim::Granted)
}

/// Asks the other servers for a room, when the database cannot say where it is.
async fn ask_around(code: RoomCode, cluster: &Cluster) -> Option<ServerId> {
    let replies = cluster.peers.ask_all(route::HOLDS, &code, PEER_PATIENCE).await;
    replies.into_iter().find(|reply| reply.answer == Some(true)).map(|reply| reply.from.id)
}

/// If this server is full or draining, the other one that has most space.
fn better_server(seeker: Seeker, state: &ServerState) -> Option<ServerId> {
    let cluster = state.cluster.as_ref()?;
    if seeker.has_chosen_server || state.spare_rooms() > 0 {
        return None;
    }
    let willing =
        cluster.peers.all().into_iter().filter(|peer| peer.member.spare_rooms > 0 && !peer.is_silent());
    willing.max_by_key(|peer| peer.member.spare_rooms).map(|peer| peer.member.id)
}
