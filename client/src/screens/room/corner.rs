//! The buttons at the top right of a stage that covers the game.

use super::command::Command;
use super::stage::Stage;
use super::stay::Stay;
use super::talk::{Talk, draw_talk_button};
use crate::context::Context;
use crate::game_view::{draw_button, take_button};
use crate::input::Input;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme};

#[derive(Default)]
pub(super) struct Corner {
    buttons: Vec<(Command, Rect)>,
}

impl Corner {
    pub(super) fn input(&self, input: &Input) -> Option<Command> {
        let at = input.press()?;
        self.buttons.iter().find(|(_, place)| place.contains(at)).map(|&(command, _)| command)
    }

    pub(super) fn draw(canvas: &mut Canvas, stage: &Stage, stay: &Stay, theme: &Theme, cx: &Context) -> Self {
        let mut corner = Rect::new(0.0, 6.0, canvas.area().w - 6.0, canvas.least_target());
        let mut buttons = Vec::new();
        if let Stage::Interval(_) = stage {
            let place = take_button(canvas, &mut corner);
            draw_menu_button(canvas, place, theme, cx);
            buttons.push((Command::OpenMenu, place));
        }
        if Talk::is_possible(stay) {
            let place = take_button(canvas, &mut corner);
            draw_talk_button(canvas, place, theme, cx);
            buttons.push((Command::OpenTalk, place));
        }
        Self { buttons }
    }
}

pub(super) fn draw_menu_button(canvas: &mut Canvas, place: Rect, theme: &Theme, cx: &Context) {
    draw_button(canvas, place, &t!(cx, "game-menu"), theme);
    for y in [-6.0, 0.0, 6.0] {
        canvas.rect(Rect::new(place.center().x - 8.0, place.center().y + y - 1.0, 16.0, 2.0), theme.dim);
    }
}
