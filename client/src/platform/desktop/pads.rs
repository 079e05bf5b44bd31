//! Gamepads, as presses: the cross, the left stick and the buttons.

use crate::input::{Input, PadButton, PadPress};
use crate::platform::stick::push;
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs};
use snake_protocol::rules::Direction;
use std::collections::HashMap;

pub(super) struct Pads {
    gilrs: Option<Gilrs>,
    sticks: HashMap<GamepadId, Option<Direction>>,
}

impl Pads {
    pub(super) fn open() -> Self {
        Self { gilrs: Gilrs::new().ok(), sticks: HashMap::new() }
    }

    pub(super) fn poll(&mut self) -> Option<Input> {
        let gilrs = self.gilrs.as_mut()?;
        loop {
            let event = gilrs.next_event()?;
            let button = match event.event {
                EventType::ButtonPressed(button, _) => meaning(button),
                EventType::ButtonReleased(button, _) => {
                    meaning(button).filter(|button| !matches!(button, PadButton::Steer(_)))
                }
                EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
                    let pad = gilrs.gamepad(event.id);
                    let held = self.sticks.entry(event.id).or_default();
                    push(held, pad.value(Axis::LeftStickX), pad.value(Axis::LeftStickY)).map(PadButton::Steer)
                }
                _ => None,
            };
            if let (Some(button), Some(pad)) = (button, gilrs.gamepads().position(|(id, _)| id == event.id)) {
                let press = PadPress { pad, button };
                let is_release = matches!(event.event, EventType::ButtonReleased(..));
                return Some(if is_release { Input::PadUp(press) } else { Input::Pad(press) });
            }
        }
    }
}

fn meaning(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::DPadUp => PadButton::Steer(Direction::Up),
        Button::DPadRight => PadButton::Steer(Direction::Right),
        Button::DPadDown => PadButton::Steer(Direction::Down),
        Button::DPadLeft => PadButton::Steer(Direction::Left),
        Button::South => PadButton::Accept,
        Button::East => PadButton::Back,
        Button::North => PadButton::Why,
        Button::West => PadButton::View,
        Button::LeftTrigger | Button::LeftTrigger2 | Button::RightTrigger | Button::RightTrigger2 => {
            PadButton::Boost
        }
        Button::Start => PadButton::Menu,
        _ => return None,
    })
}
