//! Being one of several servers that share a database: this server's standing, and how it reaches the others.

mod bans;
pub(crate) mod membership;
pub(crate) mod peers;
pub(crate) mod relay;
mod room_list;

use crate::store::directory::{Contact, Directory};
use crate::store::{ServerId, StoreError};
use bans::UnsavedBans;
use membership::Membership;
use peers::Peers;
use room_list::RoomList;
use snake_protocol::wire::Listing;

pub(crate) struct Cluster {
    pub(crate) directory: Box<dyn Directory>,
    pub(crate) membership: Membership,
    pub(crate) peers: Peers,
    pub(crate) unsaved_bans: UnsavedBans,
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
            unsaved_bans: UnsavedBans::default(),
            room_list: RoomList::default(),
        }
    }

    pub(crate) fn id(&self) -> ServerId {
        self.membership.id()
    }

    /// Waits for an operation of the directory. While the database is away, it gives up at once.
    pub(crate) async fn consult<T>(
        &self,
        operation: impl Future<Output = Result<T, StoreError>>,
    ) -> Option<T> {
        if self.membership.is_database_away() {
            return None;
        }
        match operation.await {
            Ok(answer) => Some(answer),
            Err(error) => {
                tracing::warn!(%error, "the list of rooms cannot be used");
                self.membership.note_failed_operation();
                None
            }
        }
    }

    /// The public rooms of all servers, or while the database is away the last that were known.
    pub(crate) async fn listings(&self, most: usize) -> Vec<Listing> {
        self.room_list.get(self.consult(async { self.directory.listings(most).await })).await
    }
}
