//! What the host of a room offers and allows.

use super::names::clean_name;
use crate::WordList;
use crate::catalog::Catalog;
use snake_protocol::rules::{MAX_SEATS, MAX_SIDE};
use snake_protocol::wire::{Offers, Setup};
use std::time::Duration;

/// The client messages since version 1.0, by their names.
const REQUESTS: &[&str] = &[
    "rename",
    "sit",
    "boost",
    "dash_turn",
    "options",
    "vote",
    "dress",
    "emote",
    "say",
    "watch",
    "queue",
    "kick_watcher",
    "spare",
    "puzzle",
];

/// What rooms may play, and how large they may be. Start from the default and set what differs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The modes and maps on offer.
    pub catalog: Catalog,
    /// Cells along either side of a board.
    pub max_board_side: u8,
    /// Bots in one room.
    pub max_bots: u8,
    /// Watchers in one room.
    pub max_watchers: usize,
    /// Characters in a player's name. A room's may have twice as many.
    pub max_name_length: usize,
    /// Bots fill a quick play room up to this many snakes.
    pub quick_snakes: u8,
    /// What quick play rooms change to at their next break. With none, they keep what they were opened with.
    pub quick_play: Option<Setup>,
    /// Words that the names of players and rooms, and lines of chat, may not hold.
    pub blocked_words: WordList,
    /// Whether private rooms have text chat.
    pub chat: bool,
    /// Whether a room's owner may upload a map and rules of their own.
    pub uploads: bool,
    /// How long a solo game waits for its player. Nobody else waits for them, and a phone may have put it to sleep.
    pub solo_hold: Duration,
}

impl Limits {
    /// The name that a player who asks for `wanted` is given. If it is empty, they are named after their seat.
    pub fn player_name(&self, wanted: &str) -> String {
        self.allowed_name(wanted, self.max_name_length)
    }

    /// The name that a room is given for `wanted`, which may be empty.
    pub(super) fn room_name(&self, wanted: &str) -> String {
        self.allowed_name(wanted, 2 * self.max_name_length)
    }

    fn allowed_name(&self, wanted: &str, longest: usize) -> String {
        let name = clean_name(wanted, longest);
        if self.blocked_words.blocks(&name) { String::new() } else { name }
    }

    /// What a client may ask of rooms under these limits.
    pub fn offers(&self) -> Offers {
        Offers {
            requests: REQUESTS
                .iter()
                .copied()
                .chain(self.uploads.then_some("upload"))
                .map(str::to_owned)
                .collect(),
            modes: self.catalog.mode_offers(),
            maps: self.catalog.map_offers(),
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            catalog: Catalog::default(),
            max_board_side: MAX_SIDE,
            max_bots: MAX_SEATS - 1,
            max_watchers: 64,
            max_name_length: 16,
            quick_snakes: 5,
            quick_play: None,
            blocked_words: WordList::default(),
            chat: true,
            uploads: true,
            solo_hold: Duration::from_secs(600),
        }
    }
}
