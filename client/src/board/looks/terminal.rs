//! The terminal look: everything is a character.

use super::dots::around;
use super::{ItemPicture, Painter};
use crate::board::{Figure, Viewport};
use crate::paint::{Canvas, Color, Theme, Vec2, vec2};
use snake_protocol::rules::{Board, Cell, Grid, Item};

const RIVAL_BODIES: [char; 8] = ['%', 'o', '=', '+', 'x', '~', '&', '8'];

pub(super) struct Terminal;

impl Painter for Terminal {
    fn snake(&self, canvas: &mut Canvas, viewport: &Viewport, _grid: &Grid, figure: &Figure) {
        let theme = &viewport.theme;
        let skin = figure.skin;
        for (position, &cell) in figure.snake.cells.iter().enumerate().rev() {
            let color = figure.color(position, theme);
            let centre = viewport.centre(cell);
            let inverse = position == 0 && skin.mine;
            canvas.rect(viewport.square(cell), if inverse { color } else { theme.floor.mix(color, 0.14) });
            let letter = match position {
                0 if figure.dead => 'X',
                0 => '@',
                _ if skin.mine => '#',
                _ => RIVAL_BODIES[skin.pattern],
            };
            draw_character(canvas, viewport, letter, centre, if inverse { theme.floor } else { color });
            if position == 0 && !figure.dead {
                let ahead = viewport.way(figure.facing);
                let size = (ahead.abs() * 0.12 + ahead.perp().abs() * 0.5) * viewport.cell;
                canvas
                    .rect(around(centre + ahead * viewport.cell * 0.56, size), color.mix(Color::WHITE, 0.5));
            }
        }
    }

    fn wall(&self, canvas: &mut Canvas, viewport: &Viewport, _board: &Board, cell: Cell) {
        canvas.rect(viewport.square(cell), viewport.theme.line);
    }

    fn floor(&self, canvas: &mut Canvas, viewport: &Viewport, board: &Board, cell: Cell) {
        if board.is_free(cell) {
            canvas.disc(viewport.centre(cell), (viewport.cell * 0.04).max(0.8), viewport.theme.line);
        }
    }

    fn closing(&self, canvas: &mut Canvas, viewport: &Viewport, cell: Cell) {
        draw_character(canvas, viewport, '!', viewport.centre(cell), viewport.theme.danger);
    }

    fn item(
        &self,
        canvas: &mut Canvas,
        theme: &Theme,
        ItemPicture { item, centre, size, color }: ItemPicture,
    ) {
        let letter = match item {
            Item::Food => "*",
            Item::Golden => "$",
            Item::Scissors => "X",
            Item::Ghost => "G",
            _ => "?",
        };
        // An asterisk is small and sits high.
        let (grow, drop) = if item == Item::Food { (1.5, 0.2) } else { (1.15, 0.0) };
        canvas.text(letter, centre + vec2(0.0, drop * size), theme.pen(size * grow).color(color).centred());
    }
}

/// Draws a character that fills a cell.
fn draw_character(canvas: &mut Canvas, viewport: &Viewport, letter: char, centre: Vec2, color: Color) {
    let pen = viewport.theme.pen(viewport.cell * 1.2).color(color).centred();
    canvas.text(letter.encode_utf8(&mut [0; 4]), centre, pen);
}
