//! Finding room for snakes to start: where a map has drawn them, or in a ring.

use super::NoRoom;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, Cell, Direction, Rules};
use std::f32::consts::TAU;

/// The ring of starts lies this share of the board's width and height from its centre.
const RING_RADIUS: f32 = 0.32;

/// A snake at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Spot {
    /// Head first. A snake with fewer cells than its length grows the rest as it moves off.
    pub(super) cells: Vec<Cell>,
    pub(super) heading: Direction,
}

/// Takes starts as someone chose them, and lays each body straight behind as far as there is room.
pub(super) fn drawn_spots(
    board: &Board,
    rules: &Rules,
    starts: &[(Cell, Direction)],
) -> Result<Vec<Spot>, NoRoom> {
    let mut plot = Plot::new(board);
    for &(cell, _) in starts {
        plot.claim(cell);
    }
    let ahead = |&(cell, heading): &(Cell, Direction)| {
        board.passage(cell, heading).filter(|&next| plot.is_vacant(next)).ok_or(NoRoom::Drawn(cell))
    };
    for cell in starts.iter().map(ahead).collect::<Result<Vec<_>, _>>()? {
        plot.claim(cell);
    }

    // On a symmetric map, the n-th start from the top mirrors the n-th from the bottom.
    let mut order: Vec<usize> = Vec::new();
    let clearance = |order: &[usize], index: usize| {
        let apart = |&other: &usize| board.grid().distance(starts[index].0, starts[other].0);
        order.iter().map(apart).min()
    };
    while let Some(next) = (0..starts.len().div_ceil(2))
        .rev()
        .filter(|index| !order.contains(index))
        .max_by_key(|&index| clearance(&order, index))
    {
        order.push(next);
        let mirror = starts.len() - 1 - next;
        if mirror != next {
            order.push(mirror);
        }
    }

    let lay = |index: usize| {
        let (head, heading) = starts[index];
        let mut cells = vec![head];
        for cell in board.grid().ray(head, heading.opposite()).take(usize::from(rules.start_length) - 1) {
            if !plot.is_vacant(cell) {
                break;
            }
            plot.claim(cell);
            cells.push(cell);
        }
        Spot { cells, heading }
    };
    Ok(order.into_iter().map(lay).collect())
}

/// Starts around the centre, each with a road of its own. Returns fewer than asked only if no more fit at all.
///
/// Every step changes a head's colour on a checkerboard, so heads that start on different colours can never meet.
/// All start on one, unless the board is too tight for that.
pub(super) fn ring(board: &Board, rules: &Rules, players: usize) -> Vec<Spot> {
    let spots = tightening_ring(board, rules, players, Colours::One);
    if spots.len() == players { spots } else { tightening_ring(board, rules, players, Colours::Both) }
}

/// On a tight board the bodies give way first and then the roads, for everyone alike.
fn tightening_ring(board: &Board, rules: &Rules, players: usize, colours: Colours) -> Vec<Spot> {
    let mut lane = Lane { body: usize::from(rules.start_length).max(1), road: rules.steps_per_second(board) };
    loop {
        let spots = Plot::new(board).ring(rules, players, lane, colours);
        if spots.len() == players || (lane.body == 1 && lane.road == 1) {
            return spots;
        }
        if lane.body > 1 {
            lane.body /= 2;
        } else {
            lane.road = lane.road * 3 / 4;
        }
    }
}

/// Which colours of a checkerboard heads may start on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Colours {
    One,
    Both,
}

pub(super) fn is_dark(cell: Cell) -> bool {
    (cell.x ^ cell.y) & 1 == 0
}

/// The cells that a start needs in a straight line: its body's, and clear ones ahead.
#[derive(Clone, Copy)]
struct Lane {
    body: usize,
    road: usize,
}

/// A board, and the cells of it that starts have claimed.
struct Plot<'a> {
    board: &'a Board,
    claimed: Vec<bool>,
}

impl<'a> Plot<'a> {
    fn new(board: &'a Board) -> Self {
        Self { board, claimed: vec![false; board.grid().area()] }
    }

    fn is_vacant(&self, cell: Cell) -> bool {
        !self.claimed[self.board.grid().index(cell)] && self.board.is_open(cell)
    }

    fn claim(&mut self, cell: Cell) {
        self.claimed[self.board.grid().index(cell)] = true;
    }

    fn ring(mut self, rules: &Rules, players: usize, lane: Lane, colours: Colours) -> Vec<Spot> {
        let far = self.board.grid().bounds().to;
        let mut spots: Vec<Spot> = Vec::new();
        for index in 0..players {
            // The second half of an even number are the first half turned about the centre.
            let twin = index.checked_sub(players / 2).filter(|_| players.is_multiple_of(2));
            let (wish, heading) = match twin.map(|twin| &spots[twin]) {
                Some(Spot { cells, heading }) => {
                    (Cell::new(far.x - cells[0].x, far.y - cells[0].y), heading.opposite())
                }
                None if players == 1 => (Cell::new(rules.width / 2, rules.height / 2), rules.start_heading),
                None => {
                    let turn = index as f32 / players as f32;
                    let (sin, cos) = (turn * TAU).sin_cos();
                    let at =
                        |far: u8, share: f32| (f32::from(far) * (0.5 - RING_RADIUS * share)).round() as u8;
                    let clockwise = Direction::Up.turned((turn * 4.0).round() as usize);
                    (Cell::new(at(far.x, cos), at(far.y, sin)), clockwise)
                }
            };
            let colour =
                spots.first().filter(|_| colours == Colours::One).map(|first| is_dark(first.cells[0]));
            let cells = outward(wish, far).filter(|&cell| colour.is_none_or(|dark| is_dark(cell) == dark));
            let mut tries = cells.flat_map(|cell| [0, 1, 3, 2].map(|turn| (cell, heading.turned(turn))));
            match tries.find_map(|(cell, heading)| self.take(cell, heading, lane)) {
                Some(spot) => spots.push(spot),
                None => break,
            }
        }
        spots
    }

    /// Claims a lane with the head on a cell, if all of it is vacant.
    fn take(&mut self, head: Cell, heading: Direction, lane: Lane) -> Option<Spot> {
        let grid = self.board.grid();
        let mut cells = self.is_vacant(head).then(|| vec![head])?;
        for (way, count) in [(heading.opposite(), lane.body - 1), (heading, lane.road)] {
            let mut ray = grid.ray(head, way);
            for _ in 0..count {
                cells.push(ray.next().filter(|cell| self.is_vacant(*cell) && !cells.contains(cell))?);
            }
        }
        for &cell in &cells {
            self.claim(cell);
        }
        cells.truncate(lane.body);
        Some(Spot { cells, heading })
    }
}

/// Every cell up to the corner `far`, the nearest to `centre` first.
fn outward(centre: Cell, far: Cell) -> impl Iterator<Item = Cell> {
    let shift = |at: u8, by: i16, far: u8| u8::try_from(i16::from(at) + by).ok().filter(|&at| at <= far);
    let diamond = |reach: i16| {
        (-reach..=reach).flat_map(move |dx| {
            let dy = reach - dx.abs();
            [(dx, dy), (dx, -dy)].into_iter().take(if dy == 0 { 1 } else { 2 })
        })
    };
    (0..=i16::from(far.x) + i16::from(far.y))
        .flat_map(diamond)
        .filter_map(move |(dx, dy)| Some(Cell::new(shift(centre.x, dx, far.x)?, shift(centre.y, dy, far.y)?)))
}
