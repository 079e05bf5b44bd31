//! `snake_server::game` in release 1.

use snake_protocol::rules::{Board, Cell, Change, Direction, SeatId, Tick};
use snake_server::catalog::{Mode, SetupError};
use snake_server::game::{Game, Life, NoRoom};
use std::error::Error;
use std::fmt::{Debug, Display};

implements! { Game: Clone + Debug + Send + Sync }
const _: fn(&Mode, &[(SeatId, Option<u8>)], u64) -> Game = Game::deal;
const _: fn(&Game) -> &Board = Game::board;
const _: fn(&Game) -> Option<u16> = Game::par;
const _: fn(&mut Game, SeatId) = Game::enter;
const _: fn(&mut Game, SeatId) = Game::leave;
const _: fn(&mut Game, &[Option<Direction>]) -> Vec<Change> = Game::step;
const _: fn(&Game) -> Option<Vec<SeatId>> = Game::winners;
const _: fn(&Game, SeatId) -> Life = Game::life;

fields! { Life { score: u32, foods: u32, length: u32, steps: u32, born: Tick, .. } }
implements! { Life: Clone + Copy + Debug + Default + Eq + PartialEq + Send + Sync }

variants! { NoRoom { Seats(u8), StartCell(Cell), Drawn(Cell), .. } }
implements! { NoRoom: Clone + Copy + Debug + Display + Eq + Error + PartialEq + Send + Sync }
implements! { SetupError: From<NoRoom> }
