//! A mode's empty board, and where snakes start on it.

use super::terrain;
use snake_protocol::rules::{
    Board, Cell, Change, Direction, Edges, Format, Grid, Ground, Journal, Map, Rules, Tick,
};
use std::f32::consts::TAU;

/// The ring of starts lies this share of the board's width and height from its centre.
const RING_RADIUS: f32 = 0.32;
/// With respawning, a map seats one player for this many open cells, or one for each start cell.
const CELLS_PER_SEAT: usize = 64;

/// Why snakes cannot start on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NoRoom {
    #[error("no room to start: the board has no room for {0} snake(s), each with an open cell ahead")]
    Seats(u8),
    #[error("no room to start: start_cell [{}, {}] must be open floor with more ahead of it", .0.x, .0.y)]
    StartCell(Cell),
    #[error("no room to start: the start in row {}, column {} has no open cell ahead", .0.y + 1, .0.x + 1)]
    Drawn(Cell),
}

/// A snake at the start.
#[derive(Clone, Debug)]
pub(super) struct Spot {
    /// Head first. A snake with fewer cells than its length grows the rest as it moves off.
    pub(super) cells: Vec<Cell>,
    pub(super) heading: Direction,
}

/// A board without snakes or food, on which a mode's seats are known to fit.
#[derive(Debug)]
pub(crate) struct Layout {
    pub(super) board: Board,
    /// The map's starts, in an order that spreads any number of players evenly.
    pub(super) drawn: Vec<Spot>,
    lone: Option<Spot>,
    /// A start for every seat, for when fewer players find no ring of their own.
    full_house: Vec<Spot>,
}

impl Layout {
    /// Builds the board, and brings the rules' size and seats in line with the map.
    pub(crate) fn fit(rules: &mut Rules, map: Option<&Map>) -> Result<Self, NoRoom> {
        let mut grid = map.map_or(Grid::plain(rules.width, rules.height, false), |map| map.grid.clone());
        (grid.wrap, rules.width, rules.height) = (rules.edges == Edges::Wrap, grid.width, grid.height);
        let mut board = Board::new(grid, Tick(0)).map_err(|_| NoRoom::Seats(rules.seats))?;
        let mut journal = Journal::new(&mut board);
        journal.push(Change::Pace { step_us: rules.step_us(0) });
        if let Some(map) = map {
            terrain::fill(&mut journal, &map.walls, Ground::Wall);
            map.hazards
                .iter()
                .for_each(|&cell| journal.push(Change::Hazard { area: cell.into(), layers: 1 }));
        }

        let drawn = drawn_spots(&journal, rules, map.map_or(&[], |map| &map.starts))?;
        let lone = rules.start_cell.filter(|_| drawn.is_empty()).map(|cell| {
            let start = [(cell, rules.start_heading)];
            let is_on_floor = cell.x < rules.width && cell.y < rules.height && journal.is_open(cell);
            let spots = is_on_floor.then(|| drawn_spots(&journal, rules, &start).ok()).flatten();
            spots.and_then(|mut spots| spots.pop()).ok_or(NoRoom::StartCell(cell))
        });
        let lone = lone.transpose()?;

        let fewest = if rules.teams { 2 } else { 1 };
        if map.is_some() {
            let mut heads: Vec<Cell> = drawn.iter().chain(&lone).map(|spot| spot.cells[0]).collect();
            if heads.is_empty() {
                heads.extend(terrain::mainland(&journal));
            }
            let unreachable = terrain::cut_off(&journal, heads);
            terrain::fill(&mut journal, &unreachable, Ground::Wall);
            let room = match (rules.format, drawn.len()) {
                (Format::Respawn, starts) => starts.max(board.open_cells() / CELLS_PER_SEAT).max(2),
                (_, 0) => usize::MAX,
                (_, starts) => starts.max(fewest),
            };
            rules.seats = room.min(rules.seats.into()) as u8;
        }

        let seats = usize::from(rules.seats);
        let full_house = if seats <= drawn.len() { drawn.clone() } else { ring(&board, rules, seats) };
        let needed = if map.is_some() { fewest } else { seats };
        if full_house.len() < needed {
            return Err(NoRoom::Seats(needed as u8));
        }
        rules.seats = seats.min(full_house.len()) as u8;
        Ok(Self { board, drawn, lone, full_house })
    }

    /// Starts for up to as many players as there are seats.
    pub(super) fn spots(&self, rules: &Rules, players: usize) -> Vec<Spot> {
        match &self.lone {
            Some(spot) if players == 1 => vec![spot.clone()],
            _ if players <= self.drawn.len() => self.drawn[..players].to_vec(),
            _ => Some(ring(&self.board, rules, players))
                .filter(|spots| spots.len() == players)
                .unwrap_or_else(|| self.full_house.iter().take(players).cloned().collect()),
        }
    }
}

/// Takes starts as someone chose them, and lays each body straight behind as far as there is room.
fn drawn_spots(board: &Board, rules: &Rules, starts: &[(Cell, Direction)]) -> Result<Vec<Spot>, NoRoom> {
    let mut plot = Plot::new(board);
    starts.iter().for_each(|&(cell, _)| plot.claim(cell));
    let ahead = |&(cell, heading): &(Cell, Direction)| {
        board.passage(cell, heading).filter(|&next| plot.is_vacant(next)).ok_or(NoRoom::Drawn(cell))
    };
    starts.iter().map(ahead).collect::<Result<Vec<_>, _>>()?.into_iter().for_each(|cell| plot.claim(cell));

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
        order.extend(Some(starts.len() - 1 - next).filter(|&mirror| mirror != next));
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

/// Starts around the centre, each with a road of its own. On a tight board the bodies give way first and
/// then the roads, for everyone alike. Returns fewer than asked only if no more fit at all.
fn ring(board: &Board, rules: &Rules, players: usize) -> Vec<Spot> {
    let (mut body, mut road) = (usize::from(rules.start_length).max(1), rules.steps_per_second(board));
    loop {
        let spots = Plot::new(board).ring(rules, players, Lane { body, road });
        match (body, road) {
            _ if spots.len() == players => return spots,
            (1, 1) => return spots,
            (1, _) => road = road * 3 / 4,
            _ => body /= 2,
        }
    }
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

    fn ring(mut self, rules: &Rules, players: usize, lane: Lane) -> Vec<Spot> {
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
            let mut tries =
                outward(wish, far).flat_map(|cell| [0, 1, 3, 2].map(|turn| (cell, heading.turned(turn))));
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
        cells.iter().for_each(|&cell| self.claim(cell));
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
