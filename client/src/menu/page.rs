//! The frame that menu screens share: a title with a way back, a column of rows, and room for a picture.

use super::placement::Stack;
use super::{Menu, Row, Use};
use crate::context::Context;
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, Vec2, inset, vec2};

const COLUMN: f32 = 400.0;
/// Narrower than this, a picture goes above the rows and not beside them.
const WIDE: f32 = 700.0;
/// The room for a dialog's title, and the least room above and below a dialog.
const DIALOG_TITLE: f32 = 48.0;
const DIALOG_MARGIN: f32 = 26.0;

/// What an input did to a page.
pub(crate) enum Did<A> {
    Nothing,
    Back,
    Use(A, Use),
}

pub(crate) struct Page<A> {
    pub menu: Menu<A>,
    back: Rect,
}

impl<A> Default for Page<A> {
    fn default() -> Self {
        Self { menu: Menu::default(), back: Rect::default() }
    }
}

/// Where the parts of a page go.
pub(crate) struct PageLayout {
    pub title: Rect,
    pub rows: Rect,
    pub picture: Rect,
}

impl PageLayout {
    /// A column in the middle.
    pub(crate) fn plain(canvas: &Canvas) -> Self {
        let window = canvas.area();
        let width = (window.w - 32.0).min(COLUMN + 110.0);
        Self::column(window, (window.w - width) / 2.0, width)
    }

    pub(crate) fn with_picture(canvas: &Canvas) -> Self {
        let window = canvas.area();
        if window.w < WIDE {
            let Self { title, rows, .. } = Self::plain(canvas);
            let height = if window.h > 520.0 { (rows.h * 0.36).floor() } else { 0.0 };
            let below = Rect { y: rows.y + height + 8.0, h: rows.h - height - 8.0, ..rows };
            return Self { title, rows: below, picture: Rect { h: height, ..rows } };
        }
        let margin = (window.w * 0.03).max((window.w - 1200.0) / 2.0);
        let column = Self::column(window, margin, COLUMN.min(window.w * 0.47));
        let left = column.rows.right() + 28.0;
        Self { picture: Rect { x: left, w: window.w - margin - left, ..column.rows }, ..column }
    }

    fn column(window: Rect, x: f32, width: f32) -> Self {
        let top = ((window.h - 400.0) * 0.08).clamp(4.0, 28.0);
        let rows = Rect::new(x, top + 52.0, width, window.h - top * 1.5 - 60.0);
        Self { title: Rect::new(x, top, width, 44.0), rows, picture: Rect::default() }
    }
}

impl<A: Clone + PartialEq> Page<A> {
    pub(crate) fn input(&mut self, rows: &[Row<A>], input: &Input, cx: &mut Context) -> Did<A> {
        if input.nav() == Some(Nav::Back) || input.press().is_some_and(|at| self.back.contains(at)) {
            return Did::Back;
        }
        self.menu.input(rows, input, cx).map_or(Did::Nothing, |(action, used)| Did::Use(action, used))
    }

    pub(crate) fn draw(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        rows: &[Row<A>],
        layout: &PageLayout,
        theme: &Theme,
        cx: &Context,
    ) {
        self.back = draw_title(canvas, title, layout.title, theme);
        canvas.outline.title(title);
        canvas.outline.button(&t!(cx, "back"), self.back);
        self.menu.draw(canvas, rows, layout.rows, theme, cx);
    }

    /// Where the title of the dialog that was last drawn is.
    pub(crate) fn dialog_title(&self) -> Rect {
        let rows = self.menu.placement.area();
        Rect { y: rows.y - DIALOG_TITLE, h: 38.0, ..rows }
    }

    /// Draws the rows on a panel over a game, under a centred title. It opens in the middle of the window, and is not
    /// centred again when its rows change.
    pub(crate) fn draw_dialog(
        &mut self,
        canvas: &mut Canvas,
        title: &str,
        rows: &[Row<A>],
        theme: &Theme,
        cx: &Context,
    ) {
        let window = canvas.area();
        canvas.rect(window, theme.backdrop.faded(0.55));
        let width = (window.w - 56.0).min(COLUMN);
        let stack = Stack::of(canvas, rows, width, theme);
        let height = (DIALOG_TITLE + stack.height()).min(window.h - 2.0 * DIALOG_MARGIN);
        let top = match self.menu.placement.steady_top(&stack, window) {
            Some(rows_top) => {
                (rows_top - DIALOG_TITLE).min(window.h - DIALOG_MARGIN - height).max(DIALOG_MARGIN)
            }
            None => (window.h - height) / 2.0,
        };
        let area = Rect::new((window.w - width) / 2.0, top, width, height);
        theme.panel(canvas, inset(area, -16.0));
        canvas.label(title, Rect { h: 38.0, ..area }, theme.pen(28.0).centred());
        // Nothing behind a dialog can be used.
        canvas.outline.parts.clear();
        canvas.outline.title(title);
        self.back = Rect::default();
        self.menu.draw(
            canvas,
            rows,
            Rect { y: top + DIALOG_TITLE, h: height - DIALOG_TITLE, ..area },
            theme,
            cx,
        );
    }
}

/// Draws a title after an arrow, and returns where to click to go back.
pub(super) fn draw_title(canvas: &mut Canvas, title: &str, area: Rect, theme: &Theme) -> Rect {
    canvas.chevron(vec2(area.x + 14.0, area.center().y), -Vec2::X, 8.0, theme.accent);
    let line = Rect { x: area.x + 38.0, w: area.w - 38.0, ..area };
    canvas.unspoken(|canvas| {
        canvas.label(title, line, theme.pen(28.0));
    });
    Rect { x: area.x - 12.0, w: canvas.least_target() + 12.0, h: canvas.least_target(), ..area }
}
