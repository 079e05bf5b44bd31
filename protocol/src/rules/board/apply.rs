//! The one way to alter a board: applying a [`Change`].

use super::{BadChange, Board, Lying, Seat, Tally};
use crate::rules::{Cell, Change, Direction, Ground, MAX_SEATS, SeatId, Snake};
use std::sync::Arc;

impl Board {
    /// Moves on to the next tick, before any of its changes.
    pub(crate) fn begin_tick(&mut self) {
        self.tick = self.tick.after(1);
        for snake in self.seats.iter_mut().filter_map(|seat| seat.snake.as_mut()) {
            snake.came_from = None;
            snake.vacated = None;
            snake.is_boosting = false;
            snake.cells_moved = 0;
        }
    }

    /// Forgets the moves of the latest tick, so that a dash is judged by its own.
    pub(crate) fn begin_dash(&mut self) {
        for seat in (0..self.seats.len() as u8).map(SeatId) {
            self.hold(seat);
        }
    }

    /// Marks a snake as one that has not moved, as a prediction does with one that it holds at an obstacle.
    pub(crate) fn hold(&mut self, seat: SeatId) {
        if let Ok(snake) = self.snake_mut(seat) {
            snake.came_from = None;
            snake.vacated = None;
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
            Change::Path { seat, ref steps } if steps.0.is_empty() => {
                self.snake_mut(seat)?.is_boosting = true
            }
            Change::Path { seat, ref steps } => {
                for &step in &steps.0 {
                    self.advance(seat, step)?;
                }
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
                for cell in snake.cells {
                    self.uncover(cell);
                }
            }
            Change::Announce { seat, arrival } => {
                if let Some(arrival) = arrival {
                    self.checked(arrival.cell)?;
                }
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
                    Arc::make_mut(&mut self.ground)[self.grid.index(cell)] = ground.code();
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

    fn checked(&self, cell: Cell) -> Result<Cell, BadChange> {
        if self.grid.contains(cell) { Ok(cell) } else { Err(BadChange::OffBoard) }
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
        for &cell in cells {
            self.checked(cell)?;
        }
        let seat = self.seat_mut(seat)?;
        if seat.snake.is_some() {
            return Err(BadChange::Seat);
        }
        seat.snake = Some(Snake::new(cells, heading, length));
        seat.arrival = None;
        for &cell in cells {
            self.cover(cell);
        }
        Ok(())
    }

    fn advance(&mut self, seat: SeatId, direction: Direction) -> Result<(), BadChange> {
        let from = self.snake_mut(seat)?.head();
        let to = self.grid.next(from, direction).ok_or(BadChange::OffBoard)?;
        let snake = self.snake_mut(seat)?;
        snake.cells.push_front(to);
        snake.heading = direction;
        snake.came_from = Some(from);
        snake.cells_moved = snake.cells_moved.saturating_add(1);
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
            if let Some(cell) = dropped {
                self.uncover(cell);
            }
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
