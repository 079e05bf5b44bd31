//! Paints the files of `client/web/pictures`, and checks that they are current. With `SNAKE_BLESS=1` it rewrites them.

use super::{EYE_RADIUS, GREEN, NIGHT, PATH, RADIUS, distance};
use crate::paint::{Vec2, vec2};
use macroquad::texture::Image;

/// A line with round ends, in pixels.
struct Stroke {
    path: Vec<Vec2>,
    radius: f32,
    color: [u8; 3],
}

fn dot(at: Vec2, radius: f32, color: [u8; 3]) -> Stroke {
    Stroke { path: vec![at, at], radius, color }
}

fn paint(width: u16, height: u16, strokes: &[Stroke]) -> Image {
    let mut bytes = Vec::new();
    for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
        let at = vec2(x.into(), y.into()) + 0.5;
        let mut pixel = NIGHT.map(f32::from);
        for stroke in strokes {
            let cover = (stroke.radius - distance(at, &stroke.path) + 0.5).clamp(0.0, 1.0);
            pixel = std::array::from_fn(|i| pixel[i] + (f32::from(stroke.color[i]) - pixel[i]) * cover);
        }
        bytes.extend(pixel.map(|channel| channel.round() as u8));
        bytes.push(255);
    }
    Image { bytes, width, height }
}

/// Launchers cut an icon to their own shape, and promise to keep only a circle of four fifths of its side.
fn app_icon(side: u16) -> Image {
    let scale = f32::from(side) * 0.72;
    let path = PATH.map(|point| (point - 0.5) * scale + f32::from(side) / 2.0);
    let body = Stroke { path: path.into(), radius: RADIUS * scale, color: GREEN };
    paint(side, side, &[body, dot(path[0], EYE_RADIUS * scale, NIGHT)])
}

/// What chat programs show beside an invite: the icon's snake, and three rivals.
fn preview() -> Image {
    const CELL: f32 = 70.0;
    let snakes = [
        (vec![(10., 2.), (6., 2.), (6., 4.), (10., 4.), (10., 6.), (6., 6.)], GREEN),
        (vec![(4., 3.), (4., 7.), (1., 7.), (1., 5.), (-1., 5.)], [255, 176, 59]),
        (vec![(13., 4.), (15., 4.), (15., 7.), (12., 7.), (12., 9.)], [96, 165, 250]),
        (vec![(2., 3.), (2., 1.), (4., 1.), (4., -1.)], [232, 121, 249]),
    ];
    let place = |&cell: &(f32, f32)| Vec2::from(cell) * CELL + vec2(40.0, 35.0);
    let mut strokes: Vec<_> =
        [(12., 2.), (15., 1.), (8., 8.)].iter().map(|food| dot(place(food), 20.0, [255, 92, 108])).collect();
    for (cells, color) in snakes {
        let path: Vec<_> = cells.iter().map(place).collect();
        let head = path[0];
        let ahead = (head - path[1]).normalize();
        strokes.push(Stroke { path, radius: 29.0, color });
        strokes.push(dot(head, 36.0, color));
        for eye in [-16.0, 16.0].map(|side| head + ahead * 7.0 + ahead.perp() * side) {
            strokes.push(dot(eye, 13.0, [255; 3]));
            strokes.push(dot(eye + ahead * 5.0, 7.0, NIGHT));
        }
    }
    paint(1200, 630, &strokes)
}

#[test]
fn the_browsers_pictures_are_those_that_the_code_paints() {
    for (name, image) in [("icon-192", app_icon(192)), ("icon-512", app_icon(512)), ("preview", preview())] {
        let path = format!("{}/web/pictures/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("SNAKE_BLESS").is_some() {
            // macroquad writes the last row first.
            let bytes = image.bytes.rchunks(4 * image.width()).flatten().copied().collect();
            Image { bytes, ..image.clone() }.export_png(&path);
        }
        let stored = Image::from_file_with_format(&std::fs::read(&path).unwrap(), None).unwrap();
        assert!(stored.bytes == image.bytes, "{path} is outdated: run this test with SNAKE_BLESS=1");
    }
}
