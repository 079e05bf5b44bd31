//! Things to eat. Each has a shape of its own, so that colour is never the only clue.

use super::Viewport;
use super::looks::{ItemPicture, painter};
use crate::paint::{Canvas, Color, Theme, Vec2};
use snake_protocol::rules::{Board, Item};

/// An item shrinks over its last steps.
const FADING_STEPS: f32 = 15.0;
/// Food that will fade, which is what snakes drop, is this much smaller than other food.
const CRUMB: f32 = 0.7;

pub(super) fn draw(canvas: &mut Canvas, viewport: &Viewport, board: &Board) {
    for (&cell, lying) in board.items() {
        if !viewport.shows(viewport.centre(cell), 1.0) {
            continue;
        }
        let left =
            lying.until.map_or(1.0, |until| (until.since(board.tick()) as f32 / FADING_STEPS).min(1.0));
        let beat = (viewport.time * 4.0 + f32::from(cell.x) + f32::from(cell.y) * 0.7).sin();
        let is_crumb = lying.item == Item::Food && lying.until.is_some();
        let size = painter(&viewport.theme).item_size(left, beat) * if is_crumb { CRUMB } else { 1.0 };
        draw_item(canvas, &viewport.theme, lying.item, viewport.centre(cell), viewport.cell * size);
    }
}

/// Draws one item to fill a square of side `size`. One from a later version is a question mark.
pub(crate) fn draw_item(canvas: &mut Canvas, theme: &Theme, item: Item, centre: Vec2, size: f32) {
    let color = match item {
        Item::Food => theme.danger,
        Item::Golden => theme.gold,
        Item::Scissors => Color::hex(0x9fdcff),
        Item::Ghost => Color::hex(0xe2d9ff),
        _ => theme.text,
    };
    painter(theme).item(canvas, theme, ItemPicture { item, centre, size, color: theme.tint(color) });
}
