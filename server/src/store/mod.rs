//! Scores, replays and bans in SQLite. One thread owns the database, so no room ever waits for a disk.

mod database;
mod replays;
mod scores;
mod worker;

pub(crate) use database::backup;
pub use database::{Database, StoreError};
pub(crate) use worker::Store;

use crate::room::LinkId;
use sha2::{Digest, Sha256};
use snake_protocol::rules::{SeatId, Tick};
use snake_protocol::wire::ReplayId;

/// All that the server keeps of a player's secret key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct KeyHash([u8; 32]);

impl KeyHash {
    /// The SHA-256 of a key.
    pub fn of(key: &str) -> Self {
        Self(Sha256::digest(key).into())
    }

    /// The hash of the key that a client gave. A blank one is no secret, and counts as none.
    pub(crate) fn given(key: Option<&str>) -> Option<Self> {
        key.filter(|key| !key.trim().is_empty()).map(Self::of)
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
}

/// How one life or match went for one player.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GameResult {
    pub(crate) key: KeyHash,
    /// Which of the players who share that key's computer.
    pub(crate) slot: u8,
    pub(crate) name: String,
    pub(crate) mode: String,
    pub(crate) program: bool,
    pub(crate) ranked: bool,
    pub(crate) won: bool,
    pub(crate) score: u32,
    pub(crate) steps: u32,
    pub(crate) replay: Option<ReplayId>,
    pub(crate) from_tick: Tick,
    /// Whom to tell once it is saved.
    pub(crate) player: Option<(LinkId, SeatId)>,
}

impl GameResult {
    /// A person's ranked result that belongs to no room, as a benchmark needs.
    pub fn ranked(key: KeyHash, name: &str, mode: &str, score: u32) -> Self {
        let (name, mode) = (name.into(), mode.into());
        Self {
            key,
            slot: 0,
            name,
            mode,
            program: false,
            ranked: true,
            won: false,
            score,
            steps: 1,
            replay: None,
            from_tick: Tick(0),
            player: None,
        }
    }
}

/// A run of a replay file's bytes.
#[derive(Debug)]
#[non_exhaustive]
pub struct ReplayPiece {
    pub(crate) id: ReplayId,
    pub(crate) offset: usize,
    /// The bytes.
    pub bytes: Vec<u8>,
    /// Given with the last piece.
    pub(crate) end: Option<ReplayEnd>,
}

#[derive(Debug)]
pub(crate) struct ReplayEnd {
    pub(crate) mode: String,
    pub(crate) public: bool,
    pub(crate) seconds: u32,
    /// Who was in the room.
    pub(crate) viewers: Vec<KeyHash>,
}

#[cfg(test)]
mod tests;
