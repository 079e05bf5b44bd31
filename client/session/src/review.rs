//! "Why did I die?": the last seconds before a death, with every key press and what became of it.

use crate::View;
use snake_protocol::rules::{Cell, Death, Direction, Tick};

/// A late turn this close to a death is taken to have caused it.
const BLAME_STEPS: u32 = 2;

/// One key press that became a turn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Press {
    /// The turn's number.
    pub sequence: u8,
    /// The way pressed.
    pub direction: Direction,
    /// The cell that the head was shown in.
    pub pressed_in: Cell,
    /// The tick that it was meant for.
    pub tick: Tick,
    /// The cell that the server turned the snake in, if it did.
    pub applied_in: Option<Cell>,
    /// By how much it missed its tick, if it did.
    pub late_ms: Option<u32>,
}

/// The end of one life.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// How it ended.
    pub death: Death,
    /// The server's boards for about three seconds, oldest first. The last is the crash, with the snake
    /// still on it. Set `slide` on a copy to animate one.
    pub frames: Vec<View>,
    /// The presses in that time, oldest first.
    pub presses: Vec<Press>,
}

impl Review {
    /// By how much a turn meant for the last steps arrived late, if one did.
    pub fn late_ms(&self) -> Option<u32> {
        let end = self.frames.last()?.board.tick();
        let mattered = |press: &&Press| press.tick <= end && end.since(press.tick) <= BLAME_STEPS;
        self.presses.iter().filter(mattered).find_map(|press| press.late_ms)
    }
}
