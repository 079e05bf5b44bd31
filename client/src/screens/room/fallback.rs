//! Moves a new solo game to the server in place when the page's own does not answer.

use super::stay::Stay;
use super::venue::Venue;
use crate::context::Context;
use crate::in_place::InPlace;
use crate::lang::t;
use snake_protocol::time::Moment;
use snake_session::Failure;
use std::time::Duration;

/// A phone with a weak signal can wait far longer for a connection to fail.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Fallback {
    waiting_since: Option<Moment>,
}

impl Fallback {
    pub(super) fn update(&mut self, stay: &mut Stay, cx: &mut Context) {
        // A refusal, such as for want of a password, is shown, and leaves the choice to the player.
        let may_move = can_move(stay, cx) && !matches!(stay.failure(), Some(Failure::Refused(_)));
        if !may_move {
            self.waiting_since = None;
            return;
        }
        let since = *self.waiting_since.get_or_insert(cx.now);
        if stay.failure().is_some() || cx.now >= since + PATIENCE {
            move_in_place(stay, cx);
            cx.notify(t!(cx, "playing-in-place"));
        }
    }
}

/// Whether a stay is for a solo game that could run in place instead. One that has begun on a server stays there.
pub(super) fn can_move(stay: &Stay, cx: &Context) -> bool {
    matches!(stay.venue, Venue::Solo)
        && cx.platform.in_place().is_some()
        && stay.account.invite != InPlace::address()
        && stay.session().welcome().is_none()
        && !stay.is_resumed()
}

pub(super) fn move_in_place(stay: &mut Stay, cx: &mut Context) {
    *stay = Stay::new(Venue::Solo, cx.account(InPlace::address()), stay.hello().clone(), cx);
}
