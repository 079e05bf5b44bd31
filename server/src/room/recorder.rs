//! Recording what a room broadcasts, and handing it to the store in small pieces.

use super::{Output, Room};
use crate::store::{KeyHash, ReplayEnd, ReplayPiece, Write};
use rand::Rng;
use sha2::{Digest, Sha256};
use snake_protocol::rules::Board;
use snake_protocol::wire::{MAX_SERVER_MESSAGE, Replay, ReplayId, ReplayWriter, ServerMessage};

/// Small, because every room holds one piece in memory.
const PIECE_BYTES: usize = 1800;
/// A game that never ends is cut into replays of this length.
const CHAPTER_US: u64 = 600_000_000;
/// Leaves room below the limit of one message for a last tick or snapshot.
const MOST_BYTES: usize = MAX_SERVER_MESSAGE / 4 * 3;

const MOST_VIEWERS: usize = 1024;

pub(super) struct Recorder {
    id: ReplayId,
    writer: ReplayWriter,
    stored_bytes: usize,
    played_us: u64,
    end: ReplayEnd,
}

impl Recorder {
    pub(super) fn id(&self) -> ReplayId {
        self.id
    }

    pub(super) fn push(&mut self, message: &ServerMessage) -> Option<Write> {
        self.writer.push(message);
        let bytes = self.writer.take_piece(PIECE_BYTES)?;
        let offset = self.stored_bytes;
        self.stored_bytes += bytes.len();
        Some(Write::Replay(Box::new(ReplayPiece { id: self.id, offset, bytes, end: None })))
    }

    /// The last piece, unless nothing was played.
    pub(super) fn finish(self, board: &Board) -> Option<Write> {
        let end = Some(ReplayEnd { seconds: self.played_us.div_ceil(1_000_000) as u32, ..self.end });
        let piece =
            ReplayPiece { id: self.id, offset: self.stored_bytes, bytes: self.writer.finish(board), end };
        (self.played_us > 0).then(|| Write::Replay(Box::new(piece)))
    }
}

impl Room {
    /// Starts recording if a game is on that someone could ask for later, and notes who may.
    pub(super) fn keep_recording(&mut self) {
        self.end_chapter_if(|recorder| {
            recorder.stored_bytes >= MOST_BYTES || recorder.end.viewers.len() >= MOST_VIEWERS
        });
        let keys: Vec<KeyHash> = self.members.iter().filter_map(|member| member.key).collect();
        if self.recorder.is_none() && !keys.is_empty() && self.status.phase.is_running() {
            let end = ReplayEnd {
                mode: self.mode.name.clone(),
                public: self.setup.public,
                seconds: 0,
                viewers: Vec::new(),
            };
            // An id is public, so it must tell nothing about the generator that seeds the games.
            let digest = Sha256::digest(self.rng.next_u64().to_le_bytes());
            let id = ReplayId(digest.iter().take(6).fold(0, |id, &byte| id << 8 | u64::from(byte)));
            let writer = ReplayWriter::default();
            let mut recorder = Recorder { id, writer, stored_bytes: 0, played_us: 0, end };
            for message in [self.roster(), self.snapshot(), ServerMessage::Status(self.status.clone())] {
                self.outputs.extend(recorder.push(&message).map(Output::Store));
            }
            self.recorder = Some(recorder);
        }
        if let Some(Recorder { end, .. }) = &mut self.recorder {
            end.viewers.extend(keys);
            end.viewers.sort_unstable();
            end.viewers.dedup();
        }
    }

    /// Counts a tick, and begins a new replay when this one is long enough.
    pub(super) fn turn_chapter(&mut self) {
        let (respawns, step_us) = (self.respawns(), Replay::step_us(self.board(), &self.mode.rules));
        let is_complete = |recorder: &mut Recorder| {
            recorder.played_us += u64::from(step_us);
            (respawns && recorder.played_us >= CHAPTER_US) || recorder.stored_bytes >= MOST_BYTES
        };
        if self.end_chapter_if(is_complete) {
            self.keep_recording();
        }
    }

    fn end_chapter_if(&mut self, is_complete: impl FnOnce(&mut Recorder) -> bool) -> bool {
        let Some(recorder) = self.recorder.take_if(is_complete) else { return false };
        self.outputs.extend(recorder.finish(self.game.board()).map(Output::Store));
        true
    }
}
