//! A mode that is ready to be dealt.

use super::{EmptyBoard, NoRoom, SeededRng};
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{MAX_SIDE, Map, Rules};
use std::sync::Arc;

/// Rules and a board that are known to fit each other: it can be dealt for up to `rules.seats` players.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Mode {
    /// The mode's name, in lower case.
    pub name: String,
    /// Its rules, at the chosen speed and with the size, seats and name of the chosen map.
    pub rules: Rules,
    /// Whether it is built in and unchanged, so that scores in it can be compared.
    pub is_preset: bool,
    pub(super) empty: Arc<EmptyBoard>,
    /// The board grows no further across than this.
    #[serde(default = "largest_side")]
    pub(crate) max_side: u8,
}

fn largest_side() -> u8 {
    MAX_SIDE
}

impl Mode {
    /// Fits rules to a map, or to their own empty board.
    pub fn new(name: &str, mut rules: Rules, map: Option<&Map>) -> Result<Self, NoRoom> {
        let empty = Arc::new(EmptyBoard::fit(&mut rules, map)?);
        Ok(Self { name: name.to_owned(), rules, is_preset: false, empty, max_side: MAX_SIDE })
    }

    /// This mode as one deal has it: on a larger board if so many players need one, and with its obstacles.
    pub(super) fn for_deal(&self, players: usize, rng: &mut SeededRng) -> Self {
        let mut mode = self.clone();
        if let Some((empty, rules)) = self.empty.grown(&self.rules, players, self.max_side) {
            mode.empty = Arc::new(empty);
            mode.rules = rules;
        }
        if let Some(empty) = mode.empty.with_obstacles(&mode.rules, players, rng) {
            mode.empty = Arc::new(empty);
        }
        mode
    }
}
