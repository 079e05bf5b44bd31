//! The frame of a running game, built without a window so that it can be timed.

use super::{GameFrame, GameView, hud};
use crate::context::Context;
use crate::paint::Canvas;
use crate::platform::headless::Headless;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::Roster;
use snake_session::View;

/// Builds frames with the default settings.
pub struct FrameBench {
    cx: Context,
    game_view: GameView,
    canvas: Canvas,
}

impl Default for FrameBench {
    fn default() -> Self {
        let cx = Context::new(Box::new(Headless::new(Default::default())));
        Self { cx, game_view: GameView::default(), canvas: Canvas::default() }
    }
}

impl FrameBench {
    /// Builds what the first seat sees in a window of so many pixels: board, names, status line and
    /// scoreboard. Returns the number of quads.
    pub fn build(&mut self, view: &View, roster: &Roster, (width, height): (f32, f32)) -> usize {
        let canvas = &mut self.canvas;
        let game = GameFrame { view, roster, mine: &[SeatId(0)] };
        canvas.begin(width, height, 1.0);
        let layout =
            hud::draw(canvas, canvas.area(), &mut self.game_view, game, hud::Extras::default(), &self.cx);
        self.game_view.draw_names(canvas, &layout.viewport, game, false, &self.cx);
        canvas.quads.len()
    }
}
