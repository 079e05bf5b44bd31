//! The board, the step that moves it on, and the settings and maps that make a mode.

mod board;
mod change;
mod collide;
mod file;
mod grid;
mod map;
mod predict;
mod presets;
mod settings;
mod snake;
mod step;
mod turns;

#[cfg(test)]
mod cases;

pub use board::{BadChange, Board, Journal, Lying, Tally};
pub use change::{Arrival, Cause, Change, Death, Ground, Item, SeatId, Steps, Tick};
pub use file::FileError;
pub use grid::{Area, Cell, Direction, Grid, MAX_SIDE};
pub use map::Map;
pub use predict::predict_step;
pub use presets::{built_in_maps, built_in_modes};
pub use settings::{
    Clock, Closing, Edges, Format, Growth, HeadOn, Look, MAX_SEATS, Micros, Rules, Scoring, Start, Stat,
};
pub use snake::Snake;
pub use step::{arrive, is_safe_to_arrive, step};
pub use turns::{Turn, TurnQueue};
