//! One frame's shapes. Callers measure in units, which are about a pixel on a small plain screen.
//!
//! A frame has thousands of rectangles, discs and bands. Those three are worked out in plain numbers, since the
//! browser's build is optimised for size and there each operation on a vector or an iterator is a call.

use super::atlas::{Atlas, SOLID};
use super::quad::{Corner, Quad, push_clipped, upright};
use super::{Color, Outline, Rect, Vec2, vec2};

/// The side of the smallest thing that a finger hits reliably, in points.
const LEAST_TARGET: f32 = 44.0;

/// What a frame is drawn into.
pub(crate) struct Canvas {
    pub(crate) quads: Vec<Quad>,
    pub(crate) atlas: Atlas,
    pub(crate) outline: Outline,
    /// What the window is cleared to.
    pub(crate) background: Color,
    /// Every line of text in the frame, and where it is.
    #[cfg(test)]
    pub(crate) texts: Vec<(String, Rect)>,
    pixels: Vec2,
    scale: f32,
    display_scale: f32,
    clip: Rect,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            quads: Vec::new(),
            atlas: Atlas::new(),
            outline: Outline::default(),
            background: Color::BLACK,
            #[cfg(test)]
            texts: Vec::new(),
            pixels: Vec2::ONE,
            scale: 1.0,
            display_scale: 1.0,
            clip: Rect::default(),
        }
    }
}

/// A rectangle made smaller by `by` on every side.
pub(crate) fn inset(area: Rect, by: f32) -> Rect {
    Rect::new(area.x + by, area.y + by, (area.w - 2.0 * by).max(0.0), (area.h - 2.0 * by).max(0.0))
}

impl Canvas {
    /// Starts an empty frame of so many physical pixels, on a display with the given scale factor.
    pub(crate) fn begin(&mut self, width: f32, height: f32, display_scale: f32) {
        self.quads.clear();
        #[cfg(test)]
        self.texts.clear();
        self.atlas.make_room();
        self.pixels = vec2(width, height).max(Vec2::ONE);
        let points = self.pixels / display_scale;
        let roomy = (points / vec2(960.0, 640.0)).min_element().max(1.0);
        let cramped = (points.min_element() / 360.0).min(points.max_element() / 600.0).clamp(0.2, 1.0);
        self.display_scale = display_scale;
        self.outline.parts.clear();
        self.outline.points_per_unit = roomy * cramped;
        self.scale = display_scale * roomy * cramped;
        self.clip = Rect::new(0.0, 0.0, self.pixels.x, self.pixels.y);
    }

    /// Starts an empty picture, in which a unit is a pixel whatever its size.
    pub(crate) fn begin_picture(&mut self, width: f32, height: f32) {
        self.begin(width, height, 1.0);
        self.scale = 1.0;
    }

    /// The whole window. A page keeps it clear of a phone's notch and rounded corners.
    pub(crate) fn area(&self) -> Rect {
        Rect::new(0.0, 0.0, self.pixels.x / self.scale, self.pixels.y / self.scale)
    }

    /// Physical pixels to a unit.
    pub(crate) fn scale(&self) -> f32 {
        self.scale
    }

    /// So many points, which a browser calls CSS pixels, in units.
    pub(crate) fn points(&self, points: f32) -> f32 {
        points * self.display_scale / self.scale
    }

    /// The least width and height of anything that is tapped.
    pub(crate) fn least_target(&self) -> f32 {
        self.points(LEAST_TARGET).max(LEAST_TARGET)
    }

