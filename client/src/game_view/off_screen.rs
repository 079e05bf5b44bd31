//! Marks along the edge of the view for the nearest rivals and food that are out of sight.

use super::{GameFrame, draw_crown};
use crate::board::{Viewport, draw_item};
use crate::paint::{Canvas, Vec2, inset};

/// More marks than these would hide the board and tell nothing.
const MOST_RIVALS: usize = 6;
const MOST_ITEMS: usize = 3;
/// How far inside the edge a mark's centre is.
const MARGIN: f32 = 11.0;
/// A mark is at its faintest for something this many cells beyond it.
const FAR_CELLS: f32 = 20.0;

/// Where something out of sight is pointed to.
struct Mark {
    at: Vec2,
    way: Vec2,
    /// From 1 for what is just out of sight down to 0 for what is far.
    nearness: f32,
}

/// Draws the marks on the lines that lead out from `focus`, a point in cells.
pub(super) fn draw_marks(canvas: &mut Canvas, viewport: &Viewport, focus: Vec2, game: GameFrame) {
    let board = &game.view.board;
    let theme = &viewport.theme;
    let items = board.items().iter().map(|(&cell, lying)| (lying.item, viewport.centre(cell)));
    for (item, Mark { at, way, nearness }) in nearest(items, viewport, focus, MOST_ITEMS) {
        let middle = at - way * 5.0;
        canvas.disc(middle, 8.0, theme.backdrop.faded(0.6));
        draw_item(canvas, theme, item, middle, 8.0 + 3.0 * nearness);
        canvas.chevron(at + way * 5.0, way, 3.5, theme.dim);
    }
    let heads = board.snakes().map(|(seat, snake)| (seat, viewport.centre(snake.head())));
    for (seat, Mark { at, way, nearness }) in nearest(heads, viewport, focus, MOST_RIVALS) {
        let color = game.skin(seat, theme).color.mix(theme.floor, 0.45 * (1.0 - nearness));
        let size = 4.0 + 3.0 * nearness;
        canvas.band([(at - way * size, size, color), (at + way * size, 0.4, color)]);
    }
    // The leader is worth more, so it is marked however far away it is.
    let crowned =
        game.view.crown().and_then(|seat| board.snake(seat)).map(|snake| ((), viewport.centre(snake.head())));
    for ((), Mark { at, way, .. }) in nearest(crowned.into_iter(), viewport, focus, 1) {
        draw_crown(canvas, at - way * 14.0, 15.0, theme);
    }
}

/// Marks for the nearest of the things that are out of sight.
fn nearest<T>(
    things: impl Iterator<Item = (T, Vec2)>,
    viewport: &Viewport,
    focus: Vec2,
    most: usize,
) -> Vec<(T, Mark)> {
    let rim = inset(viewport.area, MARGIN);
    let (least, greatest) = (rim.point(), rim.point() + rim.size());
    let from = viewport.point(focus).clamp(least, greatest);
    let mut hidden: Vec<_> = things.filter(|&(_, point)| !viewport.shows(point, 0.0)).collect();
    tiny_sort::stable::sort_by(&mut hidden, |a, b| {
        a.1.distance_squared(from).total_cmp(&b.1.distance_squared(from))
    });
    hidden.truncate(most);
    let mark = |point: Vec2| {
        let line = point - from;
        // The share of the line that lies within the rim, across and down.
        let shares = (point.clamp(least, greatest) - from) / line;
        let share = Vec2::select(line.cmpeq(Vec2::ZERO), Vec2::ONE, shares).min_element();
        let at = from + line * share;
        let nearness = (1.0 - at.distance(point) / viewport.cell / FAR_CELLS).max(0.0);
        Mark { at, way: line.normalize_or_zero(), nearness }
    };
    hidden.into_iter().map(|(thing, point)| (thing, mark(point))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::{Theme, USUAL_LOOK, vec2};
    use snake_protocol::rules::{Cell, Grid};

    #[test]
    fn what_is_out_of_sight_is_marked_at_the_edge_by_the_shortest_way() {
        let mut canvas = Canvas::default();
        canvas.begin(400.0, 600.0, 1.0);
        let grid = Grid::plain(100, 66, true);
        let focus = vec2(2.0, 30.0);
        let viewport = Viewport::fit(&canvas, &grid, canvas.area(), Theme::of(USUAL_LOOK), 0.0).zoomed(
            &canvas,
            &grid,
            canvas.area(),
            14.0,
            focus,
        );
        let cells = [("far", 45, 30), ("in sight", 95, 30), ("round the edge", 80, 30), ("below", 2, 60)];
        let things = cells.into_iter().map(|(name, x, y)| (name, viewport.centre(Cell::new(x, y))));
        let marks = nearest(things, &viewport, focus, 2);
        let found: Vec<_> = marks.iter().map(|(name, mark)| (*name, mark.way, mark.at.round())).collect();
        assert_eq!(
            found,
            [("round the edge", -Vec2::X, vec2(16.0, 300.0)), ("below", Vec2::Y, vec2(200.0, 584.0))]
        );
    }
}
