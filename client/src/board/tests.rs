//! What a board looks like, judged from its quads and from a picture made of them.

use super::*;
use crate::paint::{ATLAS_SIDE, vec2};
use snake_protocol::rules::Look;
use snake_protocol::wire::{COLOURS, Outfit, PATTERNS};

fn skin_of(seat: SeatId, mine: bool, theme: &Theme) -> Skin {
    Skin::of(seat, Outfit::of_seat(seat), None, mine, theme)
}

/// The lightness of every pixel of a small frame.
fn greyscale(canvas: &Canvas, width: usize, height: usize) -> Vec<f32> {
    let mut picture = vec![0.0; width * height];
    for [a, b, c] in
        canvas.quads.iter().flat_map(|quad| [[quad[0], quad[1], quad[2]], [quad[0], quad[2], quad[3]]])
    {
        let [red, green, blue, alpha] = a.color.0.map(|channel| f32::from(channel) / 255.0);
        let from = a.at.min(b.at).min(c.at);
        let to = a.at.max(b.at).max(c.at);
        let area = (b.at - a.at).perp_dot(c.at - a.at);
        for y in from.y as usize..height.min(to.y as usize + 1) {
            for x in from.x as usize..width.min(to.x as usize + 1) {
                let at = vec2(x as f32 + 0.5, y as f32 + 0.51) - a.at;
                let u = at.perp_dot(c.at - a.at) / area;
                let v = (b.at - a.at).perp_dot(at) / area;
                if u >= 0.0 && v >= 0.0 && u + v <= 1.0 {
                    let texel = a.texel + (b.texel - a.texel) * u + (c.texel - a.texel) * v;
                    let cover =
                        f32::from(canvas.atlas.opacity[texel.y as usize * ATLAS_SIDE + texel.x as usize])
                            / 255.0;
                    let pixel = &mut picture[y * width + x];
                    *pixel += (0.3 * red + 0.59 * green + 0.11 * blue - *pixel) * alpha * cover;
                }
            }
        }
    }
    picture
}

fn differing_pixels(a: &[f32], b: &[f32]) -> usize {
    a.iter().zip(b).filter(|(a, b)| (*a - *b).abs() > 0.15).count()
}

#[test]
fn in_greyscale_each_snake_its_head_and_which_is_mine_can_be_told() {
    let grid = Grid::plain(8, 1, false);
    let mut canvas = Canvas::default();
    let cells: Vec<_> = (0..8).rev().map(|x| Cell::new(x, 0)).collect();
    let snake = lay(&grid, &cells, Direction::Right).unwrap();
    for theme in Theme::ALL {
        // They all get one colour, as if their greys happened to match.
        let mut picture = |pattern, mine| {
            let skin = Skin::new(Outfit { colour: 0, pattern }, mine, &theme);
            canvas.begin(800.0, 600.0, 1.0);
            let viewport = Viewport::with_cell(&canvas, &grid, vec2(80.0, 10.0), 20.0, theme, 0.0);
            viewport.draw_snake(&mut canvas, &grid, &Figure::still(&snake, skin));
            greyscale(&canvas, 160, 20)
        };
        let rivals: Vec<_> = (0..8).map(|seat| picture(seat, false)).collect();
        for (seat, rival) in rivals.iter().enumerate() {
            let cell = |x: usize| {
                rival.chunks(160).flat_map(|row| &row[20 * x..][..20]).copied().collect::<Vec<_>>()
            };
            assert!(differing_pixels(&cell(7), &cell(5)) > 30, "{:?}: head of {seat}", theme.look);
            assert!(
                differing_pixels(rival, &picture(seat as u8, true)) > 50,
                "{:?}: mine as {seat}",
                theme.look
            );
            for (other, picture) in rivals[..seat].iter().enumerate() {
                assert!(differing_pixels(rival, picture) > 50, "{:?}: {seat} and {other}", theme.look);
            }
        }
    }
}

