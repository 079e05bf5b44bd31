//! Being together: who is here, how their snakes look, and what they say.

use crate::open_enum::open_enum;
use crate::rules::SeatId;
use serde::{Deserialize, Serialize};

/// How many colours a snake can have.
pub const COLOURS: u8 = 16;
/// How many patterns a snake can have.
pub const PATTERNS: u8 = 8;
/// The most characters in a line of chat.
pub const MAX_LINE: usize = 120;
/// Colours come in this many degrees of lightness, by turns.
const TONES: u8 = 4;

/// How a snake looks. What the numbers stand for is up to the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outfit {
    /// Below [`COLOURS`].
    pub colour: u8,
    /// Below [`PATTERNS`].
    pub pattern: u8,
}

impl Outfit {
    /// What a seat wears if nobody has chosen. No two of the first sixteen clash, and no two of all are equal.
    pub fn of_seat(seat: SeatId) -> Self {
        let colour = seat.0 % COLOURS;
        Self { colour, pattern: (colour / TONES + seat.0 / COLOURS * 3) % PATTERNS }
    }

    /// How light its colour is. Colours of one tone may look alike in grey, or to a colour-blind player.
    pub fn tone(self) -> u8 {
        self.colour % TONES
    }

    /// Whether the two could be taken for each other.
    pub fn clashes_with(self, other: Self) -> bool {
        self.colour == other.colour || (self.tone() == other.tone() && self.pattern == other.pattern)
    }
}

/// Names one member of a room for as long as they stay, whatever their name and seats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberTag(pub u32);

/// Everyone in a room but its bots.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Company {
    /// In the order that they came.
    pub people: Vec<Person>,
    /// Whether they may chat.
    pub has_chat: bool,
}

/// One member of a room: the players at one computer, or a watcher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    /// Who.
    pub id: MemberTag,
    /// The name of their first player, or the one that they watch under.
    pub name: String,
    /// Their seats. A watcher has none.
    pub seats: Vec<SeatId>,
    /// A watcher's place in the queue for seats, from 1.
    pub queued: Option<u16>,
}

/// Who said something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speaker {
    /// Who.
    pub id: MemberTag,
    /// Their name at the time.
    pub name: String,
    /// Their first seat, unless they watch.
    pub seat: Option<SeatId>,
}

open_enum! {
    /// Something to say without words.
    Emote {
        /// A wave.
        Hello = 0 "hello",
        /// Laughter.
        Laugh = 1 "laugh",
        /// Admiration.
        Wow = 2 "wow",
        /// Embarrassment.
        Oops = 3 "oops",
        /// Mock anger.
        Angry = 4 "angry",
        /// Thanks for the game.
        GoodGame = 5 "good-game",
    }
}
