//! How long the screen takes to answer a key.

use snake_protocol::rules::{Direction, SeatId};
use snake_protocol::time::Moment;
use snake_session::View;
use std::time::Duration;

/// The median and the 99th percentile of some times, in milliseconds.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Spread {
    /// The median.
    pub p50: f64,
    /// The 99th percentile.
    pub p99: f64,
}

impl Spread {
    pub(super) fn of(mut times: Vec<Duration>) -> Self {
        times.sort_unstable();
        let percentile = |percent: usize| {
            times.get(times.len() * percent / 100).map_or(0.0, |time| (time.as_micros() / 100) as f64 / 10.0)
        };
        Self { p50: percentile(50), p99: percentile(99) }
    }
}

/// A key that the screen has not wholly answered yet.
struct Press {
    at: Moment,
    direction: Direction,
    has_faced: bool,
}

/// Watches one player's frames for the answers to their keys.
#[derive(Default)]
pub(super) struct Reaction {
    press: Option<Press>,
    /// From each key to the first frame in which the head looks that way.
    pub(super) to_facing: Vec<Duration>,
    /// From each key to the first frame in which the head slides that way.
    pub(super) to_moving: Vec<Duration>,
}

impl Reaction {
    pub(super) fn pressed(&mut self, direction: Direction, at: Moment) {
        self.press = Some(Press { at, direction, has_faced: false });
    }

    pub(super) fn see(&mut self, view: &View, seat: SeatId, now: Moment) {
        let (Some(press), Some(snake)) = (&mut self.press, view.board.snake(seat)) else {
            self.press = None;
            return;
        };
        let is_moving = snake.heading == press.direction;
        if !press.has_faced && (is_moving || view.pose(seat).facing == press.direction) {
            press.has_faced = true;
            self.to_facing.push(now.since(press.at));
        }
        if is_moving {
            self.to_moving.push(now.since(press.at));
            self.press = None;
        }
    }
}
