//! What can be tapped or clicked over a game.

use crate::game_view::CameraCommand;
use crate::paint::{Rect, Vec2};
use crate::screens::room::command::Command;

#[derive(Clone, Copy)]
pub(super) enum Button {
    Room(Command),
    Camera(CameraCommand),
}

/// The buttons of the last frame. They answer when a finger lifts, so that a swipe can begin on any of them.
#[derive(Default)]
pub(super) struct Buttons(Vec<(Button, Rect)>);

impl Buttons {
    pub(super) fn add(&mut self, button: Button, place: Rect) {
        self.0.push((button, place));
    }

    /// The one on top at a point.
    pub(super) fn at(&self, point: Vec2) -> Option<Button> {
        self.0.iter().rfind(|(_, place)| place.contains(point)).map(|&(button, _)| button)
    }

    pub(super) fn places(&self) -> Vec<Rect> {
        self.0.iter().map(|&(_, place)| place).collect()
    }
}
