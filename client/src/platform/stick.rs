//! A gamepad's stick, as presses.

use snake_protocol::rules::Direction;

/// A stick presses beyond the first of these and lets go within the second, so that it doesn't chatter.
const PUSHED: f32 = 0.6;
const RELEASED: f32 = 0.35;

/// The direction that a stick has newly been pushed in. `y` is upwards.
pub(super) fn push(held: &mut Option<Direction>, x: f32, y: f32) -> Option<Direction> {
    let major = x.abs().max(y.abs());
    let minor = x.abs().min(y.abs());
    if major < RELEASED {
        *held = None;
    }
    let direction = if x.abs() > y.abs() {
        if x > 0.0 { Direction::Right } else { Direction::Left }
    } else if y > 0.0 {
        Direction::Up
    } else {
        Direction::Down
    };
    (major > PUSHED && major > 1.3 * minor && held.replace(direction) != Some(direction)).then_some(direction)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_presses_once_for_each_push() {
        let mut held = None;
        let path = [(0.7, 0.0), (0.5, 0.0), (0.9, 0.1), (0.7, 0.7), (0.1, 0.9), (0.0, 0.1), (0.0, 0.8)];
        let presses: Vec<_> = path.into_iter().filter_map(|(x, y)| push(&mut held, x, y)).collect();
        assert_eq!(presses, [Direction::Right, Direction::Up, Direction::Up]);
    }
}
