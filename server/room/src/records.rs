//! What a room asks to have saved. Storage imports these types, and the room knows nothing of storage.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use snake_protocol::rules::{SeatId, Tick};
use snake_protocol::wire::{ReplayId, RoomCode};
use std::net::IpAddr;

/// Names one connection for as long as the server runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LinkId(pub u64);

/// All that the server keeps of a player's secret key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct KeyHash(#[serde(with = "serde_bytes")] [u8; 32]);

impl KeyHash {
    /// The SHA-256 of a key.
    pub fn of(key: &str) -> Self {
        Self(Sha256::digest(key).into())
    }

    /// The hash of the key that a client gave. A blank one is no secret, and counts as none.
    pub fn given(key: Option<&str>) -> Option<Self> {
        key.filter(|key| !key.trim().is_empty()).map(Self::of)
    }

    /// The hash, as it is stored.
    pub fn bytes(self) -> [u8; 32] {
        self.0
    }
}

/// Something to save.
#[derive(Debug)]
#[non_exhaustive]
pub enum Write {
    /// One player's life or match.
    Result(Box<GameResult>),
    /// Part of a replay file.
    Replay(Box<ReplayPiece>),
    /// A player's new name, for the entries that they already have.
    Rename(Box<Renaming>),
    /// A room's checkpoint, in place of its last one.
    Room(Box<SavedRoom>),
    /// A room has ended, and its checkpoint must go.
    RoomEnded(RoomCode),
}

/// A room as it is kept across a restart.
#[derive(Clone, Debug)]
pub struct SavedRoom {
    /// Its code.
    pub code: RoomCode,
    /// The network of the player who opened it, against whose limits it counts. Quick play has none.
    pub opener: Option<String>,
    /// What [`Room::checkpoint`](crate::Room::checkpoint) gave.
    pub checkpoint: Vec<u8>,
}

/// Whose leaderboard entries get which name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renaming {
    /// Whose records they are.
    pub key: KeyHash,
    /// Which of the players who share that key's computer.
    pub slot: u8,
    /// The new name.
    pub name: String,
}

/// How one life or match went for one player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameResult {
    /// Whose records it belongs to.
    pub key: KeyHash,
    /// Which of the players who share that key's computer.
    pub slot: u8,
    /// The name that they played under.
    pub name: String,
    /// The mode's name.
    pub mode: String,
    /// The date that a daily game was dealt for, in days since 1970 in UTC.
    pub day: Option<u32>,
    /// Whether a program played.
    pub program: bool,
    /// Whether it may appear on a leaderboard.
    pub ranked: bool,
    /// Whether they won.
    pub won: bool,
    /// Points.
    pub score: u32,
    /// Steps taken, or in a solved puzzle those beyond par.
    pub steps: u32,
    /// The replay that shows it.
    pub replay: Option<ReplayId>,
    /// Where in the replay it began.
    pub from_tick: Tick,
    /// The connection to tell once it is saved, and the seat that it is about.
    pub player: Option<(LinkId, SeatId)>,
    /// Where the player connected from. A room knows no addresses, so its shell fills this in.
    pub address: Option<IpAddr>,
}

impl GameResult {
    /// A person's ranked result that belongs to no room, as a benchmark needs.
    pub fn ranked(key: KeyHash, name: &str, mode: &str, score: u32) -> Self {
        Self {
            key,
            slot: 0,
            name: name.into(),
            mode: mode.into(),
            day: None,
            program: false,
            ranked: true,
            won: false,
            score,
            steps: 1,
            replay: None,
            from_tick: Tick(0),
            player: None,
            address: None,
        }
    }
}

/// A run of a replay file's bytes.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReplayPiece {
    /// The replay.
    pub id: ReplayId,
    /// Where in the file the bytes belong.
    pub offset: usize,
    /// The bytes.
    pub bytes: Vec<u8>,
    /// Given with the last piece.
    pub end: Option<ReplayEnd>,
    /// The address that opened the room, against whose share of storage it counts. The shell fills this in.
    pub opener: Option<IpAddr>,
}

impl ReplayPiece {
    /// A piece that is the last if it has an `end`.
    pub fn new(id: ReplayId, offset: usize, bytes: Vec<u8>, end: Option<ReplayEnd>) -> Self {
        Self { id, offset, bytes, end, opener: None }
    }
}

/// What is known of a replay once it is complete.
#[derive(Debug)]
pub struct ReplayEnd {
    /// The mode's name.
    pub mode: String,
    /// Whether anyone may watch it.
    pub public: bool,
    /// How long it lasts.
    pub seconds: u32,
    /// Who was in the room.
    pub viewers: Vec<KeyHash>,
}
