//! The page on which a room's owner changes what a cup plays.

use crate::context::Context;
use crate::game_view::cover_window;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row, Use, cycle, cycle_or_none};
use crate::paint::{Canvas, Theme};
use crate::screens::choices::Choices;
use crate::screens::room::command::Command;
use crate::screens::room::options::OptionsDraft;
use crate::screens::room::stay::Stay;
use crate::screens::wording::map_name;
use snake_protocol::rules::{Leg, MAX_LEGS, Rules, built_in_mode};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Mode(usize),
    Map(usize),
    Add,
    RemoveLast,
    Reset,
}

#[derive(Default)]
pub(in crate::screens::room) struct PlaylistPage {
    page: Page<Action>,
}

impl PlaylistPage {
    pub(in crate::screens::room) fn input(
        &mut self,
        input: &Input,
        draft: &mut OptionsDraft,
        stay: &mut Stay,
        cx: &mut Context,
    ) -> Option<Command> {
        let mut legs = draft.legs(stay);
        let (action, used) = match self.page.input(&rows(&legs, cx), input, cx) {
            Did::Use(action, used) => (action, used),
            Did::Back => return Some(Command::CloseMenu),
            Did::Nothing => return None,
        };
        let by = if let Use::Step(by) = used { by } else { 1 };
        let Choices { mut modes, maps } = stay.session().welcome().map(Choices::from).unwrap_or_default();
        // Only the server can judge a mode of its own.
        modes.retain(|mode| built_in_mode(mode).is_none_or(Rules::can_be_leg));
        match action {
            Action::Mode(index) => legs[index].mode = cycle(&modes, &legs[index].mode, by),
            Action::Map(index) => legs[index].map = cycle_or_none(&maps, &legs[index].map, by),
            Action::Add => {
                legs.push(legs.last().cloned().unwrap_or_default());
                self.page.menu.focus_on(Action::Mode(legs.len() - 1));
            }
            Action::RemoveLast => legs.truncate(legs.len() - 1),
            Action::Reset => legs.clear(),
        }
        draft.change(stay, cx.now, |options| options.playlist = legs);
        None
    }

    pub(in crate::screens::room) fn draw(
        &mut self,
        canvas: &mut Canvas,
        draft: &OptionsDraft,
        stay: &Stay,
        theme: &Theme,
        cx: &Context,
    ) {
        cover_window(canvas, theme);
        let layout = PageLayout::plain(canvas);
        self.page.draw(canvas, &t!(cx, "playlist"), &rows(&draft.legs(stay), cx), &layout, theme, cx);
    }
}

fn rows(legs: &[Leg], cx: &Context) -> Vec<Row<Action>> {
    let mut rows = vec![Row::note(t!(cx, "playlist-note"))];
    if legs.len() < MAX_LEGS {
        rows.push(Row::button(Action::Add, t!(cx, "playlist-add")));
    }
    if legs.len() > 1 {
        rows.push(Row::button(Action::RemoveLast, t!(cx, "playlist-remove")));
    }
    rows.push(Row::button(Action::Reset, t!(cx, "playlist-reset")));
    for (index, leg) in legs.iter().enumerate() {
        let map = map_name(leg.map.as_deref(), cx);
        rows.push(Row::heading(t!(cx, "round", number = index + 1)));
        rows.push(Row::choice(Action::Mode(index), t!(cx, "setup-mode"), cx.lang.name("mode", &leg.mode)));
        rows.push(Row::choice(Action::Map(index), t!(cx, "setup-map"), map));
    }
    rows
}
