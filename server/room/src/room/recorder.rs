//! Recording what a room broadcasts, and handing it to the store in small pieces.

use super::outbox::Outbox;
use crate::records::{KeyHash, ReplayEnd, ReplayPiece, Write};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use snake_protocol::rules::{Board, Format, Rules};
use snake_protocol::wire::{MAX_SERVER_MESSAGE, Replay, ReplayId, ReplayWriter, ServerMessage};
use std::time::Duration;

/// Small, because every room holds one piece in memory.
const PIECE_BYTES: usize = 700;
/// A game that never ends is cut into replays of this length.
const LONGEST_ENDLESS: Duration = Duration::from_secs(600);
/// Leaves room below the limit of one message for a last tick or snapshot.
const MOST_BYTES: usize = MAX_SERVER_MESSAGE / 4 * 3;
const MOST_VIEWERS: usize = 1024;

/// The replay that is under way, if any.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Recorder {
    recording: Option<Recording>,
}

#[derive(Serialize, Deserialize)]
struct Recording {
    id: ReplayId,
    writer: ReplayWriter,
    stored_bytes: usize,
    played: Duration,
    mode: String,
    is_public: bool,
    /// Sorted.
    viewers: Vec<KeyHash>,
}

impl Recorder {
    pub(super) fn id(&self) -> Option<ReplayId> {
        self.recording.as_ref().map(|recording| recording.id)
    }

    /// Begins a replay, whose id is made from `random`.
    pub(super) fn start(&mut self, random: u64, mode: &str, is_public: bool) {
        // An id is public, so it must tell nothing about the generator that also seeds the games.
        let digest = Sha256::digest(random.to_le_bytes());
        self.recording = Some(Recording {
            id: ReplayId(digest.iter().take(6).fold(0, |id, &byte| id << 8 | u64::from(byte))),
            writer: ReplayWriter::default(),
            stored_bytes: 0,
            played: Duration::ZERO,
            mode: mode.to_owned(),
            is_public,
            viewers: Vec::new(),
        });
    }

    pub(super) fn record(&mut self, message: &ServerMessage, outbox: &mut Outbox) {
        let Some(recording) = &mut self.recording else { return };
        recording.writer.push(message);
        if let Some(bytes) = recording.writer.take_piece(PIECE_BYTES) {
            let piece = ReplayPiece::new(recording.id, recording.stored_bytes, bytes, None);
            recording.stored_bytes += piece.bytes.len();
            outbox.store(Write::Replay(Box::new(piece)));
        }
    }

    /// Keeps the replay under way for those who were there.
    pub(super) fn make_private(&mut self) {
        if let Some(recording) = &mut self.recording {
            recording.is_public = false;
        }
    }

    /// Lets the holder of a key watch the replay later.
    pub(super) fn add_viewer(&mut self, key: KeyHash) {
        if let Some(recording) = &mut self.recording
            && let Err(place) = recording.viewers.binary_search(&key)
        {
            recording.viewers.insert(place, key);
        }
    }

    /// Adds the step that led to `board` to the replay's length, and says whether a new replay should begin.
    pub(super) fn count_step(&mut self, board: &Board, rules: &Rules) -> bool {
        let Some(recording) = &mut self.recording else { return false };
        recording.played += Duration::from_micros(Replay::step_us(board, rules).into());
        let is_long = rules.format == Format::Respawn && recording.played >= LONGEST_ENDLESS;
        is_long || recording.stored_bytes >= MOST_BYTES
    }

    pub(super) fn is_full(&self) -> bool {
        let is_full = |it: &Recording| it.stored_bytes >= MOST_BYTES || it.viewers.len() >= MOST_VIEWERS;
        self.recording.as_ref().is_some_and(is_full)
    }

    /// Ends the replay on `board`. One in which nothing was played is not saved.
    pub(super) fn finish(&mut self, board: &Board, outbox: &mut Outbox) {
        let Some(recording) = self.recording.take() else { return };
        if recording.played.is_zero() {
            return;
        }
        let end = ReplayEnd {
            mode: recording.mode,
            public: recording.is_public,
            seconds: recording.played.as_micros().div_ceil(1_000_000) as u32,
            viewers: recording.viewers,
        };
        let bytes = recording.writer.finish(board);
        let piece = ReplayPiece::new(recording.id, recording.stored_bytes, bytes, Some(end));
        outbox.store(Write::Replay(Box::new(piece)));
    }
}
