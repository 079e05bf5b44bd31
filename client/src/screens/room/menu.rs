//! The menu over a game.

use super::command::Command;
use super::panel::PanelAction;
use super::seating::seat_row;
use super::state::RoomState;
use super::stay::Stay;
use super::talk::Talk;
use crate::context::Context;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row};
use crate::paint::{Canvas, Theme};
use snake_session::LinkState;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Do(Command),
    Panel(PanelAction),
}

#[derive(Default)]
pub(super) struct GameMenu {
    page: Page<Action>,
}

impl GameMenu {
    /// Whether keys go to a text field, and so are no shortcuts.
    pub(super) fn is_typing(&self) -> bool {
        self.page.menu.is_on(&Action::Panel(PanelAction::Name))
    }

    pub(super) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        state: &mut RoomState,
        cx: &mut Context,
    ) -> Option<Command> {
        if input.key() == Some("P") && stay.is_shortcut("P", cx) && !self.is_typing() {
            return Some(Command::CloseMenu);
        }
        let rows = rows(stay, state, &cx.theme(), cx);
        match self.page.input(&rows, input, cx) {
            Did::Use(Action::Do(command), _) => Some(command),
            Did::Use(Action::Panel(action), used) => {
                state.panel.act(action, used, stay, cx);
                (action == PanelAction::Confirm).then_some(Command::CloseMenu)
            }
            Did::Back => Some(Command::CloseMenu),
            Did::Nothing => None,
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, state: &RoomState, cx: &Context) {
        let theme = &stay.game().map_or_else(|| cx.theme(), |game| game.theme(cx));
        let title =
            if stay.allows().pause { t!(cx, "paused") } else { t!(cx, "room-title", code = stay.code()) };
        let rows = rows(stay, state, theme, cx);
        self.page.draw_dialog(canvas, &title, &rows, theme, cx);
    }
}

fn rows(stay: &Stay, state: &RoomState, theme: &Theme, cx: &Context) -> Vec<Row<Action>> {
    let RoomState { panel, own, solo, .. } = state;
    let allows = stay.allows();
    let button = |command, label| Row::button(Action::Do(command), label);
    let mut rows = Vec::new();
    if *stay.session().state() == LinkState::Reconnecting {
        rows.push(Row::warning(t!(cx, "reconnecting")));
    } else if !allows.pause {
        rows.push(Row::note(t!(cx, "still-running")));
    }
    if let Some(warning) = own.rankings().warning(stay.session().seats(), cx) {
        rows.push(Row::note(warning));
    }
    rows.push(Row::primary(Action::Do(Command::CloseMenu), t!(cx, "resume")));
    rows.extend(seat_row(stay, cx).map(|row| row.map(Action::Do)));
    if allows.restart {
        rows.push(button(Command::RESTART, t!(cx, "restart")));
    }
    rows.extend(solo.button_rows(stay, cx).into_iter().map(|row| row.map(Action::Do)));
    if own.review(stay.session()).is_some() {
        rows.push(button(Command::Review, t!(cx, "why")));
    }
    rows.push(button(Command::SaveClip, t!(cx, "clip-save-last")));
    rows.push(button(Command::ShowSettings, t!(cx, "settings")));
    rows.push(button(Command::ShowRecords, t!(cx, "records")));
    rows.push(button(Command::LEAVE, stay.venue.leave_label(cx)));
    // These come last, as they would push the way out beyond the bottom of the menu.
    if allows.company {
        if Talk::needs_row(stay, cx) {
            rows.push(button(Command::OpenTalk, t!(cx, "talk")));
        }
        if !stay.venue.lacks_page() {
            rows.push(button(Command::ShowInvite, t!(cx, "show-code")));
        }
        for row in panel.rows(stay, theme, cx) {
            rows.push(row.map(Action::Panel));
        }
    }
    rows
}
