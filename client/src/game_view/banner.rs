//! A message over the board.

use crate::paint::{Canvas, Rect, Theme};

const NARROWEST: f32 = 220.0;

/// Lines of text on a panel, each with its size, centred at `share` of the way down `over`.
pub(crate) fn draw_banner(
    canvas: &mut Canvas,
    theme: &Theme,
    over: Rect,
    share: f32,
    lines: &[(String, f32)],
) -> Rect {
    let window = canvas.area();
    let pen = |number, size| if number == 0 { theme.pen(size) } else { theme.dim_pen(size) }.centred();
    let lines = || lines.iter().enumerate().map(|(number, (text, size))| (text, pen(number, *size)));
    let widest = lines().map(|(text, pen)| canvas.measure(text, pen)).fold(0.0, f32::max);
    let width = (widest + 2.0).min(window.w - 56.0).min((over.w - 52.0).clamp(NARROWEST, 480.0));
    let height: f32 =
        lines().map(|(text, pen)| canvas.wrap(text, width, pen).len() as f32 * pen.leading()).sum();
    let x = (over.center().x - width / 2.0).min(window.w - width - 22.0).max(22.0);
    let y = (over.y + over.h * share - height / 2.0).min(window.h - height - 16.0).max(14.0);
    let panel = Rect::new(x - 18.0, y - 10.0, width + 36.0, height + 20.0);
    theme.panel(canvas, panel);
    lines().fold(y, |y, (text, pen)| y + canvas.paragraph(text, Rect::new(x, y, width, 0.0), pen));
    panel
}