/// Normal sight, and deuteranopia after Machado, Oliveira and Fernandes (2009), as matrices on linear light.
const SIGHTS: [[[f32; 3]; 3]; 2] = [
    [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]],
    [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.01182, 0.04294, 0.968881]],
];

/// The CIE lightness, from 0 to 100, that a colour has for one of those.
fn lightness(color: Color, sight: [[f32; 3]; 3]) -> f32 {
    let [red, green, blue, _] =
        color.0.map(|channel| ((f32::from(channel) / 255.0 + 0.055) / 1.055).powf(2.4));
    let [red, green, blue] = sight.map(|row| (row[0] * red + row[1] * green + row[2] * blue).clamp(0.0, 1.0));
    116.0 * (0.2126 * red + 0.7152 * green + 0.0722 * blue).cbrt() - 16.0
}

/// A room gives any two of sixteen snakes another tone or another pattern. This test and the next show that either is seen.
#[test]
fn colours_of_different_tones_differ_in_grey_and_with_deuteranopia() {
    let theme = Theme::of(Look::Modern);
    let outfits = || (0..COLOURS).map(|colour| Outfit { colour, pattern: 0 });
    for sight in SIGHTS {
        let seen = |outfit| lightness(Skin::new(outfit, false, &theme).color, sight);
        for first in outfits() {
            assert!(seen(first) - lightness(theme.floor, sight) >= 30.0, "{first:?} on the floor");
            for second in outfits().filter(|second| second.tone() != first.tone()) {
                assert!((seen(first) - seen(second)).abs() >= 10.0, "{first:?} and {second:?}");
            }
        }
    }
}

#[test]
fn patterns_differ_in_grey_in_every_colour_at_the_smallest_cell() {
    let grid = Grid::plain(8, 1, false);
    let mut canvas = Canvas::default();
    let cells: Vec<_> = (0..8).rev().map(|x| Cell::new(x, 0)).collect();
    let snake = lay(&grid, &cells, Direction::Right).unwrap();
    let mut alike = Vec::new();
    for theme in Theme::ALL {
        for colour in 0..COLOURS {
            let picture = |pattern| {
                canvas.begin(800.0, 600.0, 1.0);
                let viewport = Viewport::with_cell(&canvas, &grid, vec2(56.0, 7.0), 14.0, theme, 0.0);
                let skin = Skin::new(Outfit { colour, pattern }, false, &theme);
                viewport.draw_snake(&mut canvas, &grid, &Figure::still(&snake, skin));
                greyscale(&canvas, 112, 14)
            };
            let pictures: Vec<_> = (0..PATTERNS).map(picture).collect();
            for (first, picture) in pictures.iter().enumerate() {
                for (second, other) in pictures[..first].iter().enumerate() {
                    let differing = differing_pixels(picture, other);
                    // That is three pixels in each cell of the body.
                    if differing < 21 {
                        alike.push(format!("{:?} {colour}: {first} and {second} by {differing}", theme.look));
                    }
                }
            }
        }
    }
    assert_eq!(alike, [""; 0]);
}

#[test]
fn no_two_seats_share_both_colour_and_pattern() {
    let skins: Vec<_> = (0..64).map(|seat| skin_of(SeatId(seat), false, &Theme::of(Look::Modern))).collect();
    assert!((0..64).all(|seat| !skins[..seat].contains(&skins[seat])));
}

#[test]
fn at_any_scale_and_shape_the_whole_board_shows_in_square_cells_of_whole_pixels() {
    let mut canvas = Canvas::default();
    for (width, height) in [(800.0, 600.0), (1920.0, 1080.0), (390.0, 844.0), (2000.0, 300.0), (301.0, 299.0)]
    {
        for (scale, grid) in [1.0, 1.5, 2.0]
            .into_iter()
            .flat_map(|scale| [(7, 7), (58, 13), (128, 128)].map(|(w, h)| (scale, Grid::plain(w, h, true))))
        {
            canvas.begin(width, height, scale);
            let viewport = Viewport::fit(&canvas, &grid, canvas.area(), Theme::of(Look::Blocks), 0.0);
            for cell in [grid.bounds().from, grid.bounds().to] {
                canvas.rect(viewport.square(cell), Color::WHITE);
            }
            let sizes: Vec<_> = canvas.quads.iter().map(|quad| quad[2].at - quad[0].at).collect();
            assert_eq!(
                sizes,
                [Vec2::splat((viewport.cell * canvas.scale()).round()); 2],
                "{width}x{height} at {scale}"
            );
        }
    }
}

