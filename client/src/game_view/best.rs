//! The best length, which modes such as Endless show on their status line.

use super::GameFrame;
use crate::settings::Settings;
use snake_protocol::rules::Stat;

/// The greatest length that the first local player has reached in the mode that is being played.
#[derive(Default)]
pub(crate) struct BestLength {
    mode: String,
    length: usize,
    /// Whether it is the player's own doing, in a mode that shows it.
    is_record: bool,
}

impl BestLength {
    pub(crate) fn length(&self) -> usize {
        self.length
    }

    pub(super) fn see(&mut self, game: GameFrame, settings: &Settings) {
        let Some(&seat) = game.mine.first() else { return };
        let is_record = game.view.rules.status.contains(&Stat::Best) && !game.roster.setup.autopilot;
        if self.mode != game.view.mode || self.is_record != is_record {
            let mode = game.view.mode.clone();
            *self = Self { length: settings.best_length(&mode), mode, is_record };
        }
        if let Some(snake) = game.view.board.snake(seat) {
            self.length = self.length.max(snake.length());
        }
    }

    /// Puts it into the settings, for the next sitting.
    pub(crate) fn keep(&self, settings: &mut Settings) {
        if self.is_record {
            settings.note_length(&self.mode, self.length);
        }
    }
}
