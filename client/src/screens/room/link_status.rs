//! What the player is told about the connection.

use super::game::FOOTER;
use super::stay::Stay;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset};
use snake_protocol::wire::Reason;
use snake_session::{Event, LinkState};

const LONGEST_ANNOUNCEMENT: usize = 300;

#[derive(Default)]
pub(super) struct LinkStatus {
    shows_figures: bool,
    /// The score of the first local snake when the connection was lost, if it was alive then.
    score_at_loss: Option<u32>,
    /// Whether the seats are back, and the board that tells what became of that snake is on its way.
    awaits_board: bool,
}

impl LinkStatus {
    pub(super) fn toggle_figures(&mut self) {
        self.shows_figures = !self.shows_figures;
    }

    pub(super) fn see(&mut self, event: &Event, stay: &Stay, cx: &mut Context) {
        match event {
            Event::Interrupted(why) if why.reason == Reason::Shutdown => {
                cx.notify(t!(cx, "server-restarting"))
            }
            Event::Denied(why) | Event::Interrupted(why) => cx.notify(cx.explain_refusal(why)),
            Event::Announcement(text) => cx.notify(t!(
                cx,
                "announcement",
                text = text.chars().take(LONGEST_ANNOUNCEMENT).collect::<String>()
            )),
            Event::Resumed => self.awaits_board = true,
            Event::Dealt if self.awaits_board => {
                self.awaits_board = false;
                cx.notify(match (self.score_at_loss, living_score(stay)) {
                    (Some(_), None) => t!(cx, "resumed-dead"),
                    // A score only falls when a new life begins.
                    (Some(before), Some(now)) if now < before => t!(cx, "resumed-dead"),
                    _ if has_snake_to_steer(stay) => t!(cx, "resumed"),
                    _ => t!(cx, "reconnected"),
                });
            }
            Event::Rejoined => cx.notify(t!(cx, "rejoined")),
            Event::Restarted => cx.notify(t!(cx, "restarted")),
            _ => {}
        }
    }

    pub(super) fn update(&mut self, stay: &Stay) {
        if *stay.session().state() == LinkState::Reconnecting {
            self.score_at_loss = living_score(stay);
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

/// The first local player's score, while their snake is on the server's board.
fn living_score(stay: &Stay) -> Option<u32> {
    let (board, _) = stay.session().confirmed()?;
    let seat = *stay.session().seats().first()?;
    board.snake(seat).map(|_| board.tally(seat).score)
}

/// Whether a local snake is in the game, or will be once it has respawned.
fn has_snake_to_steer(stay: &Stay) -> bool {
    let Some(game) = stay.game() else { return false };
    let will_respawn = game.view.rules.respawns() && !game.mine.is_empty();
    will_respawn || (living_score(stay).is_some() && !stay.phase().is_gathering())
}
