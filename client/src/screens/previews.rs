//! The small games that bots play on a page of cards. Only those of the cards in sight run.

use super::{Demo, Preview};
use crate::context::Context;
use crate::paint::{Canvas, Rect};
use snake_protocol::wire::Setup;

struct Running<A> {
    card: A,
    setup: Setup,
    /// None until it has been dealt.
    demo: Option<Demo>,
    was_drawn: bool,
    moves: bool,
}

pub(super) struct Previews<A>(Vec<Running<A>>);

impl<A: Copy + PartialEq> Previews<A> {
    pub(super) fn new() -> Self {
        Self(Vec::new())
    }

    /// Draws a card's game, which starts if it is not running. One that does not `move` stands still.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        card: A,
        setup: Setup,
        moves: bool,
        area: Rect,
        cx: &Context,
    ) {
        let Some(running) = self.0.iter_mut().find(|running| running.card == card) else {
            return self.0.push(Running { card, setup, demo: None, was_drawn: true, moves });
        };
        running.setup = setup;
        running.was_drawn = true;
        running.moves = moves;
        if let Some(demo) = &running.demo {
            demo.draw_preview(canvas, area, cx);
        }
    }

    /// Plays on, and ends the games that the last frame did not draw.
    pub(super) fn update(&mut self, cx: &mut Context) {
        self.0.retain_mut(|running| std::mem::take(&mut running.was_drawn));
        // One deal in a frame keeps scrolling smooth.
        let mut may_deal = true;
        for Running { setup, demo, moves, .. } in &mut self.0 {
            let is_due = if demo.is_some() { *moves } else { std::mem::take(&mut may_deal) };
            if is_due {
                demo.get_or_insert_default().update(Some(Preview { setup: Some(setup) }), cx);
            }
        }
    }
}
