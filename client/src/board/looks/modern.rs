//! The modern look: round, shaded and sliding.

use super::{ItemPicture, Painter, dots, smooth_snake};
use crate::board::{Figure, Viewport};
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, vec2};
use snake_protocol::rules::{Board, Cell, Direction, Grid, Ground, Item};

pub(super) struct Modern;

impl Painter for Modern {
    fn snake(&self, canvas: &mut Canvas, viewport: &Viewport, grid: &Grid, figure: &Figure) {
        smooth_snake::draw(canvas, viewport, grid, figure);
    }

    fn wall(&self, canvas: &mut Canvas, viewport: &Viewport, board: &Board, cell: Cell) {
        let theme = &viewport.theme;
        let square = viewport.square(cell);
        let open = |on_screen| {
            let next = board.grid().beside(cell, viewport.orientation.to_board(on_screen));
            next.is_some_and(|next| board.ground(next) != Ground::Wall)
        };
        let lip = viewport.cell * 0.14;
        canvas.rect(square, theme.wall.mix(theme.floor, 0.25));
        if open(Direction::Up) {
            canvas.rect(Rect { h: lip, ..square }, theme.wall.mix(Color::WHITE, 0.1));
        }
        if open(Direction::Down) {
            canvas
                .rect(Rect { y: square.bottom() - lip, h: lip, ..square }, theme.wall.mix(theme.floor, 0.6));
        }
    }

    fn floor(&self, canvas: &mut Canvas, viewport: &Viewport, _board: &Board, cell: Cell) {
        if (cell.x ^ cell.y) & 1 == 0 {
            canvas.rect(viewport.square(cell), viewport.theme.floor.mix(Color::WHITE, 0.018));
        }
    }

    fn portal(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell, color: Color) {
        let centre = viewport.centre(cell);
        let size = viewport.cell;
        canvas.disc(centre, size * 0.75, color.faded(0.14));
        canvas.disc(centre, size * 0.55, viewport.theme.backdrop.mix(color, 0.15));
        for start in [0.0, 0.5].map(|half| half + viewport.time * 0.4) {
            canvas.arc(centre, size * 0.52, size * 0.13, start..start + 0.4, color);
        }
    }

    fn item(&self, canvas: &mut Canvas, theme: &Theme, picture: ItemPicture) {
        let ItemPicture { item, centre, size, color } = picture;
        let at = |x: f32, y: f32| centre + vec2(x, y) * size;
        match item {
            Item::Food => {
                canvas.disc(centre, size * 0.62, color.faded(0.1));
                canvas.disc(at(0.0, 0.04), size * 0.37, color);
                canvas.disc(at(-0.13, -0.08), size * 0.09, color.mix(Color::WHITE, 0.6));
                canvas.stroke(&[at(0.05, -0.34), at(0.2, -0.42)], size * 0.075, Color::hex(0x7ddc6a));
            }
            Item::Golden => {
                canvas.disc(centre, size * 0.85, color.faded(0.16));
                for point in (0..5).map(|i| Vec2::from_angle((i as f32 / 5.0 - 0.25) * std::f32::consts::TAU))
                {
                    canvas.band([
                        (centre, size * 0.26, color),
                        (centre + point * size * 0.52, size * 0.04, color),
                    ]);
                }
                canvas.disc(centre, size * 0.17, color.mix(Color::WHITE, 0.55));
            }
            Item::Scissors => {
                for side in [-1.0, 1.0] {
                    canvas.stroke(&[at(side * 0.26, -0.42), at(side * -0.13, 0.14)], size * 0.06, color);
                    canvas.ring(at(side * 0.23, 0.28), size * 0.15, size * 0.1, color);
                }
            }
            Item::Ghost => {
                canvas.disc(centre, size * 0.7, color.faded(0.12));
                canvas.disc(at(0.0, -0.08), size * 0.36, color);
                for x in [-0.24, 0.0, 0.24] {
                    canvas.stroke(&[at(x, -0.05), at(x, 0.3)], size * 0.12, color);
                }
                for x in [-0.14, 0.14] {
                    canvas.disc(at(x, -0.08), size * 0.08, theme.floor);
                }
            }
            _ => dots::draw_item(canvas, picture),
        }
    }

    fn item_size(&self, left: f32, beat: f32) -> f32 {
        (1.0 + 0.05 * beat) * (0.55 + 0.45 * left)
    }
}
