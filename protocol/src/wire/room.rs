//! How a room describes itself: its code, its settings and its players.

use crate::open_enum::open_enum;
use crate::rules::SeatId;
use serde::{Deserialize, Serialize};
use std::fmt;

/// No vowels, so that a code spells no word, and nothing that looks like a digit.
const ALPHABET: &[u8; 20] = b"BCDFGHJKLMNPQRSTVWXZ";

/// Five letters that name a room.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct RoomCode([u8; 5]);

/// Text that is not a room code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a room code is five consonants, such as KXMPT")]
pub struct BadRoomCode;

impl RoomCode {
    /// The code that a random number stands for.
    pub fn from_number(mut number: u64) -> Self {
        Self(std::array::from_fn(|_| {
            let letter = ALPHABET[(number % 20) as usize];
            number /= 20;
            letter
        }))
    }
}

impl std::str::FromStr for RoomCode {
    type Err = BadRoomCode;

    /// Takes any letter case, and ignores spaces and dashes.
    fn from_str(text: &str) -> Result<Self, BadRoomCode> {
        let letters: String = text.chars().filter(|&c| !c.is_whitespace() && c != '-').collect();
        let code: [u8; 5] = letters.to_ascii_uppercase().as_bytes().try_into().map_err(|_| BadRoomCode)?;
        if code.iter().all(|letter| ALPHABET.contains(letter)) { Ok(Self(code)) } else { Err(BadRoomCode) }
    }
}

impl TryFrom<String> for RoomCode {
    type Error = BadRoomCode;

    fn try_from(text: String) -> Result<Self, BadRoomCode> {
        text.parse()
    }
}

impl From<RoomCode> for String {
    fn from(code: RoomCode) -> Self {
        code.0.map(char::from).iter().collect()
    }
}

impl fmt::Display for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

impl fmt::Debug for RoomCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

open_enum! {
    /// How well the server's bots play.
    Skill {
        /// Makes a beginner's mistakes.
        Easy = 0 "easy",
        /// Finds food and avoids dead ends.
        Normal = 1 "normal",
        /// Plans for space and cuts rivals off.
        Hard = 2 "hard",
    }
}

open_enum! {
    /// Who plays a seat.
    Kind {
        /// A person.
        Person = 0 "person",
        /// A connected program that said so.
        Program = 1 "program",
        /// One of the server's own bots.
        Bot = 2 "bot",
    }
}

/// What a room's owner can choose.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    /// The room's name in the list.
    pub name: String,
    /// A mode that the server offers.
    pub mode: String,
    /// A map that the server offers, in place of the mode's own board.
    pub map: Option<String>,
    /// Percent of the mode's speed, from 50 to 200.
    pub speed: u16,
    /// How many bots play, as far as people leave seats free.
    pub bots: u8,
    /// How well they play.
    pub skill: Skill,
    /// Whether the room is listed.
    pub public: bool,
    /// Whether nobody else can join, so that it can be paused. Fixed at creation.
    pub solo: bool,
    /// Whether the server steers the owner's snake in a solo room.
    pub autopilot: bool,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            name: String::new(),
            mode: "arena".into(),
            map: None,
            speed: 100,
            bots: 0,
            skill: Skill::Normal,
            public: false,
            solo: false,
            autopilot: false,
        }
    }
}

/// Who sits in a seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// The seat.
    pub seat: SeatId,
    /// Their name. Names need not be unique.
    pub name: String,
    /// Person, program or bot.
    pub kind: Kind,
    /// 0 or 1, in modes with teams.
    pub team: Option<u8>,
    /// Whether they are ready to start.
    pub ready: bool,
    /// Whether their connection has dropped, and a bot steers for them.
    pub away: bool,
    /// Whether their connection owns the room.
    pub owner: bool,
    /// Rounds won in this match.
    pub wins: u16,
}

/// A room's settings and players.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Roster {
    /// The settings.
    pub setup: Setup,
    /// The players, in seat order.
    pub players: Vec<Player>,
    /// How many connections only watch.
    pub watchers: u16,
}

impl Roster {
    /// Who sits in a seat.
    pub fn player(&self, seat: SeatId) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }
}

/// A room, as a list shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    /// Its code.
    pub code: RoomCode,
    /// Its name, which may be empty.
    pub name: String,
    /// Its mode.
    pub mode: String,
    /// Seats taken, not counting the server's bots.
    pub players: u8,
    /// Seats in all.
    pub seats: u8,
    /// Whether a game is under way.
    pub playing: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_is_read_as_people_type_it() {
        assert_eq!(" kx-m Pt ".parse::<RoomCode>().unwrap().to_string(), "KXMPT");
        for text in ["", "KXMP", "KXMPTT", "KXMP0", "ÑXMP"] {
            assert_eq!(text.parse::<RoomCode>(), Err(BadRoomCode));
        }
    }
}
