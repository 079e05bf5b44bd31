//! Goals, and the medals that a result earns.

use super::{Goal, Rules};
use serde::{Deserialize, Serialize};

/// How well a goal was met. A better one is greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Medal {
    Bronze,
    Silver,
    Gold,
}

impl Medal {
    /// All three, in the order of [`Rules::medals`].
    pub const ALL: [Self; 3] = [Self::Bronze, Self::Silver, Self::Gold];
}

impl Goal {
    /// Whether one figure is at least as good as another.
    pub fn reaches(self, figure: u32, mark: u32) -> bool {
        if self == Self::Fastest { figure <= mark } else { figure >= mark }
    }
}

impl Rules {
    /// The figure of a result that the goal goes by. There is none without a goal, or for a race that was not won.
    pub fn figure(&self, score: u32, steps: u32, won: bool) -> Option<u32> {
        match self.goal? {
            Goal::Score => Some(score),
            Goal::Fastest => won.then_some(steps),
            Goal::Survive => Some(steps),
        }
    }

    /// The best medal that a figure earns.
    pub fn medal(&self, figure: u32) -> Option<Medal> {
        let goal = self.goal?;
        let earned = Medal::ALL.into_iter().zip(self.medals).rfind(|&(_, mark)| goal.reaches(figure, mark));
        earned.map(|(medal, _)| medal)
    }

    pub(super) fn has_sound_medals(&self) -> bool {
        let [bronze, silver, gold] = self.medals;
        self.goal.is_none_or(|goal| !goal.reaches(bronze, silver) && !goal.reaches(silver, gold))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Rules, String> {
        Rules::parse(text, |_| None).map_err(|error| error.to_string())
    }

    #[test]
    fn a_race_is_for_the_fewest_steps_and_must_be_won() {
        let rules = parse("goal = 'fastest'\nmedals = [300, 200, 100]").unwrap();
        let medal = |steps, won| rules.medal(rules.figure(9, steps, won)?);
        assert_eq!(
            [301, 300, 101, 100].map(|steps| medal(steps, true)),
            [None, Some(Medal::Bronze), Some(Medal::Silver), Some(Medal::Gold)]
        );
        assert_eq!(medal(5, false), None);
    }

    #[test]
    fn medals_out_of_order_or_without_a_goal_are_a_fault() {
        assert!(
            parse("goal = 'score'\nmedals = [30, 20, 10]")
                .unwrap_err()
                .starts_with("line 2: a goal needs medals")
        );
        assert!(parse("medals = [1, 2, 3]").unwrap_err().contains("need a goal"));
    }
}
