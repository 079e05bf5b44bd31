//! The textured quads that every shape becomes, and cutting them to a rectangle.

use super::{Color, Rect, Vec2, vec2};

/// A corner of a quad, in physical pixels and texels. The graphics card reads it as it lies in memory.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub(crate) struct Corner {
    pub at: Vec2,
    pub texel: Vec2,
    pub color: Color,
}

/// Four corners, in order around the edge.
pub(crate) type Quad = [Corner; 4];

// The sides of a rectangle, as bits of a set.
const LEFT: u8 = 1;
const TOP: u8 = 2;
const RIGHT: u8 = 4;
const BOTTOM: u8 = 8;

/// A part of the texture over a rectangle, clockwise from the top left.
pub(super) fn upright(pixels: Rect, texels: Rect, color: Color) -> Quad {
    let Rect { x, y, w, h } = pixels;
    let Rect { x: u, y: v, w: across, h: down } = texels;
    [
        Corner { at: vec2(x, y), texel: vec2(u, v), color },
        Corner { at: vec2(x + w, y), texel: vec2(u + across, v), color },
        Corner { at: vec2(x + w, y + h), texel: vec2(u + across, v + down), color },
        Corner { at: vec2(x, y + h), texel: vec2(u, v + down), color },
    ]
}

/// Adds the part of a quad that lies within `clip`.
pub(super) fn push_clipped(quads: &mut Vec<Quad>, quad: Quad, clip: Rect) {
    let right = clip.x + clip.w;
    let bottom = clip.y + clip.h;
    let mut passed_by_any = 0;
    let mut passed_by_all = LEFT | TOP | RIGHT | BOTTOM;
    for Corner { at, .. } in &quad {
        let passed = (u8::from(at.x < clip.x) * LEFT)
            | (u8::from(at.y < clip.y) * TOP)
            | (u8::from(at.x > right) * RIGHT)
            | (u8::from(at.y > bottom) * BOTTOM);
        passed_by_any |= passed;
        passed_by_all &= passed;
    }
    if passed_by_any == 0 {
        quads.push(quad);
        return;
    }
    if passed_by_all != 0 {
        return;
    }
    let sides = [
        (LEFT, Vec2::X, clip.x),
        (TOP, Vec2::Y, clip.y),
        (RIGHT, Vec2::NEG_X, -right),
        (BOTTOM, Vec2::NEG_Y, -bottom),
    ];
    let mut kept = quad.to_vec();
    for &(side, inward, limit) in &sides {
        if passed_by_any & side != 0 {
            kept = cut(&kept, inward, limit);
        }
    }
    // What is left is a fan around its first corner, and a quad holds two of its triangles.
    for second in (1..kept.len().saturating_sub(1)).step_by(2) {
        let third = kept[second + 1];
        quads.push([kept[0], kept[second], third, kept.get(second + 2).copied().unwrap_or(third)]);
    }
}

/// The part of a convex outline that lies at least `limit` along `inward`.
fn cut(outline: &[Corner], inward: Vec2, limit: f32) -> Vec<Corner> {
    let mut kept = Vec::with_capacity(outline.len() + 1);
    let Some(mut from) = outline.last() else { return kept };
    for to in outline {
        let from_depth = from.at.dot(inward) - limit;
        let to_depth = to.at.dot(inward) - limit;
        if (from_depth >= 0.0) != (to_depth >= 0.0) {
            let share = from_depth / (from_depth - to_depth);
            kept.push(Corner {
                at: from.at.lerp(to.at, share),
                texel: from.texel.lerp(to.texel, share),
                color: from.color.mix(to.color, share),
            });
        }
        if to_depth >= 0.0 {
            kept.push(*to);
        }
        from = to;
    }
    kept
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The area that is drawn of a quad, within a square from 0 to 10.
    fn area_drawn(corners: [(f32, f32); 4]) -> f32 {
        let quad = corners.map(|(x, y)| Corner { at: vec2(x, y), texel: Vec2::ZERO, color: Color::WHITE });
        let mut quads = Vec::new();
        push_clipped(&mut quads, quad, Rect::new(0.0, 0.0, 10.0, 10.0));
        let area = |[a, b, c, d]: &Quad| (c.at - a.at).perp_dot(d.at - b.at).abs() / 2.0;
        quads.iter().map(area).sum::<f32>().round()
    }

    #[test]
    fn only_the_part_of_a_quad_within_the_clip_is_drawn() {
        assert_eq!(area_drawn([(1.0, 1.0), (4.0, 1.0), (4.0, 4.0), (1.0, 4.0)]), 9.0);
        assert_eq!(area_drawn([(8.0, 1.0), (14.0, 1.0), (14.0, 4.0), (8.0, 4.0)]), 6.0);
        assert_eq!(area_drawn([(11.0, 1.0), (14.0, 1.0), (14.0, 4.0), (11.0, 4.0)]), 0.0);
        // These two diamonds lose one tip, and all four.
        assert_eq!(area_drawn([(2.0, 1.0), (6.0, 5.0), (2.0, 9.0), (-2.0, 5.0)]), 28.0);
        assert_eq!(area_drawn([(5.0, -2.0), (12.0, 5.0), (5.0, 12.0), (-2.0, 5.0)]), 82.0);
    }
}
