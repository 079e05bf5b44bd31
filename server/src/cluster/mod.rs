//! Being one of several servers that share a database: this server's standing, and how it reaches the others.

pub(crate) mod membership;
pub(crate) mod peers;
pub(crate) mod relay;
mod room_list;

use crate::store::directory::{Contact, Directory};
use crate::store::{ServerId, StoreError, Unavailable};
use membership::Membership;
use peers::{Peer, Peers};
use room_list::RoomList;
use snake_protocol::wire::Listing;
use std::time::{Duration, Instant};

/// For an operation of the directory, with its wait behind others.
pub(crate) const PATIENCE: Duration = Duration::from_millis(2500);

pub(crate) struct Cluster {
    pub(crate) directory: Box<dyn Directory>,
    pub(crate) membership: Membership,
    pub(crate) peers: Peers,
    room_list: RoomList,
}

impl Cluster {
    /// For a server that has just been enrolled under `id`.
    #[cfg_attr(not(feature = "postgres"), expect(dead_code))]
    pub(crate) fn new(directory: Box<dyn Directory>, id: ServerId, contact: Contact) -> Self {
        Self {
            directory,
            membership: Membership::new(id, contact),
            peers: Peers::default(),
            room_list: RoomList::default(),
        }
    }

    pub(crate) fn id(&self) -> ServerId {
        self.membership.id()
    }

    /// Waits for an operation of the directory, for a bounded time. While the database is away, it gives up at once.
    pub(crate) async fn consult<T>(
        &self,
        operation: impl Future<Output = Result<T, StoreError>>,
    ) -> Result<T, Unavailable> {
        if self.membership.is_database_away() {
            return Err(Unavailable);
        }
        let cause = match tokio::time::timeout(PATIENCE, operation).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(error)) => error.to_string(),
            Err(_) => "the database is too slow".to_owned(),
        };
        if self.membership.note_failed_operation() {
            tracing::warn!(cause, "the list of rooms cannot be used");
        }
        Err(Unavailable)
    }

    /// Whether some server may have opened a room that the database does not know of yet.
    pub(crate) fn may_have_unclaimed_rooms(&self) -> bool {
        self.membership.is_recovering(Instant::now()) || self.peers.all().iter().any(Peer::is_silent)
    }

    /// The public rooms of all servers, or while the database is away the last that were known.
    pub(crate) async fn listings(&self, most: usize) -> Vec<Listing> {
        self.room_list.get(self.consult(self.directory.listings(most))).await
    }
}
