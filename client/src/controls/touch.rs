//! What each finger on the screen is doing. Every finger counts by itself, so one that rests holds up no other.

use super::swipe::{Swipe, nearest_direction};
use crate::input::{Input, Motion};
use crate::paint::{Rect, Vec2};
use serde::{Deserialize, Serialize};
use snake_protocol::rules::Direction;

/// The middle of the pad, where a finger points nowhere.
const DEAD_ZONE: f32 = 12.0;
/// A finger that slides on the pad changes direction only when it is this much further along one axis than the other.
const PAD_MARGIN: f32 = 8.0;

/// A way to steer by touch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Scheme {
    #[default]
    Swipe,
    /// A cross on the screen. Swipes work around it.
    Pad,
    /// Each half of the screen turns the snake to that side of itself.
    Thumbs,
}

impl Scheme {
    pub(crate) const ALL: [Self; 3] = [Self::Swipe, Self::Pad, Self::Thumbs];
}

/// A snake's own left or right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Left,
    Right,
}

/// What a finger or the mouse has asked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// A direction on the screen.
    Toward(Direction),
    Side(Side),
    /// It lifted here without having steered, and had landed alone.
    Tap(Vec2),
}

/// The parts of the screen on which a finger does something other than swipe.
#[derive(Default)]
pub(crate) struct Zones {
    pub pad: Option<Rect>,
    /// With two thumbs, where the left one's half ends.
    pub middle: Option<f32>,
    /// Two thumbs leave no finger to spare, so they boost with a button.
    pub boost: Option<Rect>,
    /// Where a finger may be tapping a button, and so is no thumb.
    pub buttons: Vec<Rect>,
}

enum Role {
    Swipe(Swipe),
    Pad { centre: Vec2, held: Option<Direction> },
    Thumb(Side),
    Boost,
}

struct Finger {
    /// The mouse has none.
    id: Option<u64>,
    role: Role,
    /// Whether another finger was down when it landed.
    is_second: bool,
}

/// The fingers that are down.
#[derive(Default)]
pub(crate) struct Fingers(Vec<Finger>);

impl Fingers {
    pub(crate) fn follow(&mut self, input: &Input, zones: &Zones) -> Vec<Gesture> {
        let (id, motion, at) = match *input {
            Input::Finger { id, motion, at } => (Some(id), motion, at),
            Input::Pointer { motion, at, touch: false } => (None, motion, at),
            _ => return Vec::new(),
        };
        let mut gestures = Vec::new();
        if motion == Motion::Down {
            let role = if id.is_some() { zones.role_at(at) } else { Role::Swipe(Swipe::new(at)) };
            if let Role::Thumb(side) = role {
                gestures.push(Gesture::Side(side));
            }
            self.0.retain(|finger| finger.id != id);
            let is_second = !self.0.is_empty();
            self.0.push(Finger { id, role, is_second });
        }
        let Some(index) = self.0.iter().position(|finger| finger.id == id) else { return gestures };
        gestures.extend(self.0[index].role.move_to(at).into_iter().map(Gesture::Toward));
        if motion == Motion::Up
            && let Finger { role: Role::Swipe(swipe), is_second: false, .. } = self.0.remove(index)
            && !swipe.has_turned()
        {
            gestures.push(Gesture::Tap(at));
        }
        gestures
    }

    /// Whether a finger asks for boost: one on its button, or a second one that rests. The first may lift meanwhile.
    pub(crate) fn holds_boost(&self) -> bool {
        self.0.iter().any(|finger| match &finger.role {
            Role::Boost => true,
            Role::Swipe(swipe) => finger.is_second && !swipe.has_turned(),
            Role::Pad { .. } | Role::Thumb(_) => false,
        })
    }

    /// Whether a finger is on this arm of the pad.
    pub(crate) fn holds_pad(&self, direction: Direction) -> bool {
        self.0.iter().any(|finger| matches!(finger.role, Role::Pad { held, .. } if held == Some(direction)))
    }

    pub(crate) fn holds_side(&self, side: Side) -> bool {
        self.0.iter().any(|finger| matches!(finger.role, Role::Thumb(held) if held == side))
    }
}

