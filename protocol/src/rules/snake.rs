//! One snake's body and condition.

use super::{Cell, Direction, Rules, Tick};
use std::collections::VecDeque;

/// A living snake.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Snake {
    /// The cells it covers, head first. Never empty.
    pub cells: VecDeque<Cell>,
    /// The length that it has or is growing to. With `None` its tail never leaves.
    pub target: Option<u16>,
    /// The way it last moved or faced.
    pub heading: Direction,
    /// Its health, in modes that have any.
    pub health: u8,
    /// The last tick on which it is a ghost.
    pub ghost_until: Tick,
    /// Where its head was before the latest tick, if it moved.
    pub came_from: Option<Cell>,
    /// The cell that its tail left in the latest tick, if any.
    pub vacated: Option<Cell>,
    /// Whether it will dash: move an extra cell, halfway between the latest tick and the next.
    pub is_boosting: bool,
    /// How many cells it moved in the latest tick.
    pub cells_moved: u8,
}

impl Snake {
    pub(super) fn new(cells: &[Cell], heading: Direction, target: Option<u16>) -> Self {
        Self {
            cells: cells.iter().copied().collect(),
            target,
            heading,
            health: 0,
            ghost_until: Tick(0),
            came_from: None,
            vacated: None,
            is_boosting: false,
            cells_moved: 0,
        }
    }

    /// The cell of its head.
    pub fn head(&self) -> Cell {
        self.cells[0]
    }

    /// Its length, counting growth that is still to come.
    pub fn length(&self) -> usize {
        self.target.map_or(self.cells.len(), usize::from)
    }

    /// Whether it passes over others, and they over it, on `tick`.
    pub fn is_ghost(&self, tick: Tick) -> bool {
        tick <= self.ghost_until && self.ghost_until > Tick(0)
    }

    /// Whether a turn that way counts as a reversal, which a turn queue drops.
    ///
    /// It goes by the heading and not by where the neck lies, so that client and server agree even when
    /// they differ on the snake's place. Battlesnake's coiled snakes may set off in any direction.
    pub fn would_reverse(&self, rules: &Rules, direction: Direction) -> bool {
        let length = if rules.fatal_reversal { self.cells.len() } else { self.length() };
        direction == self.heading.opposite() && length > 1
    }

    /// How many moves it takes for the tail to leave the cell at `position`, if it eats nothing.
    pub fn moves_to_leave(&self, position: usize) -> usize {
        self.target.map_or(usize::MAX, |target| usize::from(target) - position)
    }
}
