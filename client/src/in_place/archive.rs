//! What a server in place keeps on its shelf: the records, the pieces of each replay, and the room.
//!
//! The room is written as JSON. The code that reads a server's MessagePack would add a fifth to the download.

use super::Shelf;
use super::records::Records;
use serde::Serialize;
use snake_protocol::wire::{Question, ReplayId, ReplayInfo, ServerMessage};
use snake_room::calendar::day;
use snake_room::records::{ReplayPiece, Write};
use snake_room::{Checkpoint, LinkId};
use std::io;

const RECORDS: &str = "records";
const ROOM: &str = "room";

/// A piece's key is this and its offset, so each piece leads to the next.
fn replay_prefix(id: ReplayId) -> String {
    format!("replay.{}.", id.0)
}

/// Seconds since 1970.
fn date() -> u64 {
    macroquad::miniquad::date::now() as u64
}

/// Days since 1970, in UTC.
pub(super) fn today() -> u32 {
    day(date())
}

pub(super) struct Archive {
    shelf: Box<dyn Shelf>,
}

impl Archive {
    pub(super) fn new(shelf: Box<dyn Shelf>) -> Self {
        Self { shelf }
    }

    pub(super) fn room(&self) -> Option<Checkpoint> {
        serde_json::from_slice(&self.shelf.get(ROOM)?).ok()
    }

    pub(super) fn keep_room(&mut self, state: &impl Serialize) {
        let saved =
            serde_json::to_vec(state).map_err(io::Error::other).and_then(|json| self.shelf.put(ROOM, &json));
        // An older one would count again the results that have been saved since.
        if saved.is_err() {
            self.forget_room();
        }
    }

    pub(super) fn forget_room(&mut self) {
        self.shelf.remove_all(ROOM);
    }

    /// Saves something. For a result, it returns whom to tell how that went.
    pub(super) fn save(&mut self, write: Write) -> Option<(LinkId, ServerMessage)> {
        match write {
            Write::Result(result) => {
                let saved = self.change(|records| records.add_result(&result, date()));
                let (link, seat) = result.player?;
                let receipt = |best| ServerMessage::Saved { seat, score: result.score, best };
                return Some((link, saved.map_or(ServerMessage::NotSaved, receipt)));
            }
            Write::Replay(piece) => {
                let prefix = replay_prefix(piece.id);
                if self.add_piece(*piece).is_err() {
                    self.shelf.remove_all(&prefix);
                }
            }
            // If this fails, the next result brings the new name.
            Write::Rename(renaming) => {
                drop(self.change(|records| records.rename(renaming.slot, &renaming.name)))
            }
            _ => {}
        }
        None
    }

    pub(super) fn answer(&self, question: Question) -> io::Result<ServerMessage> {
        let records = self.records()?;
        Ok(match question {
            Question::Leaderboard { mode, programs: false } => {
                ServerMessage::Leaderboard(records.leaderboard(mode, date()))
            }
            Question::Leaderboard { mode, programs: true } => {
                ServerMessage::Leaderboard(Records::default().leaderboard(mode, date()))
            }
            Question::Daily => ServerMessage::Daily(Box::new(records.daily(date()))),
            Question::Profile => ServerMessage::Profile(Box::new(records.profile(date()))),
            Question::Replays => ServerMessage::Replays(records.replays()),
            Question::ReplayScores => ServerMessage::ReplayScores(records.replay_scores()),
            Question::Replay(id) => ServerMessage::Replay(self.replay(id)),
            _ => return Err(io::ErrorKind::Unsupported.into()),
        })
    }

    fn add_piece(&mut self, piece: ReplayPiece) -> io::Result<()> {
        let ReplayPiece { id, offset, bytes, end, .. } = piece;
        self.shelf.put(&format!("{}{offset}", replay_prefix(id)), &bytes)?;
        let Some(end) = end else { return Ok(()) };
        let size = offset + bytes.len();
        if self.replay(id).len() != size {
            return Err(io::Error::other("an earlier piece was not saved"));
        }
        let info = ReplayInfo { id, mode: end.mode, at: date(), seconds: end.seconds };
        for dropped in self.change(|records| records.add_replay(info, size))? {
            self.shelf.remove_all(&replay_prefix(dropped));
        }
        Ok(())
    }

    fn replay(&self, id: ReplayId) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some(piece) = self.shelf.get(&format!("{}{}", replay_prefix(id), bytes.len()))
            && !piece.is_empty()
        {
            bytes.extend(piece);
        }
        bytes
    }

    /// They are read afresh each time, since another tab may have added to them.
    fn records(&self) -> io::Result<Records> {
        let Some(bytes) = self.shelf.get(RECORDS) else { return Ok(Records::default()) };
        serde_json::from_slice(&bytes)
            .map_err(|error| io::Error::other(format!("the scores on this device are damaged: {error}")))
    }

    /// Records that cannot be read are left as they are.
    fn change<T>(&mut self, change: impl FnOnce(&mut Records) -> T) -> io::Result<T> {
        let mut records = self.records()?;
        let outcome = change(&mut records);
        self.shelf.put(RECORDS, &serde_json::to_vec(&records)?)?;
        Ok(outcome)
    }
}