impl Zones {
    fn role_at(&self, at: Vec2) -> Role {
        if let Some(pad) = self.pad.filter(|pad| pad.contains(at)) {
            return Role::Pad { centre: pad.center(), held: None };
        }
        if self.boost.is_some_and(|button| button.contains(at)) {
            return Role::Boost;
        }
        match self.middle {
            Some(middle) if !self.buttons.iter().any(|button| button.contains(at)) => {
                Role::Thumb(if at.x < middle { Side::Left } else { Side::Right })
            }
            _ => Role::Swipe(Swipe::new(at)),
        }
    }
}

impl Role {
    fn move_to(&mut self, at: Vec2) -> Vec<Direction> {
        match self {
            Self::Swipe(swipe) => swipe.move_to(at),
            Self::Pad { centre, held } => {
                let offset = at - *centre;
                let direction = nearest_direction(offset);
                let is_clear = held.is_none() || (offset.x.abs() - offset.y.abs()).abs() >= PAD_MARGIN;
                if offset.length() < DEAD_ZONE || !is_clear || *held == Some(direction) {
                    return Vec::new();
                }
                *held = Some(direction);
                vec![direction]
            }
            Self::Thumb(_) | Self::Boost => Vec::new(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::vec2;
    use Direction::{Left, Right, Up};
    use Motion::{Down as Lands, Move as Moves, Up as Lifts};

    fn gestures(zones: &Zones, touches: &[(u64, Motion, f32, f32)]) -> Vec<Gesture> {
        let mut fingers = Fingers::default();
        let inputs = touches.iter().map(|&(id, motion, x, y)| Input::Finger { id, motion, at: vec2(x, y) });
        inputs.flat_map(|input| fingers.follow(&input, zones)).collect()
    }

    #[test]
    fn either_of_two_thumbs_steers_while_the_other_rests() {
        let touches = [
            (1, Lands, 50.0, 300.0),
            (2, Lands, 300.0, 300.0),
            (2, Moves, 300.0, 270.0),
            (1, Moves, 20.0, 300.0),
            (1, Lifts, 20.0, 300.0),
            (2, Moves, 330.0, 270.0),
        ];
        assert_eq!(gestures(&Zones::default(), &touches), [Up, Left, Right].map(Gesture::Toward));
    }

    #[test]
    fn a_second_finger_boosts_while_it_rests_even_between_the_swipes_of_the_first() {
        let mut fingers = Fingers::default();
        for (id, motion, x, boosts) in [
            (1, Lands, 50.0, false),
            (2, Lands, 300.0, true),
            (1, Lifts, 90.0, true),
            (1, Lands, 50.0, true),
            (1, Moves, 90.0, true),
            (2, Lifts, 300.0, false),
        ] {
            fingers.follow(&Input::Finger { id, motion, at: vec2(x, 300.0) }, &Zones::default());
            assert_eq!(fingers.holds_boost(), boosts, "after {id} {motion:?}");
        }
    }

    #[test]
    fn a_thumb_rolls_round_the_pad_without_flickering_on_a_diagonal() {
        let zones = Zones { pad: Some(Rect::new(0.0, 0.0, 150.0, 150.0)), ..Zones::default() };
        let touches = [
            (1, Lands, 75.0, 30.0),
            (1, Moves, 44.0, 45.0),
            (1, Moves, 46.0, 45.0),
            (1, Moves, 30.0, 70.0),
            (1, Lifts, 30.0, 70.0),
        ];
        assert_eq!(gestures(&zones, &touches), [Up, Left].map(Gesture::Toward));
    }

    #[test]
    fn each_half_of_the_screen_turns_except_on_a_button() {
        let buttons = vec![Rect::new(340.0, 0.0, 44.0, 44.0)];
        let zones = Zones { middle: Some(195.0), buttons, ..Zones::default() };
        let touches = [
            (1, Lands, 50.0, 500.0),
            (2, Lands, 300.0, 500.0),
            (1, Lifts, 50.0, 500.0),
            (2, Lifts, 300.0, 500.0),
            (3, Lands, 350.0, 9.0),
            (3, Lifts, 350.0, 9.0),
        ];
        let expected =
            [Gesture::Side(Side::Left), Gesture::Side(Side::Right), Gesture::Tap(vec2(350.0, 9.0))];
        assert_eq!(gestures(&zones, &touches), expected);
    }
}
