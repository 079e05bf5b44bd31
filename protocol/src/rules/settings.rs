//! [`Rules`]: every setting that tells one mode from another. `docs/modes.md` is the manual.

use super::{
    Board, Cell, Clock, Closing, Direction, Edges, Format, Goal, Growth, HeadOn, Look, Rivals,
    SHORTEST_STEP_US, Scoring, SeatId, Snake, Start, Stat,
};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::time::Duration;

/// A span of time, kept in microseconds and written in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Micros(pub u32);

impl Micros {
    const fn from_ms(ms: u32) -> Self {
        Self(ms * 1000)
    }
}

impl TryFrom<f64> for Micros {
    type Error = &'static str;

    fn try_from(ms: f64) -> Result<Self, Self::Error> {
        if !(0.0..=600_000.0).contains(&ms) {
            return Err("expected 0 to 600000 milliseconds");
        }
        Ok(Self((ms * 1e3).round() as u32))
    }
}

impl From<Micros> for f64 {
    fn from(span: Micros) -> Self {
        f64::from(span.0) / 1e3
    }
}

/// A mode. Field names are the keys of a rules file, and `docs/modes.md` explains each.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Rules {
    pub width: u8,
    pub height: u8,
    pub edges: Edges,
    pub map: Option<String>,
    pub seats: u8,

    pub clock: Clock,
    #[serde(rename = "step_ms")]
    pub step: Micros,
    #[serde(rename = "speedup_ms")]
    pub speedup: Micros,
    pub first_level: u16,
    pub last_level: u16,
    pub foods_per_level: u16,
    pub levels_per_speedup: u16,

    pub start: Start,
    pub start_length: u16,
    pub start_cell: Option<Cell>,
    pub start_heading: Direction,

    pub food: u16,
    pub food_refills: bool,
    pub food_chance: u8,
    pub food_from_dead: u8,
    pub items: bool,
    pub growth: Growth,
    pub scoring: Scoring,

    pub head_on: HeadOn,
    pub solid_tails: bool,
    pub fatal_reversal: bool,
    pub trapped_loses: bool,
    pub health: u8,
    pub hazard_damage: u8,

    pub format: Format,
    pub full_board_wins: bool,
    pub foods_to_win: u16,
    pub restarts: bool,
    #[serde(rename = "respawn_ms")]
    pub respawn: Micros,
    pub rounds_to_win: u8,
    pub teams: bool,
    pub closing: Closing,
    pub close_after: u16,
    pub close_every: u16,

    pub look: Look,
    pub status: Vec<Stat>,

    // The settings since release 1 are left out while they change nothing, so its modes keep their bytes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cells_per_player: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub boost: bool,
    #[serde(default = "usual_boost_steps", skip_serializing_if = "is_usual_boost_steps")]
    pub boost_steps: u8,
    #[serde(default = "all_die", skip_serializing_if = "is_all_die")]
    pub head_swap: HeadOn,
    #[serde(default, skip_serializing_if = "is_default")]
    pub kill_points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub crown_points: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub close_per_rival: u16,
    #[serde(rename = "time_limit_ms", default, skip_serializing_if = "is_default")]
    pub time_limit: Micros,
    #[serde(default, skip_serializing_if = "is_default")]
    pub playlist: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub daily: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub obstacles: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub bots: Option<Rivals>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub medals: [u32; 3],
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn usual_boost_steps() -> u8 {
    3
}

fn is_usual_boost_steps(steps: &u8) -> bool {
    *steps == usual_boost_steps()
}

fn all_die() -> HeadOn {
    HeadOn::All
}

fn is_all_die(rule: &HeadOn) -> bool {
    *rule == all_die()
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            width: 24,
            height: 18,
            edges: Edges::Wrap,
            map: None,
            seats: 4,
            clock: Clock::Steady,
            step: Micros::from_ms(125),
            speedup: Micros(0),
            first_level: 0,
            last_level: 0,
            foods_per_level: 1,
            levels_per_speedup: 1,
            start: Start::Ring,
            start_length: 3,
            start_cell: None,
            start_heading: Direction::Right,
            food: 1,
            food_refills: true,
            food_chance: 0,
            food_from_dead: 0,
            items: false,
            growth: Growth::Food,
            scoring: Scoring::Foods,
            head_on: HeadOn::Longer,
            solid_tails: false,
            fatal_reversal: false,
            trapped_loses: false,
            health: 0,
            hazard_damage: 14,
            format: Format::Game,
            full_board_wins: true,
            foods_to_win: 0,
            restarts: false,
            respawn: Micros::from_ms(2000),
            rounds_to_win: 3,
            teams: false,
            closing: Closing::Never,
            close_after: 250,
            close_every: 40,
            look: Look::Modern,
            status: vec![Stat::Score],
            cells_per_player: 0,
            boost: false,
            boost_steps: usual_boost_steps(),
            head_swap: all_die(),
            kill_points: 0,
            crown_points: 0,
            close_per_rival: 0,
            time_limit: Micros(0),
            playlist: Vec::new(),
            daily: false,
            seed: 0,
            obstacles: 0,
            bots: None,
            goal: None,
            medals: [0; 3],
        }
    }
}

