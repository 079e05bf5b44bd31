//! How long each frame lasts: every frame that the display can show in play, and few while the picture stands still.

use crate::context::Device;
use crate::paint::{Canvas, Color, Corner};
use crate::platform::STILL_FRAME;
use snake_protocol::time::Moment;
use std::time::Duration;

/// The shortest frames: in play, in a menu that is being used, and in one that is not.
const GAME_FRAME: Duration = Duration::from_millis(4);
const MENU_FRAME: Duration = Duration::from_millis(15);
const IDLE_FRAME: Duration = Duration::from_millis(32);
/// A menu counts as idle after this long without input or play.
const IDLE: Duration = Duration::from_secs(3);
/// After this long, what only decorates stops moving.
const REST: Duration = Duration::from_secs(8);
/// A picture that only changes from time to time, such as a demo game's, does not count as still in between.
const STILL_AFTER: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Pace {
    last_activity: Moment,
    last_change: Moment,
    /// The latest picture, once the player is idle.
    picture: Option<(Color, Vec<[Corner; 4]>)>,
}

impl Pace {
    /// The player has done something, or a game is moving.
    pub(super) fn note_activity(&mut self, now: Moment) {
        *self = Self { last_activity: now, last_change: now, picture: None };
    }

    pub(super) fn is_resting(&self, now: Moment) -> bool {
        now > self.last_activity + REST
    }

    /// Looks whether a frame differs from the one before.
    pub(super) fn see(&mut self, canvas: &Canvas, now: Moment) {
        let is_same = self
            .picture
            .as_ref()
            .is_some_and(|(color, quads)| *color == canvas.background && *quads == canvas.quads);
        if !is_same && now > self.last_activity + IDLE {
            self.picture = Some((canvas.background, canvas.quads.clone()));
            self.last_change = now;
        }
    }

    /// The least time from this frame to the next.
    pub(super) fn frame(&self, is_moving: bool, device: Device, now: Moment) -> Duration {
        // A browser tells only how a gamepad's buttons are just now, so slow frames would miss a press.
        let is_still = now > self.last_change + STILL_AFTER && device != Device::Pad;
        if is_moving {
            GAME_FRAME
        } else if now <= self.last_activity + IDLE {
            MENU_FRAME
        } else if is_still {
            STILL_FRAME
        } else {
            IDLE_FRAME
        }
    }
}
