//! Which [`Rules`] can be played.

use super::{Clock, Closing, Format, MAX_SIDE, Rules};

/// The most seats in one room.
pub const MAX_SEATS: u8 = 64;
/// No mode steps faster than this, in microseconds.
pub const SHORTEST_STEP_US: u32 = 25_000;
const LONGEST_STEP_MS: u32 = 5000;

impl Rules {
    /// The first setting that is out of range, and why.
    pub(super) fn fault(&self) -> Option<(&'static str, String)> {
        let has_clock = self.clock == Clock::Steady || self.step.0 > 0;
        let ranges: [(&str, u32, u32, u32); 12] = [
            ("width", self.width.into(), 3, MAX_SIDE.into()),
            ("height", self.height.into(), 3, MAX_SIDE.into()),
            ("seats", self.seats.into(), if self.teams { 2 } else { 1 }, MAX_SEATS.into()),
            (
                "step_ms",
                self.step.0 / 1000,
                if has_clock { SHORTEST_STEP_US / 1000 } else { 0 },
                LONGEST_STEP_MS,
            ),
            ("foods_per_level", self.foods_per_level.into(), 1, 1000),
            ("levels_per_speedup", self.levels_per_speedup.into(), 1, 1000),
            ("start_length", self.start_length.into(), 1, 100),
            ("food", self.food.into(), 0, 500),
            ("food_chance", self.food_chance.into(), 0, 100),
            ("food_from_dead", self.food_from_dead.into(), 0, 100),
            ("rounds_to_win", self.rounds_to_win.into(), 1, 20),
            ("close_every", self.close_every.into(), 1, 10_000),
        ];
        if let Some((key, value, least, most)) =
            ranges.into_iter().find(|&(_, value, least, most)| !(least..=most).contains(&value))
        {
            return Some((key, format!("{key} is {value}, but must be from {least} to {most}")));
        }
        let respawns = self.format == Format::Respawn;
        let clashes = [
            ("teams", self.teams && self.format != Format::Rounds, "teams need format = \"rounds\""),
            (
                "closing",
                respawns && self.closing != Closing::Never,
                "a board with respawning cannot close in",
            ),
            ("clock", respawns && !has_clock, "respawning needs a clock: set step_ms"),
            ("closing", self.closing == Closing::Hazards && self.health == 0, "hazards need health above 0"),
            (
                "foods_to_win",
                !self.food_refills && self.foods_to_win > self.food,
                "there is not that much food",
            ),
        ];
        clashes.into_iter().find(|&(_, clashes, _)| clashes).map(|(key, _, why)| (key, why.to_owned()))
    }
}