impl Rules {
    /// The level once `foods` have been eaten.
    pub fn level(&self, foods: u32) -> u32 {
        let gained = foods.checked_div(self.foods_per_level.into()).unwrap_or(0);
        gained.saturating_add(self.first_level.into()).min(self.last_level.into())
    }

    /// How many speed-ups apply once `foods` have been eaten.
    pub fn speed(&self, foods: u32) -> u32 {
        self.level(foods).checked_div(self.levels_per_speedup.into()).unwrap_or(0)
    }

    /// The time of a step once `foods` have been eaten, or 0 if there is no clock.
    pub fn step_us(&self, foods: u32) -> u32 {
        match self.step.0 {
            0 => 0,
            step => {
                step.saturating_sub(self.speedup.0.saturating_mul(self.speed(foods))).max(SHORTEST_STEP_US)
            }
        }
    }

    /// How far a snake gets in a second at the board's pace. 1 if there is no clock.
    pub fn steps_per_second(&self, board: &Board) -> usize {
        match self.step_us(board.foods_eaten()) {
            0 => 1,
            step_us => 1_000_000_u32.div_ceil(step_us) as usize,
        }
    }

    /// These rules at `percent` of their speed.
    pub fn at_speed(mut self, percent: u16) -> Self {
        for span in [&mut self.step, &mut self.speedup] {
            span.0 = (u64::from(span.0) * 100 / u64::from(percent.max(1))) as u32;
        }
        self
    }

    /// The length that a new snake has or grows to, or `None` if its tail never leaves.
    pub fn target_length(&self) -> Option<u16> {
        (self.growth != Growth::Always).then_some(self.start_length.max(1))
    }

    /// Whether the board is full, or enough has been eaten, where those win.
    pub fn is_won(&self, board: &Board) -> bool {
        (self.full_board_wins && board.uncovered_cells() == 0 && board.snakes().next().is_some())
            || (self.foods_to_win > 0 && board.foods_eaten() >= self.foods_to_win.into())
    }

    /// Whether a dead snake's player gets a new one in the same game.
    pub fn respawns(&self) -> bool {
        matches!(self.format, Format::Respawn | Format::Timed)
    }

    /// How much of the time limit is left at the board's tick, if there is one. It is counted in steps of the first pace.
    pub fn time_left(&self, board: &Board) -> Option<Duration> {
        let played = u64::from(self.step_us(0)) * u64::from(board.tick().0);
        let left = Duration::from_micros(u64::from(self.time_limit.0).saturating_sub(played));
        (self.time_limit.0 > 0 && self.format != Format::Respawn).then_some(left)
    }

    /// Who wears the crown, in a mode that has one: the seat that has more points than any other.
    pub fn crowned(&self, board: &Board) -> Option<SeatId> {
        if self.crown_points == 0 { None } else { board.leader() }
    }

    /// Whether `snake` would survive a meeting of heads with `rival`.
    pub fn wins_head_on(&self, snake: &Snake, rival: &Snake) -> bool {
        self.head_on == HeadOn::Longer && snake.length() > rival.length()
    }

    /// These rules with one setting replaced, or what is wrong with the key or the value.
    pub(crate) fn with(&self, key: &str, value: Value) -> Result<Self, String> {
        let mut settings = serde_json::to_value(self).map_err(|error| error.to_string())?;
        settings[key] = value;
        serde_json::from_value(settings).map_err(|error| {
            if error.to_string().starts_with("unknown field") {
                format!("unknown key {key:?}; docs/modes.md lists the keys")
            } else {
                format!("{key}: {}", in_plain_words(&error))
            }
        })
    }
}

/// Rewords an error of serde, which names Rust's types, for someone who is writing a rules file.
fn in_plain_words(error: &serde_json::Error) -> String {
    error
        .to_string()
        .replace("expected u8", "expected a whole number from 0 to 255")
        .replace("expected u16", "expected a whole number from 0 to 65535")
        .replace("expected u32", "expected a whole number from 0 to 4294967295")
        .replace("expected f64", "expected a number")
        .replace("unknown variant", "unknown value")
}
