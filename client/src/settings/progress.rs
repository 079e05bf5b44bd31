//! How far the player has come in the journey.

use serde::{Deserialize, Serialize};
use snake_protocol::rules::{JourneyStage, Medal, journey};
use std::collections::BTreeMap;

/// The best figure in each stage that has one, by the stage's name. The medals follow from those.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Progress(BTreeMap<String, u32>);

impl Progress {
    pub(crate) fn best(&self, stage: &str) -> Option<u32> {
        self.0.get(stage).copied()
    }

    pub(crate) fn medal(&self, stage: &JourneyStage) -> Option<Medal> {
        stage.rules.medal(self.best(stage.name)?)
    }

    /// How many stages have this as their best medal.
    pub(crate) fn count(&self, medal: Medal) -> usize {
        journey().iter().filter(|stage| self.medal(stage) == Some(medal)).count()
    }

    /// Whether the stage at a place in the journey may be played: the one before it has a medal.
    pub(crate) fn is_open(&self, place: usize) -> bool {
        place == 0 || journey()[place - 1..=place].iter().any(|stage| self.medal(stage).is_some())
    }

    /// The place of the first stage that has no medal, or else of the first that has no gold.
    pub(crate) fn next(&self) -> usize {
        let first_below = |medal| journey().iter().position(|stage| self.medal(stage) < Some(medal));
        first_below(Medal::Bronze).or_else(|| first_below(Medal::Gold)).unwrap_or(0)
    }

    /// Keeps a figure if it is the best so far in a stage of that name, and says whether it was.
    pub(crate) fn note(&mut self, name: &str, figure: u32) -> bool {
        let stage = journey().iter().find(|stage| stage.name == name);
        let Some(goal) = stage.and_then(|stage| stage.rules.goal) else { return false };
        let is_best = self.best(name).is_none_or(|best| !goal.reaches(best, figure));
        if is_best {
            self.0.insert(name.to_owned(), figure);
        }
        is_best
    }

    pub(crate) fn figures(&self) -> Vec<(String, u32)> {
        self.0.clone().into_iter().collect()
    }

    /// Takes in what was reached in another window or on another device, where that is better.
    pub(crate) fn absorb(&mut self, figures: &[(String, u32)]) {
        for (name, figure) in figures {
            self.note(name, *figure);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bronze_opens_the_next_stage_and_only_a_better_figure_is_kept() {
        let race = &journey()[0];
        let [bronze, _, gold] = race.rules.medals;
        let mut progress = Progress::default();
        assert!(progress.note(race.name, bronze + 1));
        assert_eq!((progress.is_open(1), progress.next()), (false, 0));
        assert!(progress.note(race.name, bronze));
        assert_eq!((progress.is_open(1), progress.is_open(2), progress.next()), (true, false, 1));
        progress.absorb(&[(race.name.into(), gold), (race.name.into(), bronze), ("nowhere".into(), 1)]);
        assert_eq!(progress.figures(), [(race.name.to_owned(), gold)]);
    }
}
