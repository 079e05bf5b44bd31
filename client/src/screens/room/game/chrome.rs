//! What stands at the edges of a game: the menu button, the room's code and ping, and the line of hints.

use crate::context::{Context, Device};
use crate::game_view::GameFrame;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use crate::screens::room::stay::Stay;
use crate::screens::setup_rows::controls_hint;
use snake_protocol::wire::Kind;
use snake_session::LinkState;

/// Draws the menu button and, in a shared room, the code and the ping. Returns where to press.
pub(super) fn draw_corner(
    canvas: &mut Canvas,
    corner: Rect,
    stay: &Stay,
    theme: &Theme,
    cx: &Context,
) -> Rect {
    let button = Rect::new(corner.right() - 40.0, corner.center().y - 17.0, 40.0, 32.0);
    theme.panel(canvas, button);
    for y in [-6.0, 0.0, 6.0] {
        canvas.rect(Rect::new(button.x + 12.0, button.center().y + y - 1.0, 16.0, 2.0), theme.dim);
    }
    let session = stay.session();
    let stats = session.stats();
    let upper = Rect::new(corner.x, button.y, corner.w - 48.0, 16.0);
    let lower = upper.offset(vec2(0.0, 16.0));
    let small = theme.pen(12.0).color(if stats.poor { theme.danger } else { theme.dim }).right();
    if stay.allows().company {
        canvas.label(&stay.code(), upper, theme.pen(13.0).right());
        if *session.state() == LinkState::Joined {
            canvas.label(&t!(cx, "ping", ms = stats.ping_ms), lower, small);
        }
    } else if session.roster().setup.autopilot {
        canvas.label(&t!(cx, "setup-autopilot"), lower, small);
    }
    inset(button, -6.0)
}

/// The line under the board. It names only the shortcuts that work.
pub(super) fn footer(stay: &Stay, game: GameFrame, is_narrow: bool, cx: &Context) -> String {
    if game.mine.is_empty() {
        return match cx.device {
            Device::Keyboard if stay.can_sit(cx) => t!(cx, "watching-can-sit"),
            _ => t!(cx, "watching"),
        };
    }
    if cx.device != Device::Keyboard {
        return controls_hint(1, cx);
    }
    let people = game.roster.players.iter().filter(|player| player.kind != Kind::Bot).count();
    if stay.allows().company && people <= game.mine.len() && !is_narrow && stay.is_shortcut("C", cx) {
        return t!(cx, "footer-invite", invite = stay.invite().to_string());
    }
    let mut hints = Vec::new();
    let mut offer = |key, hint| {
        if stay.is_shortcut(key, cx) {
            hints.push(hint);
        }
    };
    if stay.allows().company {
        offer("Escape", t!(cx, "footer-menu"));
        offer("C", t!(cx, "footer-copy"));
        offer("F3", t!(cx, "footer-link"));
    } else {
        offer("Space", t!(cx, "footer-pause"));
        offer("R", t!(cx, "footer-restart"));
        offer("M", t!(cx, "footer-mute"));
        offer("Q", t!(cx, "footer-quit"));
    }
    hints.join(" · ")
}
