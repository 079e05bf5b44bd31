//! Players who press nothing: the warning, being made a watcher, and the one key that undoes either.

use super::seating::{can_queue, toggle_queue};
use super::stay::Stay;
use crate::context::{Context, Device};
use crate::game_view::{BannerLine, KeepClear, draw_banner};
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme};
use snake_protocol::wire::ClientMessage;
use snake_session::Event;
use std::time::Duration;

#[derive(Default)]
pub(super) struct Presence {
    /// Whether the player was made a watcher for being idle.
    was_benched: bool,
}

impl Presence {
    pub(super) fn see(&mut self, event: &Event) {
        if *event == Event::Benched {
            self.was_benched = true;
        }
    }

    /// Lets any press answer a warning, and a press on the game seat a watcher. Returns whether that used it up.
    pub(super) fn input(&mut self, input: &Input, is_on_game: bool, stay: &mut Stay, cx: &Context) -> bool {
        if input.is_any_press() && stay.session().idle_time_left().is_some() {
            // Not every press is a turn. This request changes nothing, but shows that somebody is here.
            stay.request(ClientMessage::Ready(stay.is_ready()));
        }
        if !stay.session().seats().is_empty() {
            self.was_benched = false;
        }
        let steers = cx.settings.keys.steer(input, cx.players).is_some();
        let wants_seat =
            input.nav() == Some(Nav::Accept) || (self.was_benched && (steers || input.press().is_some()));
        if is_on_game && input.nav() == Some(Nav::Accept) && can_queue(stay, cx) {
            toggle_queue(stay, cx);
            return true;
        }
        if !(is_on_game && wants_seat && stay.can_sit(cx)) {
            return false;
        }
        stay.sit(cx);
        // A click may also have been meant for the menu's button.
        input.press().is_none()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        let is_touch = cx.device == Device::Touch;
        let (headline, advice) = if let Some(left) = idle_warning(stay) {
            let seconds = left.as_secs_f64().ceil();
            let advice = if is_touch {
                t!(cx, "idle-touch", seconds = seconds)
            } else {
                t!(cx, "idle-key", seconds = seconds)
            };
            (t!(cx, "idle-title"), advice)
        } else if self.was_benched && stay.session().seats().is_empty() && stay.phase().is_running() {
            let advice = if !stay.can_sit(cx) {
                t!(cx, "benched-full")
            } else if is_touch {
                t!(cx, "benched-touch")
            } else {
                t!(cx, "benched-key")
            };
            (t!(cx, "benched-title"), advice)
        } else {
            return;
        };
        let top = Rect { h: canvas.area().h * 0.4, ..canvas.area() };
        draw_banner(
            canvas,
            theme,
            top,
            &KeepClear::default(),
            &[BannerLine::new(headline, 20.0), BannerLine::new(advice, 15.0)],
        );
    }
}

/// The time that an idle player has left. A warning lapses while the room needs nothing of them.
fn idle_warning(stay: &Stay) -> Option<Duration> {
    let is_needed = stay.phase().is_running() || stay.session().roster().setup.public;
    stay.session().idle_time_left().filter(|left| is_needed && !left.is_zero())
}
