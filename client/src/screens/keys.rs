//! Each local player's name and keys.

use super::setup_rows::name_row;
use super::{Demo, Go, Screen};
use crate::context::Context;
use crate::controls::key_label;
use crate::input::{Input, Nav};
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle};
use crate::paint::Canvas;
use snake_protocol::rules::Direction;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Player,
    Name,
    Bind(Direction),
    Reset,
}

#[derive(Default)]
pub(super) struct Keys {
    page: Page<Action>,
    player: usize,
    /// The direction that the next key will be bound to.
    awaited: Option<Direction>,
}

impl Keys {
    fn rows(&self, cx: &Context) -> Vec<Row<Action>> {
        let mut rows = vec![
            Row::choice(Action::Player, t!(cx, "player"), (self.player + 1).to_string()),
            name_row(Action::Name, self.player, cx),
        ];
        rows.extend([Direction::Up, Direction::Left, Direction::Down, Direction::Right].map(|direction| {
            let key = match self.awaited {
                Some(awaited) if awaited == direction => t!(cx, "press-a-key"),
                _ => key_label(cx.settings.keys.key(self.player, direction), &cx.lang),
            };
            Row::entry(Action::Bind(direction), cx.lang.name("way", &format!("{direction:?}")), key)
        }));
        rows.extend([Row::button(Action::Reset, t!(cx, "reset-keys")), Row::note(t!(cx, "keys-note"))]);
        rows
    }
}

impl Screen for Keys {
    fn state(&self) -> String {
        if self.awaited.is_some() { "keys waiting" } else { "keys" }.into()
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Go {
        if let Some(direction) = self.awaited {
            if input.nav() == Some(Nav::Back) || input.press().is_some() {
                self.awaited = None;
            } else if let Some(key) = input.key() {
                if let Some(other) = cx.settings.keys.holder(key).filter(|&other| other != self.player) {
                    let old = key_label(cx.settings.keys.key(self.player, direction), &cx.lang);
                    cx.notify(t!(cx, "key-swapped", number = other + 1, old = old));
                }
                if cx.settings.keys.bind(self.player, direction, key) {
                    self.awaited = None;
                } else {
                    cx.notify(t!(cx, "key-reserved"));
                }
            }
            return Go::Stay;
        }
        match self.page.input(&self.rows(cx), input, cx) {
            Did::Back => return Go::Back,
            Did::Use(Action::Player, Use::Step(by)) => self.player = cycle(&[0, 1, 2, 3], &self.player, by),
            Did::Use(Action::Name, Use::Edit(name)) => cx.set_name(self.player, name),
            Did::Use(Action::Bind(direction), _) => self.awaited = Some(direction),
            Did::Use(Action::Reset, _) => cx.settings.reset_keys(),
            _ => {}
        }
        Go::Stay
    }

    fn draw(&mut self, canvas: &mut Canvas, cx: &Context, demo: &Demo) {
        demo.draw_behind(canvas, cx, 0.9);
        self.page.draw(canvas, &t!(cx, "keys"), &self.rows(cx), &PageLayout::plain(canvas), &cx.theme(), cx);
    }
}
