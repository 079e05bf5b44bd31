//! A mode's empty board, fitted to its map and its seats.

use super::starts::{Spot, drawn_spots, ring};
use super::{SeededRng, obstacles, stretch, terrain};
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, Cell, Change, Edges, Format, Grid, Ground, Journal, Map, Rules, Tick};

/// With respawning, a map seats one player for this many open cells, or one for each start cell.
const CELLS_PER_SEAT: usize = 64;
/// As much as a rules file may ask for.
const MOST_FOOD: usize = 500;

/// Why snakes cannot start on a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum NoRoom {
    #[error("no room to start: the board has no room for {0} snake(s), each with an open cell ahead")]
    Seats(u8),
    #[error("no room to start: start_cell [{}, {}] must be open floor with more ahead of it", .0.x, .0.y)]
    StartCell(Cell),
    #[error("no room to start: the start in column {} has no open cell ahead", .0.x + 1)]
    Drawn(Cell),
}

/// A board without snakes or food, on which a mode's seats are known to fit.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct EmptyBoard {
    #[serde(with = "super::board_as_snapshot")]
    pub(super) board: Board,
    /// The map's starts, in an order that spreads any number of players evenly.
    pub(super) drawn: Vec<Spot>,
    lone: Option<Spot>,
    /// A start for every seat, for when fewer players find no ring of their own.
    full_house: Vec<Spot>,
}

impl EmptyBoard {
    /// Builds the board, and brings the rules' size and seats in line with the map.
    pub(super) fn fit(rules: &mut Rules, map: Option<&Map>) -> Result<Self, NoRoom> {
        let mut grid = map.map_or(Grid::plain(rules.width, rules.height, false), |map| map.grid.clone());
        grid.wrap = rules.edges == Edges::Wrap;
        rules.width = grid.width;
        rules.height = grid.height;
        let mut board = Board::new(grid, Tick(0)).map_err(|_| NoRoom::Seats(rules.seats))?;
        let mut journal = Journal::new(&mut board);
        journal.push(Change::Pace { step_us: rules.step_us(0) });
        if let Some(map) = map {
            terrain::fill(&mut journal, &map.walls, Ground::Wall);
            for &cell in &map.hazards {
                journal.push(Change::Hazard { area: cell.into(), layers: 1 });
            }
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
            if heads.is_empty()
                && let Some(cell) = terrain::mainland(&journal)
            {
                heads.push(cell);
            }
            let unreachable = terrain::cut_off(&journal, heads);
            terrain::fill(&mut journal, &unreachable, Ground::Wall);
            let room = match (rules.format, drawn.len()) {
                (Format::Respawn, starts) => starts.max(board.open_cells() / CELLS_PER_SEAT).max(2),
                (_, 0) => usize::MAX,
                // More players than the map has starts for get a ring, on a board that has grown.
                _ if rules.cells_per_player > 0 => usize::MAX,
                (_, starts) => starts.max(fewest),
            };
            rules.seats = room.min(rules.seats.into()) as u8;
        }

        let seats = usize::from(rules.seats);
        let full_house = if seats <= drawn.len() { drawn.clone() } else { ring(&board, rules, seats) };
        let needed = if map.is_some() || rules.cells_per_player > 0 { fewest } else { seats };
        let full_house = if full_house.len() < drawn.len() { drawn.clone() } else { full_house };
        if full_house.len() < needed {
            return Err(NoRoom::Seats(needed as u8));
        }
        rules.seats = seats.min(full_house.len()) as u8;
        Ok(Self { board, drawn, lone, full_house })
    }

    /// A larger board, and the rules for it, if so many players want one and it has starts for them.
    pub(super) fn grown(&self, rules: &Rules, players: usize, max_side: u8) -> Option<(Self, Rules)> {
        let grid = self.board.grid();
        let (width, height) =
            stretch::size_for(grid, players * usize::from(rules.cells_per_player), max_side);
        if players <= self.drawn.len() || (width, height) == (grid.width, grid.height) {
            return None;
        }
        let board = stretch::stretch(&self.board, width, height)?;
        let mut rules = rules.clone();
        rules.width = width;
        rules.height = height;
        if rules.food_refills {
            rules.food = (usize::from(rules.food) * board.grid().area() / grid.area()).min(MOST_FOOD) as u16;
        }
        Some((Self::with_ring(board, &rules, players)?, rules))
    }

    /// This board with the rules' obstacles on it, if they have any and so many players can still start.
    pub(super) fn with_obstacles(&self, rules: &Rules, players: usize, rng: &mut SeededRng) -> Option<Self> {
        if rules.obstacles == 0 {
            return None;
        }
        let mut board = self.board.clone();
        // A start keeps its cells, and a second of clear road.
        let mut starts = Vec::new();
        for spot in self.drawn.iter().chain(&self.lone) {
            starts.extend(&spot.cells);
            starts.extend(board.grid().ray(spot.cells[0], spot.heading).take(rules.steps_per_second(&board)));
        }
        obstacles::scatter(&mut Journal::new(&mut board), rules.obstacles, &starts, rng);
        let mut scattered = if players <= self.drawn.len() {
            Self { board, drawn: Vec::new(), lone: None, full_house: self.drawn.clone() }
        } else {
            Self::with_ring(board, rules, players)?
        };
        scattered.drawn.clone_from(&self.drawn);
        scattered.lone.clone_from(&self.lone);
        Some(scattered)
    }

    fn with_ring(board: Board, rules: &Rules, players: usize) -> Option<Self> {
        let full_house = ring(&board, rules, players);
        (full_house.len() == players).then_some(Self { board, drawn: Vec::new(), lone: None, full_house })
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
