//! The scores of one mode's games as bars, the oldest on the left, under a line for the best so far.

use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, inset, vec2};
use crate::screens::wording::age;
use snake_protocol::wire::PastGame;

/// A few games do not get the whole width.
const LEAST_COLUMNS: usize = 12;
const LINE: f32 = 20.0;
const AXIS: f32 = 34.0;

pub(super) fn draw(canvas: &mut Canvas, room: Rect, mode: &str, games: &[&PastGame], cx: &Context) {
    if room.h < 5.0 * LINE {
        return;
    }
    let theme = cx.theme();
    let panel = Rect { h: room.h.min(room.w * 0.8), ..room };
    theme.panel(canvas, panel);
    let inner = inset(panel, 12.0);
    let (Some(first), Some(last)) = (games.first(), games.last()) else {
        canvas.label(&t!(cx, "plot-empty"), inner, theme.dim_pen(15.0).centred());
        return;
    };
    canvas.label(
        &t!(cx, "plot-title", mode = mode, count = games.len()),
        Rect { h: LINE, ..inner },
        theme.pen(15.0),
    );
    let plot = Rect::new(inner.x + AXIS, inner.y + 1.7 * LINE, inner.w - AXIS, inner.h - 2.7 * LINE);
    // An even top has a whole number half way up.
    let top = games.iter().map(|game| u64::from(game.score)).max().unwrap_or(0).max(2).next_multiple_of(2);
    let height_of = |score: u64| plot.h * score as f32 / top as f32;
    for score in [0, top / 2, top] {
        let y = plot.bottom() - height_of(score);
        canvas.rect(Rect { y, h: 1.0, ..plot }, theme.line);
        canvas.text(&score.to_string(), vec2(plot.x - 6.0, y), theme.dim_pen(11.0).right());
    }
    let column = plot.w / games.len().max(LEAST_COLUMNS) as f32;
    let mut best = 0;
    for (number, game) in games.iter().enumerate() {
        let x = plot.x + number as f32 * column;
        let height = height_of(game.score.into()).max(2.0);
        let color = if game.score > best { theme.gold } else { theme.accent.faded(0.75) };
        best = best.max(game.score);
        canvas.rect(Rect::new(x + column * 0.15, plot.bottom() - height, column * 0.7, height), color);
        if best > 0 {
            let line = Rect::new(x, plot.bottom() - height_of(best.into()) - 1.0, column, 2.0);
            canvas.rect(line, theme.gold.faded(0.6));
        }
    }
    let foot =
        Rect { y: plot.bottom() + 4.0, h: LINE, w: (column * games.len() as f32).max(plot.w / 2.0), ..plot };
    canvas.label(&age(first.at, cx), foot, theme.dim_pen(12.0));
    if age(first.at, cx) != age(last.at, cx) {
        canvas.label(&age(last.at, cx), foot, theme.dim_pen(12.0).right());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::headless::Headless;

    #[test]
    fn nothing_is_gold_until_a_game_has_scored() {
        let cx = Context::new(Box::new(Headless::new(Default::default())));
        let mut canvas = Canvas::default();
        for score in [0, 1] {
            let game = PastGame {
                mode: String::new(),
                score,
                steps: 9,
                won: false,
                ranked: true,
                at: 0,
                replay: None,
            };
            canvas.begin(800.0, 600.0, 1.0);
            let window = canvas.area();
            draw(&mut canvas, window, "Classic", &[&game], &cx);
            let has_gold = canvas.quads.iter().any(|quad| quad[0].color.0[..3] == cx.theme().gold.0[..3]);
            assert_eq!(has_gold, score > 0);
        }
    }
}
