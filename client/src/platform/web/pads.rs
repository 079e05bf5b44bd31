//! Gamepads. A browser tells only how they stand, so presses are found by comparing with the last look.

use super::page;
use crate::input::{Input, PadButton, PadPress};
use crate::platform::stick::push;
use snake_protocol::rules::Direction;
use std::collections::VecDeque;

/// The buttons of the Gamepad API's standard layout, by their numbers.
const BUTTONS: [(u32, PadButton); 13] = [
    (0, PadButton::Accept),
    (1, PadButton::Back),
    (2, PadButton::View),
    (3, PadButton::Why),
    (4, PadButton::Boost),
    (5, PadButton::Boost),
    (6, PadButton::Boost),
    (7, PadButton::Boost),
    (9, PadButton::Menu),
    (12, PadButton::Steer(Direction::Up)),
    (13, PadButton::Steer(Direction::Down)),
    (14, PadButton::Steer(Direction::Left)),
    (15, PadButton::Steer(Direction::Right)),
];

#[derive(Clone, Copy, Default)]
struct Held {
    /// A bit for each button.
    buttons: u32,
    stick: Option<Direction>,
}

#[derive(Default)]
pub(super) struct Pads {
    held: Vec<Held>,
    waiting: VecDeque<Input>,
}

impl Pads {
    pub(super) fn poll(&mut self) -> Option<Input> {
        if self.waiting.is_empty() {
            self.look();
        }
        self.waiting.pop_front()
    }

    fn look(&mut self) {
        // One that has been unplugged stays listed, and reads as let go.
        self.held.resize(page::count_pads().max(self.held.len()), Held::default());
        for (pad, held) in self.held.iter_mut().enumerate() {
            let before = std::mem::replace(&mut held.buttons, page::pad_buttons(pad));
            for (number, button) in BUTTONS {
                let press = PadPress { pad, button };
                match (before >> number & 1, held.buttons >> number & 1, button) {
                    (0, 1, _) => self.waiting.push_back(Input::Pad(press)),
                    (1, 0, PadButton::Steer(_)) => {}
                    (1, 0, _) => self.waiting.push_back(Input::PadUp(press)),
                    _ => {}
                }
            }
            if let Some(direction) = push(&mut held.stick, page::pad_axis(pad, 0), -page::pad_axis(pad, 1)) {
                self.waiting.push_back(Input::Pad(PadPress { pad, button: PadButton::Steer(direction) }));
            }
        }
    }
}
