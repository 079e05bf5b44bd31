//! Who an outcome is about, and whether a result ranks.

use super::Kind;
use crate::open_enum::open_enum;
use crate::rules::SeatId;
use serde::{Deserialize, Serialize};

/// Who sat in a seat when a round or match ended. It holds after they have left, and after the seat is taken again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finisher {
    /// The seat, as the outcome names it.
    pub seat: SeatId,
    /// Their name.
    pub name: String,
    /// Person, program or bot.
    pub kind: Kind,
    /// 0 or 1, in modes with teams.
    pub team: Option<u8>,
    /// Whether they played on the connection that this is sent to, or on one that it has resumed.
    pub yours: bool,
}

/// Whether one of a connection's lives or matches ranks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ranking {
    /// Whose.
    pub seat: SeatId,
    /// Why it does not rank, or `None` if it does.
    pub unranked: Option<Unranked>,
    /// Whether this is the verdict on one that has just ended. If not, it is about the one under way, or the next.
    pub ended: bool,
}

open_enum! {
    /// Why a result does not rank.
    Unranked {
        /// The rules, the map or the speed differ from the built-in mode's.
        Changed = 0 "changed",
        /// The autopilot or a stand-in steered.
        Assisted = 1 "assisted",
        /// A classic was not played alone.
        Company = 2 "company",
        /// Too few rivals were playing, for some or all of the time.
        FewRivals = 3 "few-rivals",
        /// The player had help with a puzzle, or chose its deal.
        Helped = 4 "helped",
    }
}
