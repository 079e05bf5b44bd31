//! Keeps a solo game paused for as long as something covers it.

use super::stay::Stay;
use snake_protocol::wire::{ClientMessage, Phase};
use snake_session::Event;

#[derive(Default)]
pub(super) struct Pause {
    /// What the room was last asked for.
    requested: bool,
    /// Whether the room has begun a countdown since then, as a game that restarts by itself does.
    overtaken: bool,
}

impl Pause {
    pub(super) fn see(&mut self, event: &Event) {
        if *event == Event::Phase(Phase::Countdown) {
            self.overtaken = true;
        }
    }

    pub(super) fn update(&mut self, is_covered: bool, stay: &mut Stay) {
        let wanted = is_covered && stay.allows().pause;
        if wanted != self.requested || (wanted && self.overtaken) {
            stay.request(ClientMessage::Pause(wanted));
        }
        *self = Self { requested: wanted, overtaken: false };
    }
}
