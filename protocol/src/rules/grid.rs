//! Geometry: cells, directions, and which cell a step leads to.

use serde::{Deserialize, Serialize};

/// The most cells along either side of a board.
pub const MAX_SIDE: u8 = 128;

/// A place on the board, counted from the top left. `[x, y]` on the wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(u8, u8)", into = "(u8, u8)")]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u8, y: u8) -> Self {
        Self { x, y }
    }
}

impl From<(u8, u8)> for Cell {
    fn from((x, y): (u8, u8)) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for (u8, u8) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

/// A way to move, as seen on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    /// All four, clockwise from up.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// This direction after some clockwise quarter turns.
    pub fn turned(self, quarters: usize) -> Self {
        Self::ALL[(self as usize + quarters) % 4]
    }

    /// The way back.
    pub fn opposite(self) -> Self {
        self.turned(2)
    }

    /// What one step adds to x and y.
    pub fn offset(self) -> (i16, i16) {
        match self {
            Self::Up => (0, -1),
            Self::Right => (1, 0),
            Self::Down => (0, 1),
            Self::Left => (-1, 0),
        }
    }
}

/// A rectangle of cells, corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Area {
    /// The top left cell.
    pub from: Cell,
    /// The bottom right cell.
    pub to: Cell,
}

impl Area {
    /// The cells, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (self.from.y..=self.to.y).flat_map(move |y| (self.from.x..=self.to.x).map(move |x| Cell::new(x, y)))
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { from: cell, to: cell }
    }
}

/// The shape of a board. It never changes during a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Grid {
    /// Columns.
    pub width: u8,
    /// Rows.
    pub height: u8,
    /// Whether leaving by one edge enters by the opposite one.
    pub wrap: bool,
    /// Twin portals. Nothing ever stands on one.
    pub portals: Vec<[Cell; 2]>,
}

impl Grid {
    /// A grid without portals.
    pub fn plain(width: u8, height: u8, wrap: bool) -> Self {
        Self { width, height, wrap, portals: Vec::new() }
    }

    /// How many cells there are.
    pub fn area(&self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The whole grid as a rectangle.
    pub fn bounds(&self) -> Area {
        Area { from: Cell::new(0, 0), to: Cell::new(self.width - 1, self.height - 1) }
    }

    /// A cell's position in a row-by-row table.
    pub fn index(&self, cell: Cell) -> usize {
        usize::from(cell.y) * usize::from(self.width) + usize::from(cell.x)
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    pub(crate) fn twin(&self, cell: Cell) -> Option<Cell> {
        let &[a, b] = self.portals.iter().find(|ends| ends.contains(&cell))?;
        Some(if cell == a { b } else { a })
    }

    /// The neighbouring cell, across a wrapping edge but not through a portal.
    pub fn beside(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let along = |at: u8, delta: i16, size: u8| match i16::from(at) + delta {
            -1 => self.wrap.then_some(size - 1),
            to if to == i16::from(size) => self.wrap.then_some(0),
            to => Some(to as u8),
        };
        let (dx, dy) = direction.offset();
        Some(Cell::new(along(cell.x, dx, self.width)?, along(cell.y, dy, self.height)?))
    }

    /// Where one step leads, through a portal if it enters one. `None` is off the board.
    pub fn next(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let entered = self.beside(cell, direction)?;
        match self.twin(entered) {
            Some(twin) => self.beside(twin, direction),
            None => Some(entered),
        }
    }

    /// The cells met by going straight on from `cell`. Endless on a wrapping grid.
    pub fn ray(&self, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.next(cell, direction), move |&cell| self.next(cell, direction))
    }

    /// The direction of the step that leads from one cell to the other, if one does.
    pub fn direction(&self, from: Cell, to: Cell) -> Option<Direction> {
        Direction::ALL.into_iter().find(|&direction| self.next(from, direction) == Some(to))
    }

    /// Steps between two cells on an empty board, leaving portals aside.
    pub fn distance(&self, a: Cell, b: Cell) -> u16 {
        let along = |a: u8, b: u8, size: u8| {
            let direct = a.abs_diff(b);
            u16::from(if self.wrap { direct.min(size - direct) } else { direct })
        };
        along(a.x, b.x, self.width) + along(a.y, b.y, self.height)
    }
}
