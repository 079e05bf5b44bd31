//! The three, two, one before a round, and the last seconds of a timed game.

use crate::context::Context;
use crate::sound::Sound;
use snake_protocol::wire::Phase;
use snake_session::Session;
use std::time::Duration;

const LAST_SECONDS: u64 = 5;

#[derive(Default)]
pub(super) struct Countdown {
    /// The number on show, or 0 outside a countdown.
    number: u8,
    /// The length of the whole countdown. A short one still counts from three.
    length: Duration,
    /// The whole seconds that a timed game has left.
    seconds_left: Option<u64>,
}

impl Countdown {
    pub(super) fn number(&self) -> u8 {
        self.number.max(1)
    }

    /// Follows the room's clock, with a sound for each number and one for the start.
    pub(super) fn update(&mut self, session: &Session, cx: &mut Context) {
        let phase = session.status().phase;
        let (Phase::Countdown, Some(left)) = (phase, session.time_left()) else {
            if self.number > 0 && phase == Phase::Playing {
                cx.play(Sound::Go);
            }
            let seconds_left =
                session.view().and_then(|view| view.rules.time_left(&view.board)).map(|left| left.as_secs());
            if seconds_left < self.seconds_left && seconds_left.is_some_and(|left| left < LAST_SECONDS) {
                cx.play(Sound::Count);
            }
            *self = Self { seconds_left, ..Self::default() };
            return;
        };
        self.length = self.length.max(left);
        let number = ((3.0 * left.div_duration_f32(self.length)).ceil() as u8).max(1);
        if number != self.number {
            self.number = number;
            cx.play(Sound::Count);
        }
    }
}
