//! Turns a finger's path into turns as it moves, so that one stroke can make several.

use crate::input::way;
use crate::paint::Vec2;
use snake_protocol::rules::Direction;

/// How far a finger travels to turn. Short, since the turn is only sent once it has.
const SWIPE_UNITS: f32 = 16.0;
/// While a finger keeps its direction, the point that the next turn is measured from trails it by at most this.
const TRAIL_UNITS: f32 = 4.0;
/// A slanting stroke wobbles between two directions. So a further turn needs a bend of this many degrees,
/// and a new leg that is within so many degrees of its direction.
const LEAST_BEND: f32 = 22.0;
const MOST_SLANT: f32 = 38.0;
/// A finger that comes back on a line this many degrees away from its way out has drawn a U.
const LEAST_OPENING: f32 = 20.0;

/// A straight part of a stroke.
#[derive(Clone, Copy)]
struct Leg {
    direction: Direction,
    /// From its start to as far as it has got.
    span: Vec2,
}

/// One finger's path, from the moment it landed.
pub(super) struct Swipe {
    anchor: Vec2,
    leg: Option<Leg>,
}

impl Swipe {
    pub(super) fn new(at: Vec2) -> Self {
        Self { anchor: at, leg: None }
    }

    pub(super) fn has_turned(&self) -> bool {
        self.leg.is_some()
    }

    /// The turns that the finger makes by moving on to `at`.
    pub(super) fn move_to(&mut self, at: Vec2) -> Vec<Direction> {
        let moved = at - self.anchor;
        let direction = nearest_direction(moved);
        if let Some(leg) = &mut self.leg
            && leg.direction == direction
            && moved.length() >= TRAIL_UNITS
        {
            leg.span += moved;
            self.anchor = at;
            return Vec::new();
        }
        if moved.abs().max_element() < SWIPE_UNITS {
            return Vec::new();
        }
        self.anchor = at;
        let turns = match self.leg {
            None => vec![direction],
            Some(leg) if direction == leg.direction.opposite() => way_back(leg, moved),
            Some(leg) if is_new_leg(leg, moved) => vec![direction],
            Some(_) => return Vec::new(),
        };
        self.leg = Some(Leg { direction, span: moved });
        turns
    }
}

/// The one of the four directions that a vector is closest to.
pub(super) fn nearest_direction(vector: Vec2) -> Direction {
    match (vector.x.abs() > vector.y.abs(), vector.x > 0.0, vector.y > 0.0) {
        (true, true, _) => Direction::Right,
        (true, false, _) => Direction::Left,
        (false, _, true) => Direction::Down,
        (false, _, false) => Direction::Up,
    }
}

fn degrees_between(a: Vec2, b: Vec2) -> f32 {
    a.perp_dot(b).atan2(a.dot(b)).to_degrees().abs()
}

fn is_new_leg(leg: Leg, moved: Vec2) -> bool {
    degrees_between(leg.span, moved) >= LEAST_BEND
        && degrees_between(way(nearest_direction(moved)), moved) <= MOST_SLANT
}

/// The turns of a finger that doubles back. A snake cannot reverse, so it first steps to the side that the finger did.
fn way_back(leg: Leg, moved: Vec2) -> Vec<Direction> {
    let back = leg.direction.opposite();
    if degrees_between(-leg.span, moved) < LEAST_OPENING {
        return vec![back];
    }
    let is_clockwise = leg.span.perp_dot(moved) > 0.0;
    vec![leg.direction.turned(if is_clockwise { 1 } else { 3 }), back]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::vec2;
    use Direction::{Down, Left, Right, Up};

    fn turns(path: &[Vec2]) -> Vec<Direction> {
        let mut swipe = Swipe::new(path[0]);
        path.iter().flat_map(|&at| swipe.move_to(at)).collect()
    }

    /// Checks a stroke of straight legs, each so many degrees clockwise from up, at every speed of finger.
    fn check(bearings: &[f32], expected: &[Direction]) {
        for reports_per_leg in [1, 2, 3, 7, 20, 60] {
            let mut path = vec![Vec2::ZERO];
            for bearing in bearings {
                let step = Vec2::from_angle((bearing - 90.0).to_radians()) * 60.0 / reports_per_leg as f32;
                for _ in 0..reports_per_leg {
                    path.push(path[path.len() - 1] + step);
                }
            }
            assert_eq!(turns(&path), expected, "{bearings:?} in {reports_per_leg} reports a leg");
        }
    }

    #[test]
    fn one_stroke_around_corners_makes_a_turn_for_each_leg() {
        check(&[90.0, 180.0], &[Right, Down]);
        check(&[0.0, 270.0, 180.0], &[Up, Left, Down]);
        check(&[10.0, 120.0], &[Up, Right]);
    }

    #[test]
    fn legs_that_differ_by_only_thirty_degrees_are_two_turns() {
        check(&[30.0, 60.0], &[Up, Right]);
        check(&[300.0, 330.0], &[Left, Up]);
    }

    #[test]
    fn a_hairpin_with_legs_thirty_degrees_apart_is_a_u_turn_to_its_side() {
        check(&[90.0, 240.0], &[Right, Down, Left]);
        check(&[75.0, 285.0], &[Right, Up, Left]);
        check(&[15.0, 165.0], &[Up, Right, Down]);
    }

    #[test]
    fn going_straight_back_adds_no_turn_to_the_side() {
        check(&[20.0, 200.0], &[Up, Down]);
        check(&[90.0, 265.0], &[Right, Left]);
    }

    #[test]
    fn a_wobbling_slant_is_one_turn_and_a_tap_none() {
        assert_eq!(turns(&[vec2(0., 0.), vec2(20., 15.), vec2(35., 35.), vec2(55., 50.)]), [Right]);
        assert_eq!(turns(&[vec2(0., 0.), vec2(3., 3.)]), []);
    }
}
