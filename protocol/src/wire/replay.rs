//! Replay files: a header, then the messages that a watcher would have received, then the final check sum.

use super::codec::split_frame;
use super::{Encoding, MAX_SERVER_MESSAGE, ServerMessage};
use crate::rules::{Board, Clock, Rules, SHORTEST_STEP_US};
use serde::{Deserialize, Serialize};
use std::ops::Range;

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
    #[error("this file asks for more work than any game does")]
    TooCostly,
}

/// Builds a replay file, which may be taken away in pieces as it grows.
#[derive(Debug, Serialize, Deserialize)]
pub struct ReplayWriter {
    #[serde(with = "serde_bytes")]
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

/// Goes through a replay file, and yields each message's bytes without decoding them.
#[derive(Clone, Debug)]
pub struct ReplayFrames<'a> {
    file: &'a [u8],
    offset: usize,
}

impl<'a> ReplayFrames<'a> {
    /// Checks a file's header and size, and stands before its first message.
    pub fn new(file: &'a [u8]) -> Result<Self, ReplayError> {
        match file.strip_prefix(MAGIC).ok_or(ReplayError::NotAReplay)?.first() {
            _ if file.len() > MAX_SERVER_MESSAGE => Err(ReplayError::TooLarge),
            Some(&VERSION) => Ok(Self { file, offset: MAGIC.len() + 1 }),
            Some(&version) => Err(ReplayError::Newer(version)),
            None => Err(ReplayError::Empty),
        }
    }

    /// Goes through the part of a file between two of its [offsets](Self::offset).
    pub fn within(file: &'a [u8], part: Range<usize>) -> Self {
        Self { file: file.get(..part.end).unwrap_or(file), offset: part.start }
    }

    /// Where in the file the next message begins.
    pub fn offset(&self) -> usize {
        self.offset
    }

    /// The server's check sum of the last board, if that is what comes next.
    pub fn final_sum(&self) -> Option<[u8; 4]> {
        match split_frame(self.file.get(self.offset..)?)? {
            ([], sum) => sum.try_into().ok(),
            _ => None,
        }
    }
}

impl<'a> Iterator for ReplayFrames<'a> {
    type Item = &'a [u8];

    fn next(&mut self) -> Option<&'a [u8]> {
        let (frame, rest) = split_frame(self.file.get(self.offset..)?)?;
        if frame.is_empty() {
            return None;
        }
        self.offset = self.file.len() - rest.len();
        Some(frame)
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

    /// Decodes a whole file, as far as it makes sense. The messages can take many times the file's size, so
    /// read a stranger's file through [`ReplayFrames`].
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        let mut frames = ReplayFrames::new(bytes)?;
        let mut messages = Vec::new();
        let final_sum = loop {
            match frames.next().map(|frame| Encoding::Binary.decode_server(frame)) {
                Some(Ok(message)) => messages.push(message),
                Some(Err(_)) => break None,
                None => break frames.final_sum(),
            }
        };
        if !messages.iter().any(|message| matches!(message, ServerMessage::Snapshot(_))) {
            return Err(ReplayError::Empty);
        }
        Ok(Self { messages, final_sum })
    }
}
