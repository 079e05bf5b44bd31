//! The ways in which a board can change. The step, diffs and snapshots are all lists of these.

use super::{Area, Cell, Direction, Item};
use crate::open_enum::open_enum;
use serde::{Deserialize, Serialize};

/// The number of steps since a board was dealt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    /// The tick `steps` later.
    pub fn after(self, steps: u32) -> Self {
        Self(self.0.saturating_add(steps))
    }

    /// Steps from `earlier` to this tick, or 0 if it is not earlier.
    pub fn since(self, earlier: Self) -> u32 {
        self.0.saturating_sub(earlier.0)
    }
}

/// A player's place in a room, from 0. A seat has at most one snake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct SeatId(pub u8);

impl SeatId {
    /// The seat's position in a table of seats.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

open_enum! {
    /// What a cell is made of.
    Ground {
        /// Open.
        Floor = 0 "floor",
        /// Deadly.
        Wall = 1 "wall",
        /// Open, but about to become a wall.
        Closing = 2 "closing",
    }
}

open_enum! {
    /// The rule that killed a snake.
    Cause {
        /// It hit a wall or the edge.
        Wall = 0 "wall",
        /// It hit its own body.
        Itself = 1 "itself",
        /// It hit another snake's body.
        Body = 2 "body",
        /// Its head met the head of a longer snake.
        Longer = 3 "longer",
        /// Its head met another, and neither had the right of way.
        HeadOn = 4 "head-on",
        /// Two heads ran through each other.
        Swap = 5 "swap",
        /// Its health ran out.
        Starved = 6 "starved",
        /// A hazard took the last of its health.
        Hazard = 7 "hazard",
        /// The board closed over it.
        Closed = 8 "closed",
        /// It had no legal move left.
        Trapped = 9 "trapped",
        /// Its player left.
        Left = 10 "left",
    }
}

/// How a snake died.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Death {
    /// Whose snake.
    pub seat: SeatId,
    /// The deciding rule.
    pub cause: Cause,
    /// Where its head was.
    pub cell: Cell,
    /// The rival that had shut it in, or else the snake that it hit, which may be itself.
    pub by: Option<SeatId>,
}

impl Death {
    /// The other snake that caused it, if one did.
    pub fn killer(&self) -> Option<SeatId> {
        self.by.filter(|&by| by != self.seat)
    }
}

/// Where and when a snake is expected to appear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    /// The cell of its head.
    pub cell: Cell,
    /// The way it will go.
    pub heading: Direction,
    /// The tick on which it appears, if the cell is still safe.
    pub at: Tick,
}

/// Up to 255 directions: a list in JSON, and a count followed by two bits each in bincode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps(pub Vec<Direction>);

/// One change to a board. Applying it takes geometry but no rules.
///
/// This list is closed: `snake.v1` clients cannot skip a change that they don't know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs)]
pub enum Change {
    /// Every snake, in seat order, moves one cell.
    Move(Steps),
    /// One snake moves any number of cells. With no steps, it says that the snake is boosting.
    Path { seat: SeatId, steps: Steps },
    /// A snake's length is set, and cells beyond it go at once. With `None` its tail never leaves.
    Resize { seat: SeatId, length: Option<u16> },
    /// A snake eats what lay under its head. Anything worth points counts as a food.
    Eat { seat: SeatId, item: Item, points: u16 },
    /// An item appears, to fade at `until` if that is given.
    Put { cell: Cell, item: Item, until: Option<Tick> },
    /// An item goes without being eaten.
    Clear { cell: Cell },
    /// A snake appears, head first.
    Spawn { seat: SeatId, cells: Vec<Cell>, heading: Direction, length: Option<u16> },
    /// A snake dies and leaves the board.
    Die(Death),
    /// A snake's arrival is announced, moved or called off.
    Announce { seat: SeatId, arrival: Option<Arrival> },
    /// A seat's score and count of foods are set.
    Score { seat: SeatId, score: u32, foods: u32 },
    /// A snake's health is set.
    Health { seat: SeatId, health: u8 },
    /// A snake touches no other up to and including the tick `until`.
    Ghost { seat: SeatId, until: Tick },
    /// A snake faces a new way without moving.
    Face { seat: SeatId, heading: Direction },
    /// The ground of some cells is set.
    Fill { area: Area, ground: Ground },
    /// The number of hazards on some cells is set.
    Hazard { area: Area, layers: u8 },
    /// The time from this tick to the next is set.
    Pace { step_us: u32 },
    /// The check sum of the board as it stands here.
    Check([u8; 4]),
}