    /// Draws only within `area`.
    pub(crate) fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let outer = self.clip;
        self.clip = outer.intersect(self.snapped(area)).unwrap_or_default();
        draw(self);
        self.clip = outer;
    }

    /// Draws without adding to the outline.
    pub(crate) fn unspoken(&mut self, draw: impl FnOnce(&mut Self)) {
        let spoken = self.outline.parts.len();
        draw(self);
        self.outline.parts.truncate(spoken);
    }

    /// A sharp rectangle.
    pub(crate) fn rect(&mut self, area: Rect, color: Color) {
        self.sprite(self.snapped(area), SOLID, color);
    }

    /// A rectangle that shades from its left to its right.
    pub(crate) fn gradient(&mut self, area: Rect, left: Color, right: Color) {
        let mut quad = upright(self.snapped(area), SOLID, left);
        quad[1].color = right;
        quad[2].color = right;
        self.push(quad);
    }

    /// The inner edge of a rectangle.
    pub(crate) fn frame(&mut self, area: Rect, thickness: f32, color: Color) {
        let edge = (thickness * self.scale).round().max(1.0) / self.scale;
        let Rect { x, y, w, h } = area;
        self.rect(Rect::new(x, y, w, edge), color);
        self.rect(Rect::new(x, y + h - edge, w, edge), color);
        self.rect(Rect::new(x, y + edge, edge, h - 2.0 * edge), color);
        self.rect(Rect::new(x + w - edge, y + edge, edge, h - 2.0 * edge), color);
    }

    /// A rectangle with round corners.
    pub(crate) fn rounded(&mut self, area: Rect, radius: f32, color: Color) {
        let outer = self.snapped(area);
        let radius = (radius * self.scale).min(outer.size().min_element() / 2.0).floor();
        if radius < 1.0 {
            return self.rect(area, color);
        }
        let disc = inset(self.atlas.disc(2.0 * radius), 1.0);
        let cuts = |from: f32, size: f32, by: f32| [from, from + by, from + size - by, from + size];
        let xs = cuts(outer.x, outer.w, radius);
        let ys = cuts(outer.y, outer.h, radius);
        let us = cuts(disc.x, disc.w, disc.w / 2.0);
        let vs = cuts(disc.y, disc.h, disc.h / 2.0);
        for j in 0..3 {
            for i in 0..3 {
                let slice = |xs: [f32; 4], ys: [f32; 4]| {
                    Rect::new(xs[i], ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j])
                };
                let is_corner = i != 1 && j != 1;
                self.sprite(slice(xs, ys), if is_corner { slice(us, vs) } else { SOLID }, color);
            }
        }
    }

    /// A smooth disc.
    pub(crate) fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let texels = self.atlas.disc(2.0 * radius * self.scale);
        let reach = radius * self.scale * texels.w / (texels.w - 2.0);
        let left = centre.x * self.scale - reach;
        let top = centre.y * self.scale - reach;
        self.sprite(Rect::new(left, top, 2.0 * reach, 2.0 * reach), texels, color);
    }

    /// A smooth band with square ends, each of which has its own radius and colour.
    pub(crate) fn band(&mut self, [from, to]: [(Vec2, f32, Color); 2]) {
        let along = vec2(to.0.x - from.0.x, to.0.y - from.0.y);
        let length = (along.x * along.x + along.y * along.y).sqrt();
        if !length.is_normal() {
            return;
        }
        // The middle column of a disc is a cross-section whose soft edges match those of the discs beside it.
        let texels = self.atlas.disc(2.0 * from.1 * self.scale);
        let stretch = texels.w / (texels.w - 2.0) / length;
        let scale = self.scale;
        let corner = |(at, radius, color): (Vec2, f32, Color), side: f32| {
            let reach = radius * side * stretch;
            Corner {
                at: vec2((at.x - along.y * reach) * scale, (at.y + along.x * reach) * scale),
                texel: vec2(texels.x + texels.w / 2.0, texels.y + (1.0 + side) * texels.h / 2.0),
                color,
            }
        };
        self.push([corner(from, -1.0), corner(to, -1.0), corner(to, 1.0), corner(from, 1.0)]);
    }

    /// A line with round ends and joints, in an opaque colour.
    pub(crate) fn stroke(&mut self, points: &[Vec2], radius: f32, color: Color) {
        for pair in points.windows(2) {
            self.band([(pair[0], radius, color), (pair[1], radius, color)]);
        }
        for &point in points {
            self.disc(point, radius, color);
        }
    }

    /// A smooth circle.
    pub(crate) fn ring(&mut self, centre: Vec2, radius: f32, thickness: f32, color: Color) {
        self.arc(centre, radius, thickness, 0.0..1.0, color);
    }

    /// Part of a circle, measured in clockwise turns from the top.
    pub(crate) fn arc(
        &mut self,
        centre: Vec2,
        radius: f32,
        thickness: f32,
        turns: std::ops::Range<f32>,
        color: Color,
    ) {
        let texels = self.atlas.disc(thickness * self.scale);
        let reach = thickness / 2.0 * texels.w / (texels.w - 2.0);
        let pieces = ((radius * self.scale).sqrt() * 7.0 * (turns.end - turns.start)).ceil().clamp(2.0, 96.0);
        let scale = self.scale;
        let inner_and_outer = |share: f32| {
            let turn = turns.start + (turns.end - turns.start) * share;
            let out = Vec2::from_angle((turn - 0.25) * std::f32::consts::TAU);
            let corner = |side: f32| Corner {
                at: (centre + out * (radius + reach * side)) * scale,
                texel: texels.center() + vec2(0.0, side * texels.h / 2.0),
                color,
            };
            (corner(-1.0), corner(1.0))
        };
        let mut from = inner_and_outer(0.0);
        for piece in 1..=pieces as usize {
            let to = inner_and_outer(piece as f32 / pieces);
            self.push([from.0, to.0, to.1, from.1]);
            from = to;
        }
    }

    /// An arrowhead that points along the unit vector `way`.
    pub(crate) fn chevron(&mut self, centre: Vec2, way: Vec2, size: f32, color: Color) {
        let tip = centre + way * size * 0.5;
        let back = centre - way * size * 0.5;
        self.stroke(&[back + way.perp() * size, tip, back - way.perp() * size], size * 0.24, color);
    }

    /// Part of the atlas, placed in physical pixels.
    pub(super) fn sprite(&mut self, pixels: Rect, texels: Rect, color: Color) {
        self.push(upright(pixels, texels, color));
    }

    fn snapped(&self, area: Rect) -> Rect {
        // Adding a little more than a half keeps edges that are meant to coincide from rounding apart.
        let snap = |units: f32| (units * self.scale + 0.51).floor();
        let left = snap(area.x);
        let top = snap(area.y);
        Rect::new(left, top, snap(area.x + area.w) - left, snap(area.y + area.h) - top)
    }

    fn push(&mut self, quad: Quad) {
        push_clipped(&mut self.quads, quad, self.clip);
    }
}