#[test]
fn crossing_an_edge_or_a_portal_leaves_no_streak() {
    let grid = Grid { portals: vec![[Cell::new(2, 1), Cell::new(9, 7)]], ..Grid::plain(12, 9, true) };
    let mut board = Board::new(grid.clone(), Tick(0)).unwrap();
    let seat = SeatId(0);
    let mut canvas = Canvas::default();
    board
        .apply(&Change::Spawn {
            seat,
            cells: vec![Cell::new(0, 1)],
            heading: Direction::Right,
            length: Some(3),
        })
        .unwrap();
    for _ in 0..8 {
        let step = vec![Change::Move(snake_protocol::rules::Steps(vec![Direction::Right]))];
        snake_protocol::wire::Diff::new(board.tick().after(1), step).apply(&mut board, |_, _| {}).unwrap();
        for theme in Theme::ALL {
            canvas.begin(800.0, 600.0, 1.0);
            let viewport = Viewport::fit(&canvas, &grid, canvas.area(), theme, 0.0);
            let skin = skin_of(seat, true, &theme);
            viewport.draw_snake(
                &mut canvas,
                &grid,
                &Figure { slide: 0.4, ..Figure::still(board.snake(seat).unwrap(), skin) },
            );
            let longest = canvas.quads.iter().map(|quad| quad[0].at.distance(quad[2].at)).fold(0.0, f32::max);
            assert!((0.5..2.0).contains(&(longest / viewport.cell)), "{:?}: {longest}", theme.look);
        }
    }
    assert_eq!(board.snake(seat).unwrap().head(), Cell::new(4, 7));
}

#[test]
fn a_snake_that_crosses_a_wrapping_edge_stays_in_one_piece_in_the_middle_of_a_scrolling_view() {
    let grid = Grid::plain(100, 66, true);
    let cells = [1, 0, 99, 98].map(|x| Cell::new(x, 65));
    let mut canvas = Canvas::default();
    canvas.begin(390.0, 844.0, 1.0);
    for orientation in [Orientation::Upright, Orientation::Turned] {
        let room = canvas.area();
        let viewport = Viewport::whole(&canvas, &grid, room, orientation, Theme::of(Look::Modern), 0.0)
            .zoomed(&canvas, &grid, room, 14.0, vec2(1.0, 65.0));
        assert!(viewport.centre(cells[0]).distance(room.center()) < 1.0);
        for pair in cells.windows(2) {
            assert_eq!(
                viewport.centre(pair[0]) - viewport.centre(pair[1]),
                viewport.way(Direction::Right) * 14.0
            );
        }
        let (columns, rows) = viewport.lines_in_sight(&grid);
        let covered: f32 = rows
            .iter()
            .flat_map(|&y| columns.iter().map(move |&x| Cell::new(x, y)))
            .filter_map(|cell| viewport.square(cell).intersect(viewport.area))
            .map(|part| part.w * part.h)
            .sum();
        assert_eq!(covered, viewport.area.w * viewport.area.h);
    }
}

#[test]
fn a_scrolling_view_stops_at_a_deadly_edge() {
    let grid = Grid::plain(100, 66, false);
    let mut canvas = Canvas::default();
    canvas.begin(800.0, 600.0, 1.0);
    let room = canvas.area();
    let viewport = Viewport::fit(&canvas, &grid, room, Theme::of(Look::Modern), 0.0);
    let viewport = viewport.zoomed(&canvas, &grid, room, 14.0, vec2(2.0, 1.0));
    assert_eq!(viewport.square(Cell::new(0, 0)).point(), viewport.area.point());
}
