//! How a match is shaped and how it stands: the owner's options, a cup's table, and the titles at the end.

use crate::open_enum::open_enum;
use crate::rules::{Leg, SeatId};
use serde::{Deserialize, Serialize};

/// What a room's owner can change about its mode. The default changes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Options {
    /// The rounds that it takes to win, from 1 to 20. A cup takes the points of about so many.
    pub rounds: Option<u8>,
    /// Whether items appear.
    pub items: Option<bool>,
    /// What a cup plays. If it is empty, the mode's own list is played.
    pub playlist: Vec<Leg>,
    /// Whether the players choose each next round of a cup, among three of its list.
    pub vote: bool,
}

/// How a cup stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cup {
    /// The points that win it.
    pub target: u32,
    /// Everyone who has a seat, best first.
    pub table: Vec<CupRow>,
    /// Who is near enough to win it in the round under way, or between rounds in the next.
    pub match_point: Vec<SeatId>,
    /// What is on the board.
    pub leg: Leg,
    /// Between two rounds, what comes next. Where there are several, the players vote.
    pub next: Vec<Candidate>,
}

/// One player's line of a cup's table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CupRow {
    /// Whose.
    pub seat: SeatId,
    /// Points from all finished rounds.
    pub points: u32,
    /// The rivals outlived in the latest finished round.
    pub outlived: u16,
    /// The kills in that round.
    pub kills: u16,
}

/// Something that the next round of a cup may play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    /// What.
    pub leg: Leg,
    /// The seats that have voted for it.
    pub votes: Vec<SeatId>,
}

open_enum! {
    /// What a title is given for.
    Feat {
        /// The value is the number of kills.
        MostKills = 0 "most-kills",
        /// The value is the greatest length reached.
        LongestSnake = 1 "longest-snake",
        /// The value is how few free cells were within three steps, with a rival right beside the head.
        ClosestEscape = 2 "closest-escape",
    }
}

/// Something that one player did best in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Title {
    /// What.
    pub feat: Feat,
    /// Who, as the outcome names them.
    pub seat: SeatId,
    /// By what figure.
    pub value: u32,
}
