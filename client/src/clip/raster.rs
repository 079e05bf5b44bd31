//! Turns a canvas into pixels on the processor, so that a clip comes out alike in any window, and in none.

use crate::paint::{ATLAS_SIDE, Canvas, Color, Corner, Vec2, vec2};
use std::ops::Range;

/// Red, green and blue.
pub(super) type Pixel = [u8; 3];

/// Moves each pixel's centre off the edges that triangles share, so that exactly one of them covers it.
const CENTRE: Vec2 = vec2(0.503_1, 0.501_7);

struct Raster<'a> {
    pixels: Vec<Pixel>,
    width: usize,
    height: usize,
    /// The atlas's.
    opacity: &'a [u8],
}

/// The pixels in reading order.
pub(super) fn pixels_of(canvas: &Canvas, width: usize, height: usize) -> Vec<Pixel> {
    let [red, green, blue, _] = canvas.background.0;
    let pixels = vec![[red, green, blue]; width * height];
    let mut raster = Raster { pixels, width, height, opacity: &canvas.atlas.opacity };
    for quad @ &[a, b, c, d] in &canvas.quads {
        let is_flat = quad.iter().all(|corner| corner.texel == a.texel && corner.color == a.color);
        let is_upright = b.at == vec2(c.at.x, a.at.y) && d.at == vec2(a.at.x, c.at.y);
        if is_flat && is_upright {
            raster.rectangle(a, c);
        } else {
            raster.triangle([a, b, c]);
            raster.triangle([a, c, d]);
        }
    }
    raster.pixels
}

impl Raster<'_> {
    /// Most of a board is flat rectangles, which need no interpolation.
    fn rectangle(&mut self, from: Corner, to: Corner) {
        let (columns, rows) = self.within(from.at.min(to.at), from.at.max(to.at));
        let coverage = self.sample(from.texel);
        let Color([red, green, blue, opacity]) = from.color.faded(coverage);
        for y in rows {
            let line = &mut self.pixels[y * self.width..][columns.clone()];
            if opacity == u8::MAX {
                line.fill([red, green, blue]);
            } else {
                for pixel in line {
                    blend(pixel, Color([red, green, blue, opacity]));
                }
            }
        }
    }

    fn triangle(&mut self, [a, b, c]: [Corner; 3]) {
        let area = (b.at - a.at).perp_dot(c.at - a.at);
        if area.abs() < f32::EPSILON {
            return;
        }
        let is_one_color = a.color == b.color && a.color == c.color;
        let (columns, rows) = self.within(a.at.min(b.at).min(c.at), a.at.max(b.at).max(c.at));
        for y in rows {
            for x in columns.clone() {
                // How much of each corner is in this pixel.
                let point = vec2(x as f32, y as f32) + CENTRE;
                let of_b = (c.at - point).perp_dot(a.at - point) / area;
                let of_c = (a.at - point).perp_dot(b.at - point) / area;
                let of_a = 1.0 - of_b - of_c;
                if of_a < 0.0 || of_b < 0.0 || of_c < 0.0 {
                    continue;
                }
                let coverage = self.sample(a.texel * of_a + b.texel * of_b + c.texel * of_c);
                let color = if is_one_color {
                    a.color
                } else {
                    a.color.mix(b.color, of_b / (of_a + of_b).max(f32::EPSILON)).mix(c.color, of_c)
                };
                blend(&mut self.pixels[y * self.width + x], color.faded(coverage));
            }
        }
    }

    /// The columns and the rows of the pixels whose centres lie between two corners.
    fn within(&self, from: Vec2, to: Vec2) -> (Range<usize>, Range<usize>) {
        let size = vec2(self.width as f32, self.height as f32);
        let [from, to] = [from, to].map(|corner| (corner - CENTRE).ceil().min(size));
        (from.x as usize..to.x as usize, from.y as usize..to.y as usize)
    }

    /// The atlas's opacity from 0 to 1, mixed from the four nearest texels as a graphics card does.
    fn sample(&self, texel: Vec2) -> f32 {
        let at = (texel - 0.5).clamp(Vec2::ZERO, Vec2::splat(ATLAS_SIDE as f32 - 2.0));
        let (x, y) = (at.x as usize, at.y as usize);
        let share = at - vec2(x as f32, y as f32);
        let row = |y: usize| {
            let pair = &self.opacity[y * ATLAS_SIDE + x..];
            f32::from(pair[0]) * (1.0 - share.x) + f32::from(pair[1]) * share.x
        };
        (row(y) * (1.0 - share.y) + row(y + 1) * share.y) / 255.0
    }
}

fn blend(pixel: &mut Pixel, Color([red, green, blue, opacity]): Color) {
    let opacity = u32::from(opacity);
    let mixed = |under: u8, over: u8| {
        ((u32::from(under) * (255 - opacity) + u32::from(over) * opacity + 127) / 255) as u8
    };
    *pixel = [mixed(pixel[0], red), mixed(pixel[1], green), mixed(pixel[2], blue)];
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::Rect;

    #[test]
    fn shapes_cover_their_own_pixels_once() {
        let mut canvas = Canvas::default();
        canvas.begin(600.0, 400.0, 1.0);
        let veil = Color([200, 100, 0, 255]).faded(0.5);
        canvas.rect(Rect::new(10.0, 10.0, 20.0, 20.0), veil);
        // Its two triangles meet along a diagonal of pixels.
        canvas.gradient(Rect::new(50.0, 10.0, 20.0, 20.0), veil, Color([200, 100, 1, 127]));
        canvas.disc(vec2(200.0, 200.0), 50.0, Color::WHITE);
        let pixels = pixels_of(&canvas, 600, 400);
        assert_eq!(pixels.iter().filter(|pixel| pixel[..2] == [100, 50]).count(), 800);
        assert_eq!([pixels[9 * 600 + 10], pixels[10 * 600 + 10]], [[0, 0, 0], [100, 50, 0]]);
        let disc: f32 = pixels.iter().map(|pixel| f32::from(pixel[2]) / 255.0).sum();
        assert!((disc / (std::f32::consts::PI * 2500.0) - 1.0).abs() < 0.01, "{disc}");
    }
}
