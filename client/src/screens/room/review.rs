//! Where "Why did I die?" goes on the room screen, and what closes it.

use super::stay::Stay;
use crate::board::{Orientation, Viewport};
use crate::context::Context;
use crate::game_view::ReviewPanel;
use crate::input::{Input, Nav};
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use snake_protocol::rules::SeatId;
use snake_session::Review;

/// A review that is open.
pub(super) struct ReviewOverlay {
    panel: ReviewPanel,
    /// Where it was last drawn.
    area: Rect,
}

impl ReviewOverlay {
    pub(super) fn new(review: &Review, stay: &Stay, cx: &Context) -> Self {
        Self {
            panel: ReviewPanel::new(review.clone(), stay.session().roster().clone(), cx),
            area: Rect::default(),
        }
    }

    pub(super) fn seat(&self) -> SeatId {
        self.panel.seat()
    }

    /// Whether an input closes it. While it fills the window, any press does.
    pub(super) fn is_closed_by(&self, input: &Input, fills_window: bool) -> bool {
        if matches!(input.nav(), Some(Nav::Back | Nav::Accept)) {
            true
        } else if fills_window {
            input.is_any_press()
        } else {
            input.press().is_some_and(|at| self.area.contains(at))
        }
    }

    pub(super) fn draw_over_window(
        &mut self,
        canvas: &mut Canvas,
        orientation: Orientation,
        theme: &Theme,
        cx: &Context,
    ) {
        let window = canvas.area();
        canvas.rect(window, theme.backdrop);
        self.area = inset(window, window.size().min_element() * 0.03);
        self.panel.draw(canvas, self.area, orientation, cx);
    }

    /// While the game goes on, a review takes the corner that is furthest from the player's snake.
    pub(super) fn draw_in_corner(
        &mut self,
        canvas: &mut Canvas,
        viewport: &Viewport,
        stay: &Stay,
        cx: &Context,
    ) {
        let window = canvas.area();
        let own_cell = stay.game().and_then(|game| game.own_cells().next());
        let at = own_cell.map_or(viewport.area.point(), |cell| viewport.centre(cell));
        let size = vec2((window.w * 0.42).max(300.0), (window.h * 0.5).max(260.0)).min(window.size() - 16.0);
        let x = if at.x > window.w / 2.0 { 8.0 } else { window.w - size.x - 8.0 };
        let y = if at.y > window.h / 2.0 && window.w > window.h { 8.0 } else { window.h - size.y - 8.0 };
        self.area = Rect::new(x, y, size.x, size.y);
        self.panel.draw(canvas, self.area, viewport.orientation, cx);
    }
}
