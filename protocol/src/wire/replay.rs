//! Replay files: a header, then the messages that a watcher would have received, then the final check sum.

use super::codec::split_frame;
use super::{Encoding, MAX_SERVER_MESSAGE, ServerMessage};
use crate::rules::{Board, Clock, Rules, SHORTEST_STEP_US};

const MAGIC: &[u8] = b"SNAKE-REPLAY";
const VERSION: u8 = 1;
/// A file does not say how long its players thought about a step that waited for them.
const UNTIMED_STEP_US: u32 = 200_000;

/// Why a file cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ReplayError {
    #[error("this is not a Snake replay")]
    NotAReplay,
    #[error("this replay has format {0}, which needs a newer version of Snake")]
    Newer(u8),
    #[error("this replay ends before its first board")]
    Empty,
    #[error("this file is over {} MiB, which no replay is", MAX_SERVER_MESSAGE >> 20)]
    TooLarge,
}

/// Builds a replay file, which may be taken away in pieces as it grows.
#[derive(Debug)]
pub struct ReplayWriter {
    bytes: Vec<u8>,
}

impl Default for ReplayWriter {
    fn default() -> Self {
        Self { bytes: [MAGIC, &[VERSION]].concat() }
    }
}

impl ReplayWriter {
    /// Adds a message.
    pub fn push(&mut self, message: &ServerMessage) {
        self.bytes.extend(Encoding::Binary.encode(&Encoding::Binary.encode(message)));
    }

    /// Takes what has been written so far, once that is at least `size` bytes.
    pub fn take_piece(&mut self, size: usize) -> Option<Vec<u8>> {
        (self.bytes.len() >= size).then(|| std::mem::take(&mut self.bytes))
    }

    /// Ends the file with an empty frame and the last board's check sum, and returns what is left of it.
    pub fn finish(mut self, board: &Board) -> Vec<u8> {
        self.bytes.push(0);
        self.bytes.extend(board.check_sum());
        self.bytes
    }
}

/// The contents of a replay file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// Rosters, snapshots, statuses and ticks, in order. At least one is a snapshot.
    pub messages: Vec<ServerMessage>,
    /// The server's check sum of the last board. `None` if the file was cut off or damaged before it.
    pub final_sum: Option<[u8; 4]>,
}

impl Replay {
    /// How long the step after `board` lasts in a replay, in microseconds.
    pub fn step_us(board: &Board, rules: &Rules) -> u32 {
        if rules.clock == Clock::Steady { board.step_us().max(SHORTEST_STEP_US) } else { UNTIMED_STEP_US }
    }

    /// Reads a file, as far as it makes sense.
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut rest = match bytes.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?.split_first() {
            _ if bytes.len() > MAX_SERVER_MESSAGE => return Err(ReplayError::TooLarge),
            Some((&VERSION, rest)) => rest,
            Some((&version, _)) => return Err(ReplayError::Newer(version)),
            None => return Err(ReplayError::Empty),
        };
        let mut replay = Self { messages: Vec::new(), final_sum: None };
        while let Some((frame, after)) = split_frame(rest) {
            rest = after;
            if frame.is_empty() {
                replay.final_sum = rest.try_into().ok();
            }
            let Ok(message) = Encoding::Binary.decode_server(frame) else { break };
            replay.messages.push(message);
        }
        let has_board = replay.messages.iter().any(|message| matches!(message, ServerMessage::Snapshot(_)));
        has_board.then_some(replay).ok_or(ReplayError::Empty)
    }
}
