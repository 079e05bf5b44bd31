//! What servers that share a database keep in it about each other: who is there, and who runs which room.

use super::backend::{StoreResult, StoredRoom};
use super::batch::{Lease, ServerId};
use async_trait::async_trait;
use snake_protocol::wire::{Listing, RoomCode};
use std::time::Duration;

/// How one server is reached by the others.
#[derive(Clone)]
pub(crate) struct Contact {
    /// A host and a port.
    pub(crate) address: String,
    /// It is new with each run, so a server that has since been given the same address does not accept it.
    pub(crate) secret: String,
}

/// One server, as the database lists it.
#[derive(Clone)]
pub(crate) struct Member {
    pub(crate) id: ServerId,
    pub(crate) contact: Contact,
    /// For how many more rooms it has space. A draining server has none.
    pub(crate) spare_rooms: usize,
    /// The time since its last heartbeat, on the database's clock.
    pub(crate) silence: Duration,
}

/// What a heartbeat learns.
pub(crate) struct Survey {
    pub(crate) members: Vec<Member>,
    /// It changes whenever the bans do.
    pub(crate) bans_digest: String,
}

/// Who runs a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Holder {
    Server(ServerId),
    /// Its server has let it go, or is gone.
    Nobody,
}

/// What kind of room a code is claimed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Own,
    QuickPlay,
    /// Quick play, unless another server has just opened a room with so many free seats.
    QuickPlayUnlessOpen(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    Granted,
    CodeTaken,
    /// That server has a room for quick play.
    GoTo(ServerId),
}

/// These operations have connections of their own, so that none waits behind the saving of rooms.
#[async_trait]
pub(crate) trait Directory: Send + Sync {
    /// Enters this server in the list, under a new number.
    async fn enrol(&self, contact: &Contact, spare_rooms: usize) -> StoreResult<ServerId>;

    /// Notes that this server is alive. If it is not among the members, the others have given it up.
    async fn beat(&self, me: ServerId, spare_rooms: usize) -> StoreResult<Survey>;

    /// Removes a server that has been silent for so long, which leaves its rooms to nobody. Says whether it did.
    async fn remove(&self, server: ServerId, silence: Duration) -> StoreResult<bool>;

    /// Reserves a code for a new room.
    async fn claim(&self, me: ServerId, lease: Lease, purpose: Purpose) -> StoreResult<Claim>;

    /// Who runs the room with this code, if there is one.
    async fn locate(&self, code: RoomCode) -> StoreResult<Option<Holder>>;

    /// Takes a room that nobody runs, or that is listed under `me` in error. One that was never saved is forgotten.
    async fn adopt(&self, me: ServerId, lease: Lease) -> StoreResult<Option<StoredRoom>>;

    /// The rooms that nobody runs, and those listed under `me` that have long stopped being saved.
    async fn orphans(&self, me: ServerId) -> StoreResult<Vec<RoomCode>>;

    /// The server with the fullest quick play room that has so many free seats.
    async fn quick_play(&self, seats: usize) -> StoreResult<Option<ServerId>>;

    /// Up to `most` public rooms: those with a free seat first, and the fullest of them.
    async fn listings(&self, most: usize) -> StoreResult<Vec<Listing>>;
}
