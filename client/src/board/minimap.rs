//! The whole board in small, beside a view that shows only a part of it.

use super::{Figure, Viewport};
use crate::paint::{Canvas, Color, Rect, inset, vec2};
use macroquad::math::BVec2;
use snake_protocol::rules::{Board, Cell, Grid, Ground};

/// Draws the board in the top right of `room`, with a frame around what `view` shows. Returns the place taken.
pub(crate) fn draw_minimap(
    canvas: &mut Canvas,
    room: Rect,
    view: &Viewport,
    board: &Board,
    figures: &[Figure],
) -> Rect {
    let theme = &view.theme;
    let cells = view.orientation.cells(board.grid());
    let cell = (inset(room, 1.0).size() / cells).min_element();
    let area = Rect::new(room.right() - 1.0 - cells.x * cell, room.y + 1.0, cells.x * cell, cells.y * cell);
    let map = Viewport { area, board: area, cell, repeats: BVec2::FALSE, ..*view };
    canvas.rect(inset(area, -1.0), theme.line);
    canvas.rect(area, theme.floor);
    canvas.clipped(area, |canvas| {
        draw_walls(canvas, &map, board);
        for &cell in board.items().keys() {
            canvas.disc(map.centre(cell), (map.cell * 0.5).max(1.0), theme.danger);
        }
        for figure in figures {
            for &cell in &figure.snake.cells {
                canvas.rect(map.square(cell), figure.skin.color);
            }
            if figure.skin.mine {
                canvas.disc(map.centre(figure.snake.head()), map.cell.max(2.5), theme.tint(Color::WHITE));
            }
        }
        draw_sight(canvas, &map, view);
    });
    inset(area, -1.0)
}

fn draw_walls(canvas: &mut Canvas, map: &Viewport, board: &Board) {
    let theme = &map.theme;
    let Grid { width, height, .. } = *board.grid();
    for y in 0..height {
        for x in 0..width {
            let cell = Cell::new(x, y);
            match board.ground(cell) {
                Ground::Wall => canvas.rect(map.square(cell), theme.wall),
                Ground::Closing => canvas.rect(map.square(cell), theme.floor.mix(theme.danger, 0.4)),
                _ => {}
            }
        }
    }
}

/// Frames the part that is in sight. What crosses a wrapping edge comes in at the other side.
fn draw_sight(canvas: &mut Canvas, map: &Viewport, view: &Viewport) {
    let shrink = map.cell / view.cell;
    let corner = map.area.point() + (view.area.point() - view.board.point()) * shrink;
    let sight = Rect::new(corner.x, corner.y, view.area.w * shrink, view.area.h * shrink);
    let laps = |repeats: bool| if repeats { -1..=1_i8 } else { 0..=0 };
    for across in laps(view.repeats.x) {
        for down in laps(view.repeats.y) {
            let place = sight.offset(vec2(across.into(), down.into()) * map.area.size());
            if place.overlaps(&map.area) {
                canvas.rect(place, view.theme.text.faded(0.07));
                canvas.frame(place, 1.0, view.theme.text.faded(0.6));
            }
        }
    }
}
