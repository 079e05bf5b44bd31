//! The public state of a game, and what can be asked of it.

mod apply;
mod summary;

use super::{Arrival, Cell, Direction, Grid, Ground, Item, MAX_SIDE, SeatId, Snake, Tick};
use std::collections::BTreeMap;
use std::sync::Arc;

const MAX_PORTALS: usize = 26;

/// A change that does not fit the board. The board may be left half changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BadChange {
    #[error("the board's size or portals are out of range")]
    Grid,
    #[error("a cell is off the board")]
    OffBoard,
    #[error("a seat has no snake, or already has one")]
    Seat,
    #[error("a snake's length is out of range")]
    Length,
    #[error("a tick was skipped")]
    Gap,
    #[error("the board's check sum differs")]
    Check,
}

/// An item on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lying {
    /// What it is.
    pub item: Item,
    /// The tick on which it fades, if it does.
    pub until: Option<Tick>,
}

/// What a seat has earned. It outlasts the seat's snake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Points.
    pub score: u32,
    /// Foods eaten.
    pub foods: u32,
}

#[derive(Clone, Debug, Default)]
struct Seat {
    snake: Option<Snake>,
    arrival: Option<Arrival>,
    tally: Tally,
}

/// Everything that players can see. Two boards are equal when their snapshots are.
#[derive(Clone, Debug)]
pub struct Board {
    grid: Grid,
    tick: Tick,
    step_us: u32,
    /// `Ground` codes, row by row.
    /// Copies of a board share this until it changes, which in most modes it never does.
    ground: Arc<[u8]>,
    /// Snake segments on each cell, so that a step needn't search the bodies.
    segments: Vec<u8>,
    hazards: BTreeMap<Cell, u8>,
    items: BTreeMap<Cell, Lying>,
    seats: Vec<Seat>,
    walls: usize,
    covered: usize,
}

impl Board {
    /// An empty board at the given tick.
    pub fn new(grid: Grid, tick: Tick) -> Result<Self, BadChange> {
        let sides_fit = [grid.width, grid.height].iter().all(|side| (1..=MAX_SIDE).contains(side));
        let portals_fit = grid.portals.len() <= MAX_PORTALS
            && grid.portals.as_flattened().iter().all(|&cell| grid.contains(cell));
        if !sides_fit || !portals_fit {
            return Err(BadChange::Grid);
        }
        Ok(Self {
            tick,
            step_us: 0,
            ground: vec![Ground::Floor.code(); grid.area()].into(),
            segments: vec![0; grid.area()],
            hazards: BTreeMap::new(),
            items: BTreeMap::new(),
            seats: Vec::new(),
            walls: 0,
            covered: 0,
            grid,
        })
    }

    /// The board's shape.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The latest tick.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// Microseconds from this tick to the next, or 0 if there is no clock.
    pub fn step_us(&self) -> u32 {
        self.step_us
    }

    /// A seat's snake, if it has one.
    pub fn snake(&self, seat: SeatId) -> Option<&Snake> {
        self.seats.get(seat.index())?.snake.as_ref()
    }

    /// The snakes, in seat order.
    pub fn snakes(&self) -> impl Iterator<Item = (SeatId, &Snake)> {
        self.numbered_seats().filter_map(|(id, seat)| Some((id, seat.snake.as_ref()?)))
    }

    /// The announced snakes, in seat order.
    pub fn arrivals(&self) -> impl Iterator<Item = (SeatId, Arrival)> {
        self.numbered_seats().filter_map(|(id, seat)| Some((id, seat.arrival?)))
    }

    /// What a seat has earned.
    pub fn tally(&self, seat: SeatId) -> Tally {
        self.seats.get(seat.index()).map(|seat| seat.tally).unwrap_or_default()
    }

    /// Foods eaten by all seats together.
    pub fn foods_eaten(&self) -> u32 {
        self.seats.iter().fold(0, |sum, seat| sum.saturating_add(seat.tally.foods))
    }

    /// The seat with the most points, unless another has as many.
    pub fn leader(&self) -> Option<SeatId> {
        let best = self.seats.iter().map(|seat| seat.tally.score).max().filter(|&score| score > 0)?;
        let mut leaders = self.numbered_seats().filter(|(_, seat)| seat.tally.score == best);
        let (leader, _) = leaders.next()?;
        leaders.next().is_none().then_some(leader)
    }

    /// The items, by column and then row.
    pub fn items(&self) -> &BTreeMap<Cell, Lying> {
        &self.items
    }

    /// The hazard cells, each with its number of layers.
    pub fn hazards(&self) -> &BTreeMap<Cell, u8> {
        &self.hazards
    }

    /// What a cell is made of.
    pub fn ground(&self, cell: Cell) -> Ground {
        let code = self.ground[self.grid.index(cell)];
        Ground::KNOWN.get(usize::from(code)).copied().unwrap_or(Ground::Unknown(code))
    }

    /// How many snake segments lie on a cell.
    pub fn segments(&self, cell: Cell) -> u8 {
        self.segments[self.grid.index(cell)]
    }

    /// Whether a snake could stand on a cell: it is neither a wall nor a portal.
    pub fn is_open(&self, cell: Cell) -> bool {
        self.ground(cell) != Ground::Wall && self.grid.twin(cell).is_none()
    }

    /// Whether a cell is open and holds neither a snake nor an item.
    pub fn is_free(&self, cell: Cell) -> bool {
        self.segments(cell) == 0 && self.is_open(cell) && !self.items.contains_key(&cell)
    }

    /// Where a step leads, unless that is a wall or off the board.
    pub fn passage(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        self.grid.next(cell, direction).filter(|&next| self.ground(next) != Ground::Wall)
    }

    /// How many open cells there are.
    pub fn open_cells(&self) -> usize {
        self.grid.area().saturating_sub(self.walls + 2 * self.grid.portals.len())
    }

    /// How many open cells no snake covers.
    pub fn uncovered_cells(&self) -> usize {
        self.open_cells().saturating_sub(self.covered)
    }

    fn numbered_seats(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        (0..).map(SeatId).zip(&self.seats)
    }
}
