//! What keeps a stay going, whatever is on the screen.

use super::fallback::Fallback;
use super::pause::Pause;
use super::place;
use super::stay::Stay;
use crate::context::Context;
use crate::lang::t;
use crate::renamer::NameWatch;
use snake_protocol::wire::Reason;
use snake_session::{Event, Failure};

pub(super) struct Upkeep {
    fallback: Fallback,
    pause: Pause,
    names: NameWatch,
}

impl Upkeep {
    pub(super) fn new(cx: &Context) -> Self {
        Self { fallback: Fallback::default(), pause: Pause::default(), names: NameWatch::new(cx.names()) }
    }

    /// Takes in what has arrived, and moves a solo game to this device if nothing does.
    pub(super) fn receive(&mut self, stay: &mut Stay, cx: &mut Context) {
        stay.update(cx.now);
        self.fallback.update(stay, cx);
    }

    pub(super) fn see(&mut self, event: &Event, stay: &mut Stay, cx: &mut Context) {
        self.pause.see(event);
        match event {
            Event::Benched => stay.name_watcher(cx.names().remove(0)),
            Event::Restarted => stay.venue.arrive(&stay.invite(), cx),
            _ => {}
        }
    }

    /// Tells the room of a pause, and of names that have been changed.
    pub(super) fn send(&mut self, is_covered: bool, stay: &mut Stay, cx: &Context) {
        self.pause.update(is_covered, stay);
        if let Some(names) = self.names.settled(cx.names(), cx.now) {
            stay.rename(names);
        }
    }
}

/// Keeps the ticket current, and takes a new place if the one that it led to is gone.
pub(super) fn keep_place(stay: &mut Stay, cx: &mut Context) {
    place::follow(stay, cx);
    if stay.is_resumed() && stay.failure().and_then(Failure::reason) == Some(Reason::Expired) {
        cx.notify(t!(cx, "refused-expired"));
        stay.try_again(cx);
    }
}

/// Does what is due on getting into the room.
pub(super) fn arrive(stay: &mut Stay, cx: &mut Context) {
    cx.passwords.accepted(&stay.account.invite);
    stay.venue.arrive(&stay.invite(), cx);
    stay.name_watcher(cx.names().remove(0));
}
