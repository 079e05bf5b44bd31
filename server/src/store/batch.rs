//! What a room hands to the store at one time, and what becomes of it.

use super::Write;
use snake_protocol::wire::{Listing, RoomCode};

/// The number of one run of one server, among those that share a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(crate) struct ServerId(pub(crate) i64);

/// The right to run a room and to save it. Whoever takes the room over has a new lease, and the old one saves nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lease {
    pub(crate) code: RoomCode,
    /// It is random, so that a server can make one while the database is away.
    pub(crate) epoch: i64,
    /// The server that opened the room while the database was away. The room's first batch then claims its code.
    pub(crate) unclaimed_by: Option<ServerId>,
}

impl Lease {
    pub(crate) fn new(code: RoomCode) -> Self {
        Self { code, epoch: rand::random(), unclaimed_by: None }
    }
}

/// What other servers are to know of a room. A database that serves one server has no use for it.
#[derive(Debug, Default)]
#[cfg_attr(not(feature = "postgres"), expect(dead_code))]
pub(crate) struct Notice {
    pub(crate) listing: Option<Listing>,
    /// Its free seats if it is for quick play, and otherwise 0.
    pub(crate) quick_seats: usize,
    /// Whether its server has stopped running it, so that any may take it.
    pub(crate) is_released: bool,
}

/// Writes of one room, of which all are saved or none.
#[derive(Debug)]
pub(crate) struct Batch {
    pub(crate) lease: Lease,
    pub(crate) writes: Vec<Write>,
    #[cfg_attr(not(feature = "postgres"), expect(dead_code))]
    pub(crate) notice: Notice,
}

/// Batches that are saved together.
pub(crate) struct Transaction {
    /// A transaction that may or may not have been saved is tried again under the same number.
    #[cfg_attr(not(feature = "postgres"), expect(dead_code))]
    pub(crate) number: i64,
    pub(crate) batches: Vec<Batch>,
}

/// What became of a batch.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Outcome {
    /// It is on the disk. For each of its results, this says whether it is a personal best.
    Saved {
        bests: Vec<bool>,
    },
    /// The database is away, and the batch waits for it. Another outcome follows.
    Delayed,
    NotSaved,
    /// Another server has taken the room over, and will play these moments again.
    Superseded,
}

/// Is told what becomes of a batch.
pub(crate) type Receipt = Box<dyn Fn(&Outcome) + Send>;
