//! Which [`Rules`] can be played.

use super::{Clock, Closing, Format, Growth, MAX_LEGS, MAX_SIDE, Rules};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// The most seats in one room.
pub const MAX_SEATS: u8 = 64;
/// The most rounds that it can take to win a match.
pub const MAX_ROUNDS: u8 = 20;
/// No mode steps faster than this, in microseconds.
pub const SHORTEST_STEP_US: u32 = 25_000;
const LONGEST_STEP_MS: u32 = 5000;

/// A setting that cannot be played.
pub(super) struct Fault {
    /// The setting's key in a rules file.
    pub(super) key: &'static str,
    pub(super) cause: String,
}

impl Rules {
    /// The first setting that is out of range or clashes with another.
    pub(super) fn fault(&self) -> Option<Fault> {
        self.check_ranges().err().or_else(|| self.clash())
    }

    fn has_clock(&self) -> bool {
        self.clock == Clock::Steady || self.step.0 > 0
    }

    fn check_ranges(&self) -> Result<(), Fault> {
        let fewest_seats = if self.teams { 2 } else { 1 };
        let shortest_step_ms = if self.has_clock() { SHORTEST_STEP_US / 1000 } else { 0 };
        check_range("width", self.width, 3..=MAX_SIDE)?;
        check_range("height", self.height, 3..=MAX_SIDE)?;
        check_range("seats", self.seats, fewest_seats..=MAX_SEATS)?;
        check_range("step_ms", self.step.0 / 1000, shortest_step_ms..=LONGEST_STEP_MS)?;
        check_range("foods_per_level", self.foods_per_level, 1..=1000)?;
        check_range("levels_per_speedup", self.levels_per_speedup, 1..=1000)?;
        check_range("start_length", self.start_length, 1..=100)?;
        check_range("food", self.food, 0..=500)?;
        check_range("food_chance", self.food_chance, 0..=100)?;
        check_range("food_from_dead", self.food_from_dead, 0..=100)?;
        check_range("rounds_to_win", self.rounds_to_win, 1..=MAX_ROUNDS)?;
        check_range("cells_per_player", self.cells_per_player, 0..=1000)?;
        check_range("obstacles", self.obstacles, 0..=50)?;
        check_range("boost_steps", self.boost_steps, 1..=100)?;
        check_range("kill_points", self.kill_points, 0..=1000)?;
        check_range("crown_points", self.crown_points, 0..=1000)?;
        check_range("close_every", self.close_every, 1..=10_000)
    }

    fn clash(&self) -> Option<Fault> {
        let fault = |key, cause: &str| Some(Fault { key, cause: cause.to_owned() });
        let respawns = self.respawns();
        if self.teams && self.format != Format::Rounds {
            fault("teams", "teams need format = \"rounds\"")
        } else if respawns && self.closing != Closing::Never {
            fault("closing", "a board with respawning cannot close in")
        } else if respawns && !self.has_clock() {
            fault("clock", "respawning needs a clock: set step_ms")
        } else if self.closing == Closing::Hazards && self.health == 0 {
            fault("closing", "hazards need health above 0")
        } else if !self.food_refills && self.foods_to_win > self.food {
            fault("foods_to_win", "there is not that much food")
        } else if self.format == Format::Timed && self.time_limit.0 < 1_000_000 {
            fault("time_limit_ms", "a timed game needs a time_limit_ms of at least 1000")
        } else if self.time_limit.0 > 0 && self.clock != Clock::Steady {
            fault("time_limit_ms", "a time limit needs clock = \"steady\"")
        } else if self.daily && self.seed > 0 {
            fault("seed", "a daily game takes its seed from the date")
        } else if !self.has_sound_medals() {
            fault(
                "medals",
                "a goal needs medals for bronze, silver and gold, each harder than the one before",
            )
        } else if self.goal.is_none() && self.medals != [0; 3] {
            fault("medals", "medals need a goal")
        } else if self.boost && self.clock != Clock::Steady {
            fault("boost", "boost needs clock = \"steady\"")
        } else if self.boost && self.growth != Growth::Food {
            fault("boost", "boost is paid for with length, so it needs growth = \"food\"")
        } else if self.is_cup()
            && (self.format != Format::Rounds || self.teams || self.clock != Clock::Steady)
        {
            fault("playlist", "a playlist needs format = \"rounds\", a steady clock and no teams")
        } else if self.playlist.len() > MAX_LEGS {
            fault("playlist", &format!("a playlist has at most {MAX_LEGS} entries"))
        } else {
            None
        }
    }
}

fn check_range<T: PartialOrd + Display>(
    key: &'static str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Fault> {
    if range.contains(&value) {
        return Ok(());
    }
    let cause = format!("{key} is {value}, but must be from {} to {}", range.start(), range.end());
    Err(Fault { key, cause })
}
