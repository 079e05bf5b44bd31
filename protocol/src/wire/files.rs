//! A map or rules file that a room's owner brings along.

use super::{Goodbye, Reason, Setup};
use crate::open_enum::open_enum;
use serde::{Deserialize, Serialize};

/// In a setup, this comes before the name of a mode or map that the owner has uploaded.
pub const OWN_PREFIX: char = '@';
/// A piece of this many bytes fits a client's binary message.
const PIECE_BYTES: usize = 1800;

open_enum! {
    /// What a file holds.
    FileKind {
        /// A map.
        Map = 0 "map",
        /// A mode.
        Rules = 1 "rules",
    }
}

impl FileKind {
    /// The most bytes that an upload of this kind may have.
    pub fn max_bytes(self) -> usize {
        match self {
            Self::Map => 16 << 10,
            Self::Rules => 4 << 10,
            Self::Unknown(_) => 0,
        }
    }

    /// The refusal of an upload that has more.
    pub fn too_large(self) -> Goodbye {
        let detail = format!("an uploaded {} file has at most {} bytes", self.name(), self.max_bytes());
        Goodbye::new(Reason::TooLarge, detail)
    }
}

/// A whole file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SharedFile {
    /// What it holds.
    pub kind: FileKind,
    /// Its name, without an ending or [`OWN_PREFIX`]. It is somebody else's text, and no safe path.
    pub name: String,
    /// Its contents, comments included.
    pub text: String,
}

/// Part of a file that is being uploaded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Piece {
    /// Which file.
    pub kind: FileKind,
    /// How many bytes came before. A piece with 0 begins the file afresh.
    pub offset: u32,
    /// The part.
    pub text: String,
}

impl SharedFile {
    /// The name by which a setup asks for it.
    pub fn setup_name(&self) -> String {
        format!("{OWN_PREFIX}{}", self.name)
    }

    /// Whether a setup asks for it.
    pub fn is_named_in(&self, setup: &Setup) -> bool {
        let asked = if self.kind == FileKind::Map { setup.map.as_ref() } else { Some(&setup.mode) };
        asked == Some(&self.setup_name())
    }

    /// The pieces to send, in order. There is at least one.
    pub fn pieces(&self) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut offset = 0;
        while offset < self.text.len() || pieces.is_empty() {
            let end = self.text.floor_char_boundary(offset + PIECE_BYTES);
            pieces.push(Piece {
                kind: self.kind,
                offset: offset as u32,
                text: self.text[offset..end].to_owned(),
            });
            offset = end;
        }
        pieces
    }
}
