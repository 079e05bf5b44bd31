//! What a row looks like.

use super::cursor::Cursor;
use super::row::{Icon, Kind, Row};
use crate::context::Context;
use crate::paint::{Canvas, Rect, Theme, Vec2, inset, vec2};

pub(super) const PADDING: f32 = 14.0;
/// The share of a row's width that its value takes.
const VALUE_SHARE: f32 = 0.6;

pub(super) fn value_area(place: Rect) -> Rect {
    let width = (place.w - 2.0 * PADDING) * VALUE_SHARE;
    Rect { x: place.right() - PADDING - width, w: width, ..place }
}

/// The row that has the `focus` is given the cursor, which only a field shows.
pub(super) fn draw_row<A>(
    canvas: &mut Canvas,
    row: &Row<A>,
    place: Rect,
    focus: Option<&mut Cursor>,
    theme: &Theme,
    cx: &Context,
) {
    let focused = focus.is_some();
    let filled = focused && matches!(row.kind, Kind::Primary | Kind::Button { .. });
    let (ink, dim) = if filled { (theme.backdrop, theme.backdrop) } else { (theme.text, theme.dim) };
    let mut inner = Rect { x: place.x + 4.0, w: place.w - 8.0, ..place };
    if row.action.is_some() {
        let surface = if theme.traits.monochrome { theme.panel } else { theme.panel.mix(theme.line, 0.45) };
        canvas.rounded(place, theme.radius, if focused { theme.accent } else { surface });
        if focused && !filled {
            canvas.rounded(inset(place, 2.0), theme.radius - 2.0, surface);
        }
        inner = Rect { x: place.x + PADDING, w: place.w - 2.0 * PADDING, ..place };
    }
    if let Some(Icon::Play(plays)) = row.icon {
        if plays {
            let color = if filled { ink } else { theme.accent };
            let left = vec2(inner.x, inner.center().y);
            canvas.band([(left, 6.0, color), (left + Vec2::X * 10.0, 0.3, color)]);
        }
        inner = Rect { x: inner.x + 20.0, w: inner.w - 20.0, ..inner };
    }
    if let Some(Icon::Medal(medal)) = row.icon {
        medal.draw(canvas, vec2(inner.x + 10.0, inner.center().y), 10.0, theme);
        inner = Rect { x: inner.x + 28.0, w: inner.w - 28.0, ..inner };
    }
    if let Some(Icon::Snake(skin)) = row.icon {
        let sample = Rect::new(inner.x, inner.center().y - 8.0, 48.0, 16.0);
        if filled {
            canvas.rounded(inset(sample, -4.0), theme.radius, theme.floor);
        }
        skin.draw_sample(canvas, sample, *theme);
        inner = Rect { x: inner.x + 58.0, w: inner.w - 58.0, ..inner };
    }
    let pen = theme.pen(if row.action.is_some() { 18.0 } else { 16.0 }).color(ink);
    let value = value_area(place);
    let caption = Rect { w: value.x - inner.x - 6.0, ..inner };
    match &row.kind {
        Kind::Heading => {
            canvas.label(&row.label, inner.offset(vec2(0.0, 5.0)), theme.pen(14.0).color(theme.accent));
        }
        Kind::Note { warning } => {
            let pen = theme.pen(15.0).color(if *warning { theme.gold } else { theme.dim });
            canvas.paragraph(&row.label, inner.offset(vec2(0.0, 3.0)), pen);
        }
        Kind::Primary => {
            canvas.label(&row.label, inner, if filled { pen } else { pen.color(theme.accent) });
        }
        Kind::Button { detail } => {
            let room = (inner.w - canvas.measure(&row.label, pen) - 10.0).max(inner.w * 0.55);
            let area = Rect { x: inner.right() - room, w: room, ..inner };
            let full = row.in_full(detail);
            // A label shrinks to about this size before it is cut short.
            let shown = if canvas.measure(&full, theme.pen(12.0)) <= room { &full } else { detail };
            let taken = canvas.label(shown, area, theme.pen(15.0).color(dim).right());
            canvas.label(&row.label, Rect { w: inner.w - taken - 8.0, ..inner }, pen);
        }
        Kind::Choice { value: text } => {
            canvas.label(&row.label, caption, theme.dim_pen(16.0));
            canvas.label(
                text,
                Rect { x: value.x + 16.0, w: value.w - 32.0, ..value },
                theme.pen(17.0).centred(),
            );
            for (x, way) in [(value.x + 5.0, -Vec2::X), (value.right() - 5.0, Vec2::X)] {
                canvas.chevron(
                    vec2(x, value.center().y),
                    way,
                    5.0,
                    if focused { theme.accent } else { theme.dim },
                );
            }
        }
        Kind::Field(field) => {
            canvas.label(&row.label, caption, theme.dim_pen(16.0));
            let well = Rect::new(value.x - 2.0, value.y + 6.0, value.w + 10.0, value.h - 12.0);
            field.draw(canvas, well, focus, theme, cx.pulse());
        }
    }
}
