//! A room's whole state as bytes, so that it can go on in another process.
//!
//! The bytes are a mark, the format's number, a CRC-32, and then the parts in MessagePack with their fields named.
//! So the names of those fields are a stored format. A new field needs `#[serde(default)]` and a renamed one
//! `#[serde(alias)]`, and the tests restore a fixture of each release to hold the code to that.
//!
//! Connections, and all that belongs to one, are left out. Tokens and keys are in it only as hashes.

use super::contest::Match;
use super::members::Members;
use super::podium::Podium;
use super::recorder::Recorder;
use super::seats::Seats;
use super::uploads::OwnFiles;
use crate::game::{Mode, SeededRng};
use serde::{Deserialize, Serialize};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Options, RoomCode, Setup};

const MARK: &[u8] = b"SNAKE-ROOM";
/// It rises only for a change after which an earlier release would misread the bytes.
const FORMAT: u8 = 1;
/// Enough for an arena of eight.
const USUAL_BYTES: usize = 12 << 10;

/// Why a saved room cannot be brought back.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RestoreError {
    /// The bytes are not as they were written.
    #[error("it is damaged: {0}")]
    Damaged(String),
    /// It was written in a later format.
    #[error("it has format {0}, from a newer version")]
    Newer(u8),
}

/// The parts of a running room, to be written.
#[derive(Serialize)]
pub(super) struct Saving<'a> {
    pub(super) code: RoomCode,
    pub(super) now: Moment,
    pub(super) setup: &'a Setup,
    pub(super) options: &'a Options,
    pub(super) files: &'a OwnFiles,
    pub(super) mode: &'a Mode,
    pub(super) is_quick_play: bool,
    pub(super) members: &'a Members,
    pub(super) seats: &'a Seats,
    pub(super) contest: &'a Match,
    pub(super) podium: &'a Podium,
    pub(super) recorder: &'a Recorder,
    pub(super) rng: &'a SeededRng,
}

/// A saved room that has been read, and from which [`Room::restore`](super::Room::restore) makes a running one.
#[derive(Deserialize)]
pub struct Checkpoint {
    pub(super) code: RoomCode,
    pub(super) now: Moment,
    pub(super) setup: Setup,
    #[serde(default)]
    pub(super) options: Options,
    #[serde(default)]
    pub(super) files: OwnFiles,
    pub(super) mode: Mode,
    pub(super) is_quick_play: bool,
    pub(super) members: Members,
    pub(super) seats: Seats,
    pub(super) contest: Match,
    pub(super) podium: Podium,
    pub(super) recorder: Recorder,
    pub(super) rng: SeededRng,
}

impl Saving<'_> {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut parts = Vec::with_capacity(USUAL_BYTES);
        rmp_serde::encode::write_named(&mut parts, self).expect("a room's parts fit MessagePack");
        [MARK, &[FORMAT], &crc32fast::hash(&parts).to_be_bytes(), &parts].concat()
    }
}

impl Checkpoint {
    /// Reads what [`Room::checkpoint`](super::Room::checkpoint) wrote, in this release or an earlier one.
    pub fn read(bytes: &[u8]) -> Result<Self, RestoreError> {
        let damaged = |cause: &str| RestoreError::Damaged(cause.to_owned());
        let header = bytes.strip_prefix(MARK).and_then(<[u8]>::split_first);
        let (&format, rest) = header.ok_or_else(|| damaged("it is not a saved room"))?;
        if format > FORMAT {
            return Err(RestoreError::Newer(format));
        }
        match rest.split_first_chunk() {
            Some((sum, parts)) if *sum == crc32fast::hash(parts).to_be_bytes() => {
                rmp_serde::from_slice(parts).map_err(|error| damaged(&error.to_string()))
            }
            _ => Err(damaged("its check sum differs")),
        }
    }

    /// When it was taken, on the room's clock. That clock must go on from here.
    pub fn time(&self) -> Moment {
        self.now
    }
}
