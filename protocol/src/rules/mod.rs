//! The board, the step that moves it on, and the settings and maps that make a mode.

mod arrival;
mod board;
mod boost;
mod change;
mod choices;
mod collide;
mod file;
mod grid;
mod item;
mod journal;
mod limits;
mod map;
mod map_code;
mod medal;
mod playlist;
mod predict;
mod presets;
mod settings;
mod snake;
mod step;
mod turns;

#[cfg(test)]
mod cases;

pub use arrival::{arrive, is_safe_to_arrive};
pub use board::{BadChange, Board, Lying, Tally};
pub use boost::{BoostQueue, BoostSwitch, boost, dash};
pub use change::{Arrival, Cause, Change, Death, Ground, SeatId, Steps, Tick};
pub use choices::{Clock, Closing, Edges, Format, Goal, Growth, HeadOn, Look, Rivals, Scoring, Start, Stat};
pub use file::{FileError, file_lines};
pub use grid::{Area, Cell, Direction, Grid, MAX_SIDE};
pub use item::Item;
pub use journal::Journal;
pub use limits::{MAX_ROUNDS, MAX_SEATS, SHORTEST_STEP_US};
pub use map::Map;
pub use medal::Medal;
pub use playlist::{Leg, MAX_LEGS};
pub use predict::{predict_dash, predict_step};
pub use presets::{DAILY_MODE, JourneyStage, built_in_maps, built_in_mode, built_in_modes, journey};
pub use settings::{Micros, Rules};
pub use snake::Snake;
pub use step::step;
pub use turns::{Stride, Turn, TurnQueue};
