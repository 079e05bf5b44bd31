//! `snake_protocol::rules` in release 1.

use serde::Serialize;
use serde::de::DeserializeOwned;
use snake_protocol::rules::{
    Area, Arrival, BadChange, Board, Cause, Cell, Change, Clock, Closing, Death, Direction, Edges, FileError,
    Format, Grid, Ground, Growth, HeadOn, Item, Journal, Look, Lying, MAX_SEATS, MAX_SIDE, Map, Micros,
    Rules, SHORTEST_STEP_US, Scoring, SeatId, Snake, Start, Stat, Steps, Tally, Tick, Turn, TurnQueue,
    arrive, built_in_maps, built_in_mode, built_in_modes, is_safe_to_arrive, predict_step, step,
};
use std::collections::{BTreeMap, VecDeque};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Deref;

const _: u8 = MAX_SEATS;
const _: u8 = MAX_SIDE;
const _: u32 = SHORTEST_STEP_US;

const _: fn(&mut Journal<'_>, &Rules, SeatId, Arrival) = arrive;
const _: fn() -> &'static [(&'static str, Map)] = built_in_maps;
const _: fn(&str) -> Option<&'static Rules> = built_in_mode;
const _: fn() -> &'static [(&'static str, Rules)] = built_in_modes;
const _: fn(&Board, &Rules, Arrival) -> bool = is_safe_to_arrive;
const _: fn(&mut Board, &Board, &Rules, &[Option<Direction>]) -> Vec<Change> = predict_step;
const _: fn(&mut Journal<'_>, &Rules, &[Option<Direction>]) = step;

fields! { Area { from: Cell, to: Cell } }
implements! {
    Area: Clone + Copy + Debug + DeserializeOwned + Eq + From<Cell> + PartialEq + Serialize + Send + Sync
}

fn area_cells(area: Area) -> impl Iterator<Item = Cell> {
    Area::cells(area)
}

fields! { Arrival { cell: Cell, heading: Direction, at: Tick } }
implements! { Arrival: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { BadChange { Grid, OffBoard, Seat, Length, Gap, Check, .. } }
implements! { BadChange: Clone + Copy + Debug + Display + Eq + Error + PartialEq + Send + Sync }

implements! { Board: Clone + Debug + PartialEq + Send + Sync }
const _: fn(&mut Board, &Change) -> Result<(), BadChange> = Board::apply;
const _: fn(&Board) -> [u8; 4] = Board::check_sum;
const _: fn(Grid, Tick) -> Result<Board, BadChange> = Board::new;
const _: fn(&Board) -> &Grid = Board::grid;
const _: fn(&Board) -> Tick = Board::tick;
const _: fn(&Board) -> u32 = Board::step_us;
const _: fn(&Board, SeatId) -> Option<&Snake> = Board::snake;
const _: fn(&Board, SeatId) -> Tally = Board::tally;
const _: fn(&Board) -> u32 = Board::foods_eaten;
const _: fn(&Board) -> &BTreeMap<Cell, Lying> = Board::items;
const _: fn(&Board) -> &BTreeMap<Cell, u8> = Board::hazards;
const _: fn(&Board, Cell) -> Ground = Board::ground;
const _: fn(&Board, Cell) -> u8 = Board::segments;
const _: fn(&Board, Cell) -> bool = Board::is_open;
const _: fn(&Board, Cell) -> bool = Board::is_free;
const _: fn(&Board, Cell, Direction) -> Option<Cell> = Board::passage;
const _: fn(&Board) -> usize = Board::open_cells;
const _: fn(&Board) -> usize = Board::uncovered_cells;

fn board_snakes(board: &Board) -> impl Iterator<Item = (SeatId, &Snake)> {
    Board::snakes(board)
}

fn board_arrivals(board: &Board) -> impl Iterator<Item = (SeatId, Arrival)> {
    Board::arrivals(board)
}

variants! { Cause {
    Wall, Itself, Body, Longer, HeadOn, Swap, Starved, Hazard, Closed, Trapped, Left, Unknown(u8), ..
} }
implements! {
    Cause: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: &[Cause] = Cause::KNOWN;
const _: fn(Cause) -> u8 = Cause::code;
const _: fn(Cause) -> &'static str = Cause::name;

fields! { Cell { x: u8, y: u8 } }
implements! {
    Cell: Clone + Copy + Debug + DeserializeOwned + Eq + From<(u8, u8)> + Hash + Ord + PartialEq +
    PartialOrd + Serialize + Send + Sync
}
implements! { (u8, u8): From<Cell> }
implements! { Area: From<Cell> }

const fn cell_new(x: u8, y: u8) -> Cell {
    Cell::new(x, y)
}

variants! { Change {
    Move(Steps),
    Path { seat: SeatId, steps: Steps },
    Resize { seat: SeatId, length: Option<u16> },
    Eat { seat: SeatId, item: Item, points: u16 },
    Put { cell: Cell, item: Item, until: Option<Tick> },
    Clear { cell: Cell },
    Spawn { seat: SeatId, cells: Vec<Cell>, heading: Direction, length: Option<u16> },
    Die(Death),
    Announce { seat: SeatId, arrival: Option<Arrival> },
    Score { seat: SeatId, score: u32, foods: u32 },
    Health { seat: SeatId, health: u8 },
    Ghost { seat: SeatId, until: Tick },
    Face { seat: SeatId, heading: Direction },
    Fill { area: Area, ground: Ground },
    Hazard { area: Area, layers: u8 },
    Pace { step_us: u32 },
    Check([u8; 4])
} }
implements! { Change: Clone + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { Clock { Steady, Moves, .. } }
implements! { Clock: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { Closing { Never, Walls, Hazards, .. } }
implements! { Closing: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

fields! { Death { seat: SeatId, cause: Cause, cell: Cell, by: Option<SeatId> } }
implements! { Death: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { Direction { Up, Right, Down, Left } }
implements! {
    Direction: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + PartialEq + Serialize + Send + Sync
}
const _: [Direction; 4] = Direction::ALL;
const _: fn(Direction, usize) -> Direction = Direction::turned;
const _: fn(Direction) -> Direction = Direction::opposite;
const _: fn(Direction) -> (i16, i16) = Direction::offset;

variants! { Edges { Wrap, Walls, .. } }
implements! { Edges: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

fields! { FileError { line: usize, cause: String } }
implements! { FileError: Clone + Debug + Display + Eq + Error + PartialEq + Send + Sync }

fn file_error_at(file: impl AsRef<[u8]>, offset: usize, cause: impl Into<String>) -> FileError {
    FileError::at(file, offset, cause)
}

variants! { Format { Game, Respawn, Rounds, .. } }
implements! { Format: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

fields! { Grid { width: u8, height: u8, wrap: bool, portals: Vec<[Cell; 2]> } }
implements! { Grid: Clone + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }
const _: fn(u8, u8, bool) -> Grid = Grid::plain;
const _: fn(&Grid) -> usize = Grid::area;
const _: fn(&Grid) -> Area = Grid::bounds;
const _: fn(&Grid, Cell) -> usize = Grid::index;
const _: fn(&Grid, Cell, Direction) -> Option<Cell> = Grid::beside;
const _: fn(&Grid, Cell, Direction) -> Option<Cell> = Grid::next;
const _: fn(&Grid, Cell, Cell) -> Option<Direction> = Grid::direction;
const _: fn(&Grid, Cell, Cell) -> u16 = Grid::distance;

fn grid_ray(grid: &Grid, cell: Cell, direction: Direction) -> impl Iterator<Item = Cell> {
    Grid::ray(grid, cell, direction)
}

variants! { Ground { Floor, Wall, Closing, Unknown(u8), .. } }
implements! {
    Ground: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: &[Ground] = Ground::KNOWN;
const _: fn(Ground) -> u8 = Ground::code;
const _: fn(Ground) -> &'static str = Ground::name;

variants! { Growth { Food, Always, Constrictor, .. } }
implements! { Growth: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { HeadOn { Longer, All, .. } }
implements! { HeadOn: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { Item { Food, Golden, Scissors, Ghost, Unknown(u8), .. } }
implements! {
    Item: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: &[Item] = Item::KNOWN;
const _: fn(Item) -> u8 = Item::code;
const _: fn(Item) -> &'static str = Item::name;
const _: fn(Item, &Rules) -> u32 = Item::odds;

implements! { Journal: Deref<Target = Board> + Send + Sync }
const _: fn(&'static mut Board) -> Journal<'static> = Journal::new;
const _: fn(&mut Journal<'static>, Change) = Journal::push;
const _: for<'a> fn(&'a Journal<'static>) -> &'a [Change] = Journal::changes;
const _: fn(Journal<'static>) -> Vec<Change> = Journal::finish;

variants! { Look { Modern, Terminal, Oled, Blocks, .. } }
implements! { Look: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

fields! { Lying { item: Item, until: Option<Tick> } }
implements! { Lying: Clone + Copy + Debug + Eq + PartialEq + Send + Sync }

fields! { Map {
    grid: Grid, walls: Vec<Cell>, hazards: Vec<Cell>, starts: Vec<(Cell, Direction)>, first_line: usize,
    ..
} }
implements! { Map: Clone + Debug + Eq + PartialEq + Send + Sync }
const _: fn(&str) -> Result<Map, FileError> = Map::parse;

const _: fn(u32) -> Micros = Micros;
implements! {
    Micros: Clone + Copy + Debug + DeserializeOwned + Eq + Ord + PartialEq + PartialOrd + Serialize +
    TryFrom<f64, Error = &'static str> + Send + Sync
}
implements! { f64: From<Micros> }

fields! { Rules {
    width: u8, height: u8, edges: Edges, map: Option<String>, seats: u8, clock: Clock, step: Micros,
    speedup: Micros, first_level: u16, last_level: u16, foods_per_level: u16, levels_per_speedup: u16,
    start: Start, start_length: u16, start_cell: Option<Cell>, start_heading: Direction, food: u16,
    food_refills: bool, food_chance: u8, food_from_dead: u8, items: bool, growth: Growth,
    scoring: Scoring, head_on: HeadOn, solid_tails: bool, fatal_reversal: bool, trapped_loses: bool,
    health: u8, hazard_damage: u8, format: Format, full_board_wins: bool, foods_to_win: u16,
    restarts: bool, respawn: Micros, rounds_to_win: u8, teams: bool, closing: Closing, close_after: u16,
    close_every: u16, look: Look, status: Vec<Stat>, ..
} }
implements! { Rules: Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync }
const _: fn(&Rules, u32) -> u32 = Rules::level;
const _: fn(&Rules, u32) -> u32 = Rules::speed;
const _: fn(&Rules, u32) -> u32 = Rules::step_us;
const _: fn(&Rules, &Board) -> usize = Rules::steps_per_second;
const _: fn(Rules, u16) -> Rules = Rules::at_speed;
const _: fn(&Rules) -> Option<u16> = Rules::target_length;
const _: fn(&Rules, &Board) -> bool = Rules::is_won;

fn rules_parse(text: &str, preset: impl Fn(&str) -> Option<Rules>) -> Result<Rules, FileError> {
    Rules::parse(text, preset)
}

variants! { Scoring { Foods, Rising, .. } }
implements! { Scoring: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

const _: fn(u8) -> SeatId = SeatId;
implements! {
    SeatId: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: fn(SeatId) -> usize = SeatId::index;

fields! { Snake {
    cells: VecDeque<Cell>, target: Option<u16>, heading: Direction, health: u8, ghost_until: Tick,
    came_from: Option<Cell>, vacated: Option<Cell>, ..
} }
implements! { Snake: Clone + Debug + Send + Sync }
const _: fn(&Snake) -> Cell = Snake::head;
const _: fn(&Snake) -> usize = Snake::length;
const _: fn(&Snake, Tick) -> bool = Snake::is_ghost;
const _: fn(&Snake, &Rules, Direction) -> bool = Snake::would_reverse;
const _: fn(&Snake, usize) -> usize = Snake::moves_to_leave;

variants! { Start { Ring, Battlesnake, .. } }
implements! { Start: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { Stat { Score, Length, Best, Level, Speed, Moves, Food, Par, Round, Health, .. } }
implements! { Stat: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

const _: fn(Vec<Direction>) -> Steps = Steps;
implements! { Steps: Clone + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

fields! { Tally { score: u32, foods: u32 } }
implements! { Tally: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync }

const _: fn(u32) -> Tick = Tick;
implements! {
    Tick: Clone + Copy + Debug + Default + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: fn(Tick, u32) -> Tick = Tick::after;
const _: fn(Tick, Tick) -> u32 = Tick::since;

fields! { Turn { sequence: u8, tick: Tick, direction: Direction } }
implements! { Turn: Clone + Copy + Debug + Eq + PartialEq + Send + Sync }

implements! { TurnQueue: Clone + Debug + Default + Send + Sync }
const _: fn(&TurnQueue, &Board, &Rules, SeatId, Direction) -> Option<Tick> = TurnQueue::stamp;
const _: fn(&mut TurnQueue, Turn) = TurnQueue::push;
const _: fn(&mut TurnQueue, &Board, &Rules, SeatId) -> Option<Turn> = TurnQueue::take;
const _: fn(&TurnQueue) -> Option<Turn> = TurnQueue::peek;
const _: fn(&mut TurnQueue) = TurnQueue::clear;
