//! "Why did I die?": the last seconds in slow motion, with each key press and the deciding rule.

use super::GameFrame;
use crate::board::{Figure, Orientation, Viewport};
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, inset, vec2};
use snake_protocol::rules::SeatId;
use snake_protocol::time::Moment;
use snake_protocol::wire::Roster;
use snake_session::{Press, Review};

const SLOWDOWN: f64 = 2.5;
/// However slow the game, no step of its review takes longer.
const LONGEST_STEP_SECONDS: f64 = 0.45;
/// How long the crash stays before the review starts again.
const HOLD_SECONDS: f64 = 2.0;
const ZOOMED_CELL: f32 = 34.0;

/// A review that is playing. It keeps its own copy, since the game goes on.
pub(crate) struct ReviewPanel {
    review: Review,
    roster: Roster,
    began: Moment,
}

impl ReviewPanel {
    pub(crate) fn new(review: Review, roster: Roster, cx: &Context) -> Self {
        Self { review, roster, began: cx.now }
    }

    pub(crate) fn seat(&self) -> SeatId {
        self.review.death.seat
    }

    /// What the network had to do with it.
    fn verdict(&self, cx: &Context) -> String {
        match self.review.late_ms() {
            Some(ms) => t!(cx, "review-late", ms = ms),
            None if self.review.presses.is_empty() => t!(cx, "review-no-presses"),
            None if self.review.presses.last().is_some_and(|press| press.applied_in.is_none()) => {
                t!(cx, "review-after")
            }
            None if self.review.presses.iter().any(|press| press.late_ms.is_some()) => {
                t!(cx, "review-earlier")
            }
            None => t!(cx, "review-on-time"),
        }
    }

    /// Draws it on a panel that fills `area`, the same way up as the game was.
    pub(crate) fn draw(&mut self, canvas: &mut Canvas, area: Rect, orientation: Orientation, cx: &Context) {
        let Review { death, frames, .. } = &mut self.review;
        let death = *death;
        let last = frames.len().saturating_sub(1);
        let step = frames.first().map_or(0.0, |frame| f64::from(frame.board.step_us()) / 1e6 * SLOWDOWN);
        let step = if step > 0.0 { step.min(LONGEST_STEP_SECONDS) } else { LONGEST_STEP_SECONDS };
        let steps = (cx.now.since(self.began).as_secs_f64() % (last as f64 * step + HOLD_SECONDS)) / step;
        let number = (steps as usize + 1).min(last);
        let crashed = steps >= last as f64;
        let Some(view) = frames.get_mut(number) else { return };
        view.slide = if crashed { 1.0 } else { steps.fract() as f32 };
        let game = GameFrame { view: &self.review.frames[number], roster: &self.roster, mine: &[death.seat] };

        let theme = game.theme(cx);
        let small = area.h < 330.0;
        theme.panel(canvas, area);
        let inner = inset(area, if small { 8.0 } else { 14.0 });
        // A press anywhere on the panel closes it.
        let cross = vec2(area.right() - 14.0, area.y + 14.0);
        for slant in [vec2(5.0, 5.0), vec2(5.0, -5.0)] {
            canvas.stroke(&[cross - slant, cross + slant], 1.0, theme.dim);
        }
        let (large, plain) = if small { (14.0, 12.0) } else { (22.0, 15.0) };
        let mut top = inner.y
            + canvas.paragraph(
                &game.describe("death", death, cx),
                Rect { x: inner.x + 18.0, w: inner.w - 36.0, ..inner },
                theme.pen(large).centred(),
            );
        let color = if self.review.late_ms().is_some() { theme.gold } else { theme.dim };
        top += 6.0
            + canvas.paragraph(
                &self.verdict(cx),
                Rect { y: top, ..inner },
                theme.pen(plain).color(color).centred(),
            );
        let screen = Rect { y: top, h: (inner.bottom() - top - 26.0).max(1.0), ..inner };

        // Zoom in on a large board, and keep the crash as near the middle as the head and the edges allow.
        let board = &game.view.board;
        let grid = game.view.board.grid();
        let whole = Viewport::whole(canvas, grid, screen, orientation, theme, 0.0);
        let cell = whole.cell.max(ZOOMED_CELL.min(screen.size().min_element() / 15.0));
        let crash = vec2(death.cell.x.into(), death.cell.y.into());
        let head = board.snake(death.seat).map_or(crash, |snake| game.view.head_position(snake).into());
        let reach = screen.size().min_element() / cell / 4.0;
        let viewport = whole.zoomed(canvas, grid, screen, cell, crash.clamp(head - reach, head + reach));
        canvas.clipped(screen, |canvas| {
            let figure = |(seat, snake)| Figure {
                dead: crashed && seat == death.seat,
                ..game.figure(seat, snake, &theme)
            };
            let mut figures: Vec<_> = board.snakes().map(figure).collect();
            tiny_sort::stable::sort_by_key(&mut figures, |figure| figure.skin.mine);
            viewport.draw(canvas, board, &figures);
            let made =
                self.review.presses.iter().filter(|press| crashed || press.tick <= board.tick().after(1));
            for press in made {
                draw_press(canvas, &viewport, press);
            }
            if crashed && grid.bounds().cells().any(|cell| cell == death.cell) {
                canvas.ring(viewport.centre(death.cell), viewport.cell * 0.95, 3.0, theme.danger);
            }
        });

        let legend = Rect { y: inner.bottom() - 20.0, h: 20.0, w: inner.w / 2.0, ..inner };
        let first = vec2(legend.x + 9.0, legend.center().y);
        let pen = theme.dim_pen(plain - 1.0);
        canvas.disc(first, 8.0, theme.text);
        canvas.chevron(first, vec2(1.0, 0.0), 3.5, theme.backdrop);
        canvas.label(
            &t!(cx, "review-pressed"),
            Rect { x: legend.x + 22.0, w: legend.w - 26.0, ..legend },
            pen,
        );
        canvas.frame(Rect::new(legend.right(), first.y - 8.0, 16.0, 16.0), 2.0, theme.gold);
        canvas.label(
            &t!(cx, "review-applied"),
            Rect { x: legend.right() + 22.0, w: legend.w - 22.0, ..legend },
            pen,
        );
    }
}

fn draw_press(canvas: &mut Canvas, viewport: &Viewport, press: &Press) {
    let theme = &viewport.theme;
    let centre = viewport.centre(press.pressed_in);
    if let Some(cell) = press.applied_in {
        canvas.frame(inset(viewport.square(cell), -1.0), 2.0, theme.gold);
    }
    let radius = (viewport.cell * 0.33).min(11.0);
    canvas.disc(centre, radius + 2.0, theme.backdrop);
    canvas.disc(centre, radius, if press.late_ms.is_some() { theme.danger } else { theme.text });
    canvas.chevron(centre, viewport.way(press.direction), radius / 2.0, theme.backdrop);
}
