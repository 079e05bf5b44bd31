//! The latest games of this device's first player, and their streak in the daily game.

use serde::{Deserialize, Serialize};
use snake_protocol::wire::{PastGame, Streak};
use snake_room::calendar::streak_on;
use snake_room::records::GameResult;

const GAMES_KEPT: usize = 200;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct History {
    /// The latest first.
    games: Vec<PastGame>,
    /// The latest date with a score in the daily game, and the streak as it stood then.
    last_day: u32,
    streak: Streak,
}

impl History {
    pub(super) fn add(&mut self, result: &GameResult, date: u64) {
        let GameResult { score, steps, won, ranked, replay, .. } = *result;
        self.games
            .insert(0, PastGame { mode: result.mode.clone(), score, steps, won, ranked, at: date, replay });
        self.games.truncate(GAMES_KEPT);
        if let Some(day) = result.day.filter(|&day| ranked && score > 0 && day > self.last_day) {
            self.streak.days = self.streak(day).days + 1;
            self.streak.longest = self.streak.longest.max(self.streak.days);
            self.last_day = day;
        }
    }

    pub(super) fn games(&self) -> &[PastGame] {
        &self.games
    }

    pub(super) fn streak(&self, today: u32) -> Streak {
        streak_on(today, self.last_day, self.streak)
    }
}
