//! The window's icon.

use crate::paint::{Vec2, vec2};
use macroquad::miniquad;

/// A snake in the shape of an S.
pub(super) fn icon() -> miniquad::conf::Icon {
    fn paint<const BYTES: usize>() -> [u8; BYTES] {
        let side = (BYTES / 4).isqrt();
        let path =
            [(0.78, 0.2), (0.22, 0.2), (0.22, 0.5), (0.78, 0.5), (0.78, 0.8), (0.22, 0.8)].map(Vec2::from);
        std::array::from_fn(|byte| {
            let at = (vec2((byte / 4 % side) as f32, (byte / 4 / side) as f32) + 0.5) / side as f32;
            let gaps =
                path.windows(2).map(|ends| at.distance(at.clamp(ends[0].min(ends[1]), ends[0].max(ends[1]))));
            let opacity = (((0.115 - gaps.fold(1.0, f32::min)) * side as f32 + 0.5) * 255.0) as u8;
            let is_eye = at.distance(path[0]) < 0.05;
            (if is_eye { [11, 16, 28, 255] } else { [47, 214, 160, opacity] })[byte % 4]
        })
    }
    miniquad::conf::Icon { small: paint(), medium: paint(), big: paint() }
}
