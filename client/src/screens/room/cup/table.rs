//! The running table, with a bar for each player that grows by the last round's points.

use crate::context::Context;
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use snake_protocol::wire::{Cup, CupRow};

const TALLEST_ROW: f32 = 38.0;
const SHORTEST_ROW: f32 = 22.0;
const COLUMN_GAP: f32 = 10.0;

/// The height that the table would like.
pub(super) fn height(cup: &Cup) -> f32 {
    cup.table.len() as f32 * TALLEST_ROW
}

/// Draws the table, in two columns if one would not fit. `growth` runs from 0 to 1 as the new points are added.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, cup: &Cup, game: GameFrame, growth: f32, cx: &Context) {
    let theme = game.theme(cx);
    let columns = if cup.table.len() as f32 * SHORTEST_ROW > area.h { 2 } else { 1 };
    let lines = cup.table.len().div_ceil(columns).max(1);
    let height = (area.h / lines as f32).min(TALLEST_ROW);
    let width = (area.w + COLUMN_GAP) / columns as f32;
    for (index, row) in cup.table.iter().enumerate() {
        let corner = area.point() + vec2((index / lines) as f32 * width, (index % lines) as f32 * height);
        let place = Rect::new(corner.x, corner.y, width - COLUMN_GAP, height - 2.0);
        draw_bar(canvas, place, row, cup, game, growth, &theme);
        draw_words(canvas, inset(place, 2.0), row, cup, game, &theme, cx);
    }
}

fn gain(row: &CupRow) -> u32 {
    u32::from(row.outlived) + u32::from(row.kills)
}

fn draw_bar(
    canvas: &mut Canvas,
    place: Rect,
    row: &CupRow,
    cup: &Cup,
    game: GameFrame,
    growth: f32,
    theme: &Theme,
) {
    let radius = theme.radius * 0.6;
    let is_mine = game.mine.contains(&row.seat);
    canvas.rounded(place, radius, if is_mine { theme.text } else { theme.panel });
    let track = inset(place, 1.5);
    canvas.rounded(track, radius - 1.0, theme.panel);
    let part = |points: f32| {
        let width = track.w * (points / cup.target.max(1) as f32).min(1.0);
        // With one colour, a bar behind the words would hide them.
        if theme.traits.monochrome {
            Rect::new(track.x, track.bottom() - 2.0, width, 2.0)
        } else {
            Rect { w: width, ..track }
        }
    };
    let color = game.skin(row.seat, theme).color;
    let shade = |share: f32| theme.tint(theme.panel.mix(color, share));
    let before = row.points.saturating_sub(gain(row)) as f32;
    canvas.rounded(part(before + (row.points as f32 - before) * growth), radius - 1.0, shade(0.36));
    canvas.rounded(part(before), radius - 1.0, shade(0.2));
}

fn draw_words(
    canvas: &mut Canvas,
    place: Rect,
    row: &CupRow,
    cup: &Cup,
    game: GameFrame,
    theme: &Theme,
    cx: &Context,
) {
    let size = (place.h * 0.55).clamp(13.0, 17.0);
    let ahead = cup.table.iter().filter(|other| other.points > row.points).count();
    canvas.label(&(ahead + 1).to_string(), Rect { w: 20.0, ..place }, theme.dim_pen(12.0).centred());
    let sample = Rect::new(place.x + 23.0, place.center().y - 6.0, 36.0, 12.0);
    game.skin(row.seat, theme).draw_sample(canvas, sample, *theme);
    let color = if cup.match_point.contains(&row.seat) { theme.gold } else { theme.text };
    let pen = theme.pen(size).color(color);
    let points = Rect { x: place.right() - 38.0, w: 34.0, ..place };
    let is_wide = place.w > 330.0;
    let gained = Rect { x: sample.right(), w: points.x - sample.right(), ..place };
    let words = match (row.kills, gain(row)) {
        (_, 0) => String::new(),
        (1.., gain) if is_wide => t!(cx, "gain-with-kills", gain = gain, kills = row.kills),
        (_, gain) => format!("+{gain}"),
    };
    let gain_pen = theme.pen(12.0).color(theme.accent).right();
    let name = Rect { x: gained.x + 6.0, w: gained.w - 10.0 - canvas.measure(&words, gain_pen), ..place };
    canvas.label(game.name(row.seat), name, pen);
    canvas.label(&words, gained, gain_pen);
    canvas.label(&row.points.to_string(), points, pen.right());
}
