//! Steering by finger.

use crate::input::{Input, Motion};
use crate::paint::Vec2;
use snake_protocol::rules::Direction;

/// How far a finger travels to turn. Short, since the turn is only sent once it has.
const SWIPE_UNITS: f32 = 16.0;

/// Turns a finger's path into turns as it moves, so that one stroke can make several.
#[derive(Default)]
pub(crate) struct Swipe {
    anchor: Option<Vec2>,
    last: Option<Direction>,
}

impl Swipe {
    pub(crate) fn follow(&mut self, input: &Input) -> Option<Direction> {
        let Input::Pointer { motion, at, .. } = *input else { return None };
        if motion == Motion::Down {
            *self = Self { anchor: Some(at), last: None };
        }
        let moved = at - self.anchor?;
        if motion == Motion::Up {
            self.anchor = None;
        }
        if moved.abs().max_element() < SWIPE_UNITS {
            return None;
        }
        self.anchor = self.anchor.map(|_| at);
        let direction = match (moved.x.abs() > moved.y.abs(), moved.x > 0.0, moved.y > 0.0) {
            (true, true, _) => Direction::Right,
            (true, false, _) => Direction::Left,
            (false, _, true) => Direction::Down,
            (false, _, false) => Direction::Up,
        };
        // A slanting stroke wobbles between two directions, so a further turn has to be clear.
        let clear = self.last.is_none() || moved.abs().max_element() > 2.0 * moved.abs().min_element();
        (clear && self.last.replace(direction) != Some(direction)).then_some(direction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::vec2;
    use Direction::{Down, Right};

    #[test]
    fn one_stroke_around_a_corner_makes_two_turns_and_a_tap_none() {
        let mut swipe = Swipe::default();
        let mut stroke = |path: &[(f32, f32)]| -> Vec<_> {
            let motion = |i| {
                if i == 0 {
                    Motion::Down
                } else if i + 1 == path.len() {
                    Motion::Up
                } else {
                    Motion::Move
                }
            };
            let input = |(i, &(x, y))| Input::Pointer { motion: motion(i), at: vec2(x, y), touch: true };
            path.iter().enumerate().map(input).filter_map(|input| swipe.follow(&input)).collect()
        };
        assert_eq!(stroke(&[(0., 0.), (20., 2.), (40., 3.), (42., 25.), (42., 50.)]), [Right, Down]);
        assert_eq!(stroke(&[(0., 0.), (20., 15.), (35., 35.), (55., 50.)]), [Right]);
        assert_eq!(stroke(&[(0., 0.), (3., 3.)]), []);
    }
}
