//! One player's own records, and handing them over to a second device.

use super::{Entry, ReplayId, Totals};
use serde::{Deserialize, Serialize};

/// The daily game's list for one date, and the asker's part in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Daily {
    /// The date, in days since 1970 in UTC.
    pub day: u32,
    /// The best people of that date.
    pub entries: Vec<Entry>,
    /// How many people have a score on it.
    pub players: u32,
    /// The asker's best on it, also if that is too low for the list.
    pub yours: Option<Placing>,
    /// The asker's streak.
    pub streak: Streak,
}

/// An entry, and where it stands among all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    /// Counted from 1.
    pub place: u32,
    /// The entry.
    pub entry: Entry,
}

/// Dates in a row on which a player had a ranked score in the daily game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Streak {
    /// The run that reaches today or yesterday, or 0 if there is none.
    pub days: u32,
    /// The longest run so far.
    pub longest: u32,
}

/// What a server knows of the first player behind a key.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Each mode that they have played, the most played first.
    pub modes: Vec<ModeRecord>,
    /// Their latest results, the latest first.
    pub recent: Vec<PastGame>,
    /// Their streak in the daily game.
    pub streak: Streak,
}

/// A player's figures in one mode.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModeRecord {
    /// The mode.
    pub mode: String,
    /// The figures.
    pub totals: Totals,
    /// The replay of their best, if it is kept.
    pub replay: Option<ReplayId>,
}

/// One of a player's results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    /// The mode.
    pub mode: String,
    /// Points.
    pub score: u32,
    /// Steps taken, or taken beyond par.
    pub steps: u32,
    /// Whether they won.
    pub won: bool,
    /// Whether it ranked.
    pub ranked: bool,
    /// When it ended, in seconds since 1970.
    pub at: u64,
    /// Its replay, if that is kept.
    pub replay: Option<ReplayId>,
}

/// What a device keeps for itself, and sends along to the one that it is paired with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Belongings {
    /// The player's name, which may be empty.
    pub name: String,
    /// The best figure in each stage of the journey that has one.
    pub journey: Vec<(String, u32)>,
}

/// What a pairing code is exchanged for. The key is left out of `Debug`.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handover {
    /// The key to use on this server from now on.
    pub key: String,
    /// What the first device sent along.
    pub belongings: Belongings,
}

impl std::fmt::Debug for Handover {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Handover").field("belongings", &self.belongings).finish_non_exhaustive()
    }
}
