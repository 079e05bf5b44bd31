//! One pass over a replay file, which checks it and notes where each frame lies.

use super::scene::{Scene, drop_check_sums, view_of};
use crate::Party;
use crate::cost::{self, TooCostly};
use snake_protocol::rules::{Board, Tick};
use snake_protocol::wire::{Encoding, ReplayError, ReplayFrames, Roster, ServerMessage, Status};
use std::ops::Range;

/// The work that a file may ask for: a fixed amount, and more for each byte. A game needs under 5 a byte.
const WORK_FOR_ANY_FILE: usize = 8_000_000;
const WORK_PER_BYTE: usize = 8;
/// Past this much work, only the final check sum is tested. A real game on a board full of hazards can have
/// more check sums than there is time for.
const WORK_WITH_CHECK_SUMS: usize = WORK_FOR_ANY_FILE / 2;
/// A file has about this many keyframes at most, so a seek takes this share of the time that opening may.
const KEYFRAMES: usize = 32;

struct Frame {
    /// Where in the file its snapshot or tick begins.
    start: u32,
    tick: Tick,
}

/// A copy of the scene at one frame, from which a seek plays on.
pub(super) struct Keyframe {
    pub(super) frame: usize,
    pub(super) scene: Scene,
}

/// It has at least one frame, and the first is a keyframe.
pub(super) struct Index {
    frames: Vec<Frame>,
    keyframes: Vec<Keyframe>,
    /// Where in the file the last sound message ends.
    end: usize,
    is_whole: bool,
}

impl From<TooCostly> for ReplayError {
    fn from(_: TooCostly) -> Self {
        Self::TooCostly
    }
}

impl Index {
    /// Reads a file as far as its first message that does not decode or apply.
    pub(super) fn of(file: &[u8]) -> Result<Self, ReplayError> {
        let mut reader = Reader { frames: ReplayFrames::new(file)?, work: 0, allowed: allowed_work(file) };
        let mut scene = reader.first_scene()?;
        let end = reader.frames.offset();
        let first = Frame { start: end as u32, tick: scene.view.board.tick() };
        let mut index = Self { frames: vec![first], keyframes: Vec::new(), end, is_whole: false };
        let mut next_keyframe = 0;
        while let Some(message) = reader.next(Some(&scene.view.board))? {
            let begins_frame = matches!(message, ServerMessage::Snapshot(_) | ServerMessage::Tick(_));
            // Decoding is work too, so a run of cheap messages also gets keyframes.
            let progress = reader.work + WORK_PER_BYTE * index.end;
            if begins_frame && progress >= next_keyframe {
                index.keyframes.push(Keyframe { frame: index.last_frame(), scene: scene.clone() });
                next_keyframe = progress + 2 * reader.allowed / KEYFRAMES;
            }
            if scene.apply(message, None).is_err() {
                return Ok(index);
            }
            if begins_frame {
                cost::check_board(&scene.view.board)?;
                index.frames.push(Frame { start: index.end as u32, tick: scene.view.board.tick() });
            }
            index.end = reader.frames.offset();
        }
        index.is_whole = reader.frames.final_sum() == Some(scene.view.board.check_sum());
        if index.keyframes.is_empty() {
            index.keyframes.push(Keyframe { frame: 0, scene });
        }
        Ok(index)
    }

    /// About how many bytes it takes, apart from the few keyframes.
    #[cfg(test)]
    pub(super) fn size(&self) -> usize {
        self.frames.capacity() * size_of::<Frame>()
    }

    pub(super) fn is_whole(&self) -> bool {
        self.is_whole
    }

    pub(super) fn last_frame(&self) -> usize {
        self.frames.len() - 1
    }

    pub(super) fn frame_of(&self, tick: Tick) -> Option<usize> {
        self.frames.iter().position(|frame| frame.tick >= tick)
    }

    /// Where in the file the messages lie that lead from the frame before to this one.
    pub(super) fn bytes_of(&self, frame: usize) -> Range<usize> {
        let end = self.frames.get(frame + 1).map_or(self.end, |next| next.start as usize);
        self.frames[frame].start as usize..end
    }

    /// The latest keyframe that is not after `frame`.
    pub(super) fn keyframe_before(&self, frame: usize) -> &Keyframe {
        &self.keyframes[self.keyframes.partition_point(|keyframe| keyframe.frame <= frame) - 1]
    }
}

fn allowed_work(file: &[u8]) -> usize {
    WORK_FOR_ANY_FILE + WORK_PER_BYTE * file.len()
}

/// Decodes a file's messages, and refuses it as soon as they ask for too much.
struct Reader<'a> {
    frames: ReplayFrames<'a>,
    work: usize,
    allowed: usize,
}

impl Reader<'_> {
    /// The next message, which is going to be applied to `board`.
    fn next(&mut self, board: Option<&Board>) -> Result<Option<ServerMessage>, TooCostly> {
        let Some(bytes) = self.frames.next() else { return Ok(None) };
        cost::check_length(bytes)?;
        let Ok(mut message) = Encoding::Binary.decode_server(bytes) else { return Ok(None) };
        if self.work > WORK_WITH_CHECK_SUMS {
            drop_check_sums(&mut message);
        }
        self.work += cost::work_of(&message, board)?;
        if self.work > self.allowed { Err(TooCostly) } else { Ok(Some(message)) }
    }

    /// Reads up to and including the first snapshot.
    fn first_scene(&mut self) -> Result<Scene, ReplayError> {
        let mut roster = Roster::default();
        let mut status = Status::default();
        let mut party = Party::default();
        loop {
            match self.next(None)?.ok_or(ReplayError::Empty)? {
                ServerMessage::Roster(latest) => roster = latest,
                ServerMessage::Status(latest) => status = latest,
                ServerMessage::Snapshot(deal) => {
                    let mut view = view_of(*deal).map_err(|_| ReplayError::Empty)?;
                    view.outfits = party.outfits.clone();
                    cost::check_board(&view.board)?;
                    return Ok(Scene { view, roster, status, party });
                }
                other => party.follow(other),
            }
        }
    }
}
