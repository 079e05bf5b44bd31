//! What the player is told about the connection.

use super::game::FOOTER;
use super::stay::Stay;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset};
use snake_session::{Event, LinkState};

#[derive(Default)]
pub(super) struct LinkStatus {
    shows_figures: bool,
}

impl LinkStatus {
    pub(super) fn toggle_figures(&mut self) {
        self.shows_figures = !self.shows_figures;
    }

    pub(super) fn see(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Denied(why) | Event::Interrupted(why) => cx.notify(cx.explain_refusal(why)),
            Event::Resumed => cx.notify(t!(cx, "resumed")),
            Event::Rejoined => cx.notify(t!(cx, "rejoined")),
            Event::Restarted => cx.notify(t!(cx, "restarted")),
            _ => {}
        }
    }

    /// Warns of a connection that is lost or poor.
    pub(super) fn draw_warning(&self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        let text = match stay.session().state() {
            LinkState::Reconnecting => t!(cx, "reconnecting"),
            LinkState::Joined if stay.session().stats().poor => t!(cx, "poor-link"),
            _ => return,
        };
        let window = canvas.area();
        let pen = theme.pen(15.0).color(theme.backdrop).centred();
        let width = (canvas.measure(&text, pen) + 28.0).min(window.w - 16.0);
        let area = Rect::new((window.w - width) / 2.0, 56.0, width, 30.0);
        canvas.rounded(area, theme.radius, theme.gold);
        canvas.label(&text, inset(area, 6.0), pen);
    }

    /// Shows the connection's figures, if they were asked for.
    pub(super) fn draw_figures(&self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        if !self.shows_figures {
            return;
        }
        let stats = stay.session().stats();
        let window = canvas.area();
        let (received, sent) = stay.connection.bytes();
        let text = t!(
            cx,
            "link-figures",
            ping = stats.ping_ms,
            lead = stats.lead_ms,
            jitter = stats.jitter_ms,
            late = stats.late_turns,
            turns = stats.turns,
            resyncs = stats.resyncs,
            received = received,
            sent = sent,
        );
        let pen = theme.pen(12.5);
        let width = 184.0;
        let height = canvas.wrap(&text, width, pen).len() as f32 * pen.leading();
        let area = Rect::new(window.w - width - 16.0, window.h - height - 16.0 - FOOTER, width, height);
        theme.panel(canvas, inset(area, -10.0));
        canvas.paragraph(&text, area, pen);
    }
}
