//! Scores and replays, as the server reports them.

use crate::rules::Tick;
use serde::{Deserialize, Serialize};

/// Names a stored replay. Below 2^53, so that it survives JavaScript.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ReplayId(pub u64);

/// The best scores in one mode, each player at most once in a list.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Leaderboard {
    /// The mode.
    pub mode: String,
    /// The best ever.
    pub all_time: Vec<Entry>,
    /// The best since Monday, 00:00 UTC. In the daily game, those of today.
    pub week: Vec<Entry>,
    /// The asker's own figures, if they have any.
    pub yours: Option<Totals>,
}

/// One line of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// The name that the player used.
    pub name: String,
    /// Points.
    pub score: u32,
    /// Steps taken, or taken beyond par. Fewer breaks a tie.
    pub steps: u32,
    /// When, in seconds since 1970.
    pub at: u64,
    /// The game's replay, if it is kept and the asker may see it.
    pub replay: Option<ReplayId>,
    /// Where in the replay this life began.
    pub from_tick: Tick,
    /// Whether it is the asker's.
    pub yours: bool,
}

/// One player's figures in one mode.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Totals {
    /// Their best ranked score.
    pub best: u32,
    /// Games or lives played.
    pub games: u64,
    /// Games won.
    pub wins: u64,
    /// Points in all.
    pub points: u64,
}

/// One stored replay.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReplayInfo {
    /// What to ask for.
    pub id: ReplayId,
    /// The mode.
    pub mode: String,
    /// When it ended, in seconds since 1970.
    pub at: u64,
    /// How long it lasts.
    pub seconds: u32,
}

/// How the asker did in a replay. Where it has several lives or players of theirs, this is the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReplayScore {
    /// The replay.
    pub id: ReplayId,
    /// Points.
    pub score: u32,
    /// Steps taken, or taken beyond par.
    pub steps: u32,
    /// Whether they won.
    pub won: bool,
}
