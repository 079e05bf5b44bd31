//! The stage in which a shared room gathers, beside a picture of the board to come.

use super::command::Command;
use super::gathering::{back_leaves, can_start, ready_row, starts_in};
use super::own_results::OwnResults;
use super::panel::{PanelAction, RoomPanel};
use super::stay::Stay;
use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::GameView;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row};
use crate::paint::{Canvas, Rect};
use crate::screens::setup_rows::controls_hint;
use snake_protocol::wire::ClientMessage;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Ready,
    Start,
    Sit,
    Panel(PanelAction),
    Leave,
}

#[derive(Default)]
pub(super) struct Lobby {
    page: Page<Action>,
}

impl Lobby {
    /// Whether keys go to a text field, and so are no shortcuts.
    pub(super) fn is_typing(&self) -> bool {
        self.page.menu.is_on(&Action::Panel(PanelAction::Name))
    }

    pub(super) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        panel: &mut RoomPanel,
        own: &OwnResults,
        cx: &mut Context,
    ) -> Option<Command> {
        match self.page.input(&rows(stay, panel, own, cx), input, cx) {
            Did::Use(Action::Ready | Action::Start, _) if panel.awaits_confirmation(stay) => {
                panel.send_settings(stay)
            }
            Did::Use(Action::Ready, _) => {
                panel.send_settings(stay);
                stay.request(ClientMessage::Ready(!stay.is_ready()));
            }
            Did::Use(Action::Start, _) => {
                panel.send_settings(stay);
                stay.request(ClientMessage::Start);
            }
            Did::Use(Action::Panel(action), used) => panel.act(action, used, stay, cx),
            Did::Use(Action::Sit, _) => return Some(Command::Sit),
            Did::Use(Action::Leave, _) => return Some(Command::LEAVE),
            Did::Back if back_leaves(&mut self.page, Action::Leave, input, stay) => {
                return Some(Command::LEAVE);
            }
            Did::Back | Did::Nothing => {}
        }
        None
    }

    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stay: &Stay,
        panel: &RoomPanel,
        own: &OwnResults,
        view: &GameView,
        cx: &Context,
    ) {
        let layout = PageLayout::with_picture(canvas);
        draw_preview(canvas, layout.picture, stay, panel.mode(stay), view, cx);
        // The warning is the title, because a row could be scrolled out of sight.
        let title = starts_in(stay, cx).unwrap_or_else(|| t!(cx, "room-title", code = stay.code()));
        self.page.draw(canvas, &title, &rows(stay, panel, own, cx), &layout, &cx.theme(), cx);
    }
}

fn rows(stay: &Stay, panel: &RoomPanel, own: &OwnResults, cx: &Context) -> Vec<Row<Action>> {
    let session = stay.session();
    let mut rows = Vec::new();
    if !session.seats().is_empty() {
        rows.push(ready_row(Action::Ready, t!(cx, "ready"), stay, cx));
    } else if stay.can_sit(cx) {
        rows.push(Row::button(Action::Sit, t!(cx, "take-seat")));
    }
    if session.roster().players.len() < 2 {
        rows.push(Row::note(t!(cx, "needs-rival")));
    } else {
        if can_start(stay) {
            rows.push(Row::button(Action::Start, t!(cx, "start-now")));
        }
        if let Some(warning) = own.rankings().warning(session.seats(), cx) {
            rows.push(Row::note(warning));
        }
    }
    for row in panel.rows(stay, &cx.theme(), cx) {
        rows.push(row.map(Action::Panel));
    }
    rows.push(Row::button(Action::Leave, stay.venue.leave_label(cx)));
    rows
}

fn draw_preview(canvas: &mut Canvas, area: Rect, stay: &Stay, mode: &str, view: &GameView, cx: &Context) {
    let Some(game) = stay.game() else { return };
    if area.h <= 40.0 {
        return;
    }
    let has_caption = area.h > 400.0;
    let caption_height = if has_caption { 76.0 } else { 0.0 };
    let picture = Rect { h: (area.h - caption_height).min(area.w * 0.78), ..area };
    let viewport = Viewport::fit(canvas, game.view.board.grid(), picture, game.theme(cx), cx.pulse());
    view.draw(canvas, &viewport, game, cx);
    view.draw_names(canvas, &viewport, game, true, cx);
    if has_caption {
        let mut text = cx.lang.about("about", mode).unwrap_or_default();
        if !game.mine.is_empty() {
            text = format!("{text}\n{}", controls_hint(game.mine.len(), cx));
        }
        canvas.paragraph(
            &text,
            Rect { y: picture.bottom() + 10.0, ..picture },
            cx.theme().dim_pen(15.0).centred(),
        );
    }
}
