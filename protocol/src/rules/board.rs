//! The public state of a game, and the one way to alter it: applying a [`Change`].

use super::{
    Area, Arrival, Cell, Change, Direction, Grid, Ground, Item, MAX_SEATS, MAX_SIDE, SeatId, Snake, Tick,
};
use std::collections::BTreeMap;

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
    ground: Vec<u8>,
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
            ground: vec![Ground::Floor.code(); grid.area()],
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

    /// The CRC-32 that [`Change::Check`] carries. `docs/protocol.md` lists the bytes that go in.
    pub fn check_sum(&self) -> [u8; 4] {
        let mut bytes = Vec::with_capacity(256);
        bytes.extend(self.tick.0.to_le_bytes());
        for (seat, snake) in self.snakes() {
            bytes.extend([seat.0, snake.heading as u8, snake.health]);
            bytes.extend(snake.target.unwrap_or(0).to_le_bytes());
            bytes.extend(self.tally(seat).score.to_le_bytes());
            bytes.extend(snake.cells.iter().flat_map(|cell| [cell.x, cell.y]));
        }
        bytes.extend(self.items.iter().flat_map(|(cell, lying)| [cell.x, cell.y, lying.item.code()]));
        bytes.extend(self.hazards.iter().flat_map(|(cell, &layers)| [cell.x, cell.y, layers]));
        let mut crc = crc32fast::Hasher::new();
        crc.update(&bytes);
        crc.update(&self.ground);
        crc.finalize().to_be_bytes()
    }

    /// The changes that turn an empty board of this grid into this one.
    pub(crate) fn contents(&self) -> Vec<Change> {
        let mut changes = vec![Change::Pace { step_us: self.step_us }];
        for (y, row) in (0..).zip(self.ground.chunks(usize::from(self.grid.width))) {
            let mut x = 0;
            for run in row.chunk_by(|a, b| a == b) {
                let from = Cell::new(x, y);
                x += run.len() as u8;
                if self.ground(from) != Ground::Floor {
                    let area = Area { from, to: Cell::new(x - 1, y) };
                    changes.push(Change::Fill { area, ground: self.ground(from) });
                }
            }
        }
        changes
            .extend(self.hazards.iter().map(|(&cell, &layers)| Change::Hazard { area: cell.into(), layers }));
        changes.extend(self.items.iter().map(|(&cell, &Lying { item, until })| Change::Put {
            cell,
            item,
            until,
        }));
        for (seat, Seat { snake, arrival, tally }) in self.numbered_seats() {
            if let Some(snake) = snake {
                let Snake { heading, health, ghost_until: until, .. } = *snake;
                let cells = snake.cells.iter().copied().collect();
                changes.push(Change::Spawn { seat, cells, heading, length: snake.target });
                changes.extend((health > 0).then_some(Change::Health { seat, health }));
                changes.extend((until > Tick(0)).then_some(Change::Ghost { seat, until }));
            }
            changes.extend(arrival.map(|_| Change::Announce { seat, arrival: *arrival }));
            let Tally { score, foods } = *tally;
            changes.extend((*tally != Tally::default()).then_some(Change::Score { seat, score, foods }));
        }
        changes
    }

    /// Moves on to the next tick, before any of its changes.
    pub fn begin_tick(&mut self) {
        self.tick = self.tick.after(1);
        for snake in self.seats.iter_mut().filter_map(|seat| seat.snake.as_mut()) {
            (snake.came_from, snake.vacated) = (None, None);
        }
    }

    /// Applies one change. It never panics, whoever wrote the change.
    pub fn apply(&mut self, change: &Change) -> Result<(), BadChange> {
        match *change {
            Change::Move(ref steps) => {
                let mut steps = steps.0.iter();
                for seat in (0..self.seats.len() as u8).map(SeatId) {
                    if self.snake(seat).is_some() {
                        self.advance(seat, *steps.next().ok_or(BadChange::Seat)?)?;
                    }
                }
            }
            Change::Path { seat, ref steps } => {
                steps.0.iter().try_for_each(|&step| self.advance(seat, step))?
            }
            Change::Resize { length: Some(0), .. } => return Err(BadChange::Length),
            Change::Resize { seat, length } => {
                self.snake_mut(seat)?.target = length;
                self.trim(seat)?;
            }
            Change::Eat { seat, points, .. } => {
                let head = self.snake_mut(seat)?.head();
                self.items.remove(&head);
                let tally = &mut self.seat_mut(seat)?.tally;
                tally.score = tally.score.saturating_add(points.into());
                tally.foods = tally.foods.saturating_add((points > 0).into());
            }
            Change::Put { cell, item, until } => {
                self.items.insert(self.checked(cell)?, Lying { item, until });
            }
            Change::Clear { cell } => {
                self.items.remove(&cell);
            }
            Change::Spawn { seat, ref cells, heading, length } => self.spawn(seat, cells, heading, length)?,
            Change::Die(death) => {
                let snake = self.seat_mut(death.seat)?.snake.take().ok_or(BadChange::Seat)?;
                snake.cells.into_iter().for_each(|cell| self.uncover(cell));
            }
            Change::Announce { seat, arrival } => {
                arrival.map(|arrival| self.checked(arrival.cell)).transpose()?;
                self.seat_mut(seat)?.arrival = arrival;
            }
            Change::Score { seat, score, foods } => self.seat_mut(seat)?.tally = Tally { score, foods },
            Change::Health { seat, health } => self.snake_mut(seat)?.health = health,
            Change::Ghost { seat, until } => self.snake_mut(seat)?.ghost_until = until,
            Change::Face { seat, heading } => self.snake_mut(seat)?.heading = heading,
            Change::Fill { area, ground } => {
                self.checked(area.to)?;
                for cell in area.cells() {
                    self.walls -= usize::from(self.ground(cell) == Ground::Wall);
                    self.walls += usize::from(ground == Ground::Wall);
                    self.ground[self.grid.index(cell)] = ground.code();
                }
            }
            Change::Hazard { area, layers } => {
                self.checked(area.to)?;
                for cell in area.cells() {
                    match layers {
                        0 => self.hazards.remove(&cell),
                        _ => self.hazards.insert(cell, layers),
                    };
                }
            }
            Change::Pace { step_us } => self.step_us = step_us,
            Change::Check(sum) if sum != self.check_sum() => return Err(BadChange::Check),
            Change::Check(_) => {}
        }
        Ok(())
    }

    fn numbered_seats(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        (0..).map(SeatId).zip(&self.seats)
    }

    fn checked(&self, cell: Cell) -> Result<Cell, BadChange> {
        self.grid.contains(cell).then_some(cell).ok_or(BadChange::OffBoard)
    }

    fn seat_mut(&mut self, seat: SeatId) -> Result<&mut Seat, BadChange> {
        if seat.0 < MAX_SEATS && seat.index() >= self.seats.len() {
            self.seats.resize_with(seat.index() + 1, Seat::default);
        }
        self.seats.get_mut(seat.index()).ok_or(BadChange::Seat)
    }

    fn snake_mut(&mut self, seat: SeatId) -> Result<&mut Snake, BadChange> {
        self.seats.get_mut(seat.index()).and_then(|seat| seat.snake.as_mut()).ok_or(BadChange::Seat)
    }

    fn spawn(
        &mut self,
        seat: SeatId,
        cells: &[Cell],
        heading: Direction,
        length: Option<u16>,
    ) -> Result<(), BadChange> {
        if !(1..=usize::from(length.unwrap_or(u16::MAX))).contains(&cells.len()) {
            return Err(BadChange::Length);
        }
        cells.iter().try_for_each(|&cell| self.checked(cell).map(drop))?;
        let seat = self.seat_mut(seat)?;
        if seat.snake.is_some() {
            return Err(BadChange::Seat);
        }
        (seat.snake, seat.arrival) = (Some(Snake::new(cells, heading, length)), None);
        cells.iter().for_each(|&cell| self.cover(cell));
        Ok(())
    }

    fn advance(&mut self, seat: SeatId, direction: Direction) -> Result<(), BadChange> {
        let from = self.snake_mut(seat)?.head();
        let to = self.grid.next(from, direction).ok_or(BadChange::OffBoard)?;
        let snake = self.snake_mut(seat)?;
        snake.cells.push_front(to);
        (snake.heading, snake.came_from) = (direction, Some(from));
        self.cover(to);
        self.snake_mut(seat)?.vacated = self.trim(seat)?;
        Ok(())
    }

    /// Drops the cells beyond a snake's length, and returns the last one dropped.
    fn trim(&mut self, seat: SeatId) -> Result<Option<Cell>, BadChange> {
        let mut dropped = None;
        loop {
            let snake = self.snake_mut(seat)?;
            if snake.cells.len() <= usize::from(snake.target.unwrap_or(u16::MAX)) {
                return Ok(dropped);
            }
            dropped = snake.cells.pop_back();
            dropped.into_iter().for_each(|cell| self.uncover(cell));
        }
    }

    fn cover(&mut self, cell: Cell) {
        let segments = &mut self.segments[self.grid.index(cell)];
        self.covered += usize::from(*segments == 0);
        *segments = segments.saturating_add(1);
    }

    fn uncover(&mut self, cell: Cell) {
        let segments = &mut self.segments[self.grid.index(cell)];
        self.covered -= usize::from(*segments == 1);
        *segments = segments.saturating_sub(1);
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.tick == other.tick && self.grid == other.grid && self.contents() == other.contents()
    }
}

/// A board with the changes made to it. Game logic alters boards only through this,
/// so the diff it publishes cannot differ from what it did.
pub struct Journal<'a> {
    board: &'a mut Board,
    changes: Vec<Change>,
}

impl<'a> Journal<'a> {
    /// Starts an empty record.
    pub fn new(board: &'a mut Board) -> Self {
        Self { board, changes: Vec::new() }
    }

    /// Applies a change that is known to fit, and records it.
    pub fn push(&mut self, change: Change) {
        let applied = self.board.apply(&change);
        debug_assert_eq!(applied, Ok(()), "{change:?}");
        self.changes.push(change);
    }

    /// The changes so far.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Ends the record.
    pub fn finish(self) -> Vec<Change> {
        self.changes
    }

    pub(super) fn begin_tick(&mut self) {
        self.board.begin_tick();
    }
}

impl std::ops::Deref for Journal<'_> {
    type Target = Board;

    fn deref(&self) -> &Board {
        self.board
    }
}
