//! The icon: a snake in the shape of an S. The browser's pictures are made from it too.

use crate::paint::{Vec2, vec2};
use macroquad::miniquad;

const GREEN: [u8; 3] = [47, 214, 160];
const NIGHT: [u8; 3] = [11, 16, 28];
/// From the head, in a square whose side is 1.
const PATH: [Vec2; 6] =
    [vec2(0.78, 0.2), vec2(0.22, 0.2), vec2(0.22, 0.5), vec2(0.78, 0.5), vec2(0.78, 0.8), vec2(0.22, 0.8)];
const RADIUS: f32 = 0.115;
const EYE_RADIUS: f32 = 0.05;

/// How far a point is from a path of level and upright lines.
fn distance(at: Vec2, path: &[Vec2]) -> f32 {
    let gaps = path.windows(2).map(|ends| at.distance(at.clamp(ends[0].min(ends[1]), ends[0].max(ends[1]))));
    gaps.fold(f32::MAX, f32::min)
}

pub(super) fn icon() -> miniquad::conf::Icon {
    fn paint<const BYTES: usize>() -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt();
        std::array::from_fn(|byte| {
            let at = (vec2((byte / 4 % side) as f32, (byte / 4 / side) as f32) + 0.5) / side as f32;
            let opacity = (((RADIUS - distance(at, &PATH)) * side as f32 + 0.5) * 255.0) as u8;
            let [red, green, blue] = if at.distance(PATH[0]) < EYE_RADIUS { NIGHT } else { GREEN };
            [red, green, blue, opacity][byte % 4]
        })
    }
    miniquad::conf::Icon { small: paint(), medium: paint(), big: paint() }
}

#[cfg(test)]
mod pictures;
