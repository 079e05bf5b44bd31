//! What stands at the edges of a game: the menu button, the room's code and ping, and the line of hints.

use super::buttons::{Button, Buttons};
use super::touch_controls::scheme_for;
use crate::context::{Context, Device};
use crate::controls::{BOOST_KEYS, Scheme, key_label};
use crate::game_view::{GameFrame, draw_button, take_button};
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use crate::screens::room::command::Command;
use crate::screens::room::corner::draw_menu_button;
use crate::screens::room::seating::can_queue;
use crate::screens::room::stay::Stay;
use crate::screens::room::talk::{Talk, draw_talk_button};
use crate::screens::setup_rows::{controls_hint, touch_hint};
use snake_protocol::rules::Format;
use snake_session::LinkState;

/// How many buttons [`draw_room_buttons`] draws.
pub(super) fn room_button_count(stay: &Stay) -> u8 {
    1 + u8::from(Talk::is_possible(stay))
}

/// Draws the buttons for the menu and for talking at the right end of `corner`, and takes their room from it.
pub(super) fn draw_room_buttons(
    canvas: &mut Canvas,
    corner: &mut Rect,
    buttons: &mut Buttons,
    stay: &Stay,
    theme: &Theme,
    cx: &Context,
) {
    let menu = take_button(canvas, corner);
    draw_menu_button(canvas, menu, theme, cx);
    buttons.add(Button::Room(Command::OpenMenu), menu);
    if Talk::is_possible(stay) {
        let talk = take_button(canvas, corner);
        draw_talk_button(canvas, talk, theme, cx);
        buttons.add(Button::Room(Command::OpenTalk), talk);
    }
}

/// Draws a shared room's code and ping.
pub(super) fn draw_link(canvas: &mut Canvas, corner: Rect, stay: &Stay, theme: &Theme, cx: &Context) {
    let session = stay.session();
    let stats = session.stats();
    let upper = Rect::new(corner.x, corner.center().y - 16.0, corner.w - 5.0, 16.0);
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
}

/// Whether the player opened this room, and it began with no lobby in which to call friends.
pub(super) fn awaits_friends(stay: &Stay, game: GameFrame) -> bool {
    stay.allows().company
        && stay.session().is_owner()
        && game.view.rules.format == Format::Respawn
        && stay.other_people().next().is_none()
}

/// Draws the invite as a button that sends it, beside one that shows its QR code.
pub(super) fn draw_invite(
    canvas: &mut Canvas,
    area: Rect,
    buttons: &mut Buttons,
    stay: &Stay,
    theme: &Theme,
    cx: &Context,
) {
    let code = Rect { x: area.right() - area.h, w: area.h, ..area };
    let send = if stay.venue.lacks_page() { area } else { Rect { w: area.w - code.w, ..area } };
    draw_button(canvas, send, &t!(cx, "invite-friends"), theme);
    let line = Rect::new(send.x + 12.0, send.center().y - 17.0, send.w - 24.0, 18.0);
    canvas.label(&t!(cx, "invite-friends"), line, theme.pen(15.0).color(theme.accent).centred());
    let link = stay.invite().to_string();
    let pen = theme.dim_pen(12.0).centred();
    let shown = if canvas.measure(&link, pen) <= line.w { link } else { stay.code() };
    canvas.label(&shown, line.offset(vec2(0.0, 17.0)), pen);
    buttons.add(Button::Room(Command::SendInvite), send);
    if stay.venue.lacks_page() {
        return;
    }

    draw_button(canvas, code, &t!(cx, "show-code"), theme);
    let square = |x: f32, y: f32| Rect::new(code.center().x + x, code.center().y + y, 9.0, 9.0);
    for (x, y) in [(-10.0, -10.0), (1.0, -10.0), (-10.0, 1.0)] {
        canvas.frame(square(x, y), 2.0, theme.text);
    }
    canvas.rect(inset(square(1.0, 1.0), 2.0), theme.text);
    buttons.add(Button::Room(Command::ShowInvite), code);
}

/// How the local players steer in this game.
pub(super) fn steering_hint(game: GameFrame, cx: &Context) -> String {
    match cx.device {
        Device::Touch if game.mine.len() == 1 => touch_hint(scheme_for(game, cx), cx),
        _ => controls_hint(game.mine.len(), cx),
    }
}

/// How to boost, in a mode that has it.
pub(super) fn boost_hint(game: GameFrame, cx: &Context) -> Option<String> {
    let keys = BOOST_KEYS.iter().take(game.mine.len()).map(|key| key_label(key, &cx.lang));
    let hint = match cx.device {
        Device::Keyboard => t!(cx, "boost-key", keys = keys.collect::<Vec<_>>().join(" / ")),
        Device::Pad => t!(cx, "boost-pad"),
        Device::Touch if scheme_for(game, cx) == Scheme::Thumbs => t!(cx, "boost-button"),
        Device::Touch => t!(cx, "boost-touch"),
    };
    game.view.rules.boost.then_some(hint)
}

/// The line under the board. It names only the shortcuts that work.
pub(super) fn footer(stay: &Stay, game: GameFrame, is_narrow: bool, cx: &Context) -> String {
    if game.mine.is_empty() {
        if let Some(place) = stay.session().party().place_in_queue() {
            return t!(cx, "watching-queued", place = place);
        }
        return match cx.device {
            Device::Keyboard if can_queue(stay, cx) => t!(cx, "watching-can-queue"),
            Device::Keyboard if stay.can_sit(cx) => t!(cx, "watching-can-sit"),
            _ => t!(cx, "watching"),
        };
    }
    if cx.device != Device::Keyboard {
        return boost_hint(game, cx).unwrap_or_else(|| steering_hint(game, cx));
    }
    if stay.allows().company
        && stay.other_people().next().is_none()
        && !game.view.rules.boost
        && !is_narrow
        && stay.is_shortcut("C", cx)
    {
        return t!(cx, "footer-invite", invite = stay.invite().to_string());
    }
    let mut hints = Vec::from_iter(boost_hint(game, cx));
    let mut offer = |key, hint| {
        if stay.is_shortcut(key, cx) {
            hints.push(hint);
        }
    };
    if stay.allows().company {
        offer("Escape", t!(cx, "footer-menu"));
        if Talk::is_possible(stay) {
            offer("T", t!(cx, "footer-talk"));
        }
        if !is_narrow {
            offer("C", t!(cx, "footer-copy"));
            offer("F3", t!(cx, "footer-link"));
        }
    } else {
        if super::has_boost_key(&game.view.rules) {
            offer("P", t!(cx, "footer-pause-p"));
        } else {
            offer("Space", t!(cx, "footer-pause"));
        }
        offer("R", t!(cx, "footer-restart"));
        offer("M", t!(cx, "footer-mute"));
        offer("Q", t!(cx, "footer-quit"));
    }
    if is_narrow && game.view.rules.boost {
        hints.truncate(2);
    }
    hints.join(" · ")
}
