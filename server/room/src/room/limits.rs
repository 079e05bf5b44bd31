//! What the host of a room offers and allows.

use crate::catalog::Catalog;
use snake_protocol::rules::{MAX_SEATS, MAX_SIDE};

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
        }
    }
}
