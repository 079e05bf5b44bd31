//! The stage in which a shared room gathers, beside a picture of the board to come.

use super::command::Command;
use super::gathering::{can_start, go_back, ready_row, starts_in};
use super::invitation::layout_with_picture;
use super::panel::PanelAction;
use super::seating::seat_row;
use super::state::RoomState;
use super::stay::Stay;
use super::talk::Talk;
use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::GameView;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, Row};
use crate::paint::{Canvas, Rect};
use crate::screens::qr_code::QrCode;
use crate::screens::setup_rows::controls_hint;
use snake_protocol::wire::ClientMessage;

/// The side of the QR code, where there is room for it.
const CODE_SIDE: f32 = 150.0;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Ready,
    Start,
    Do(Command),
    Panel(PanelAction),
    Leave,
}

#[derive(Default)]
pub(super) struct Lobby {
    page: Page<Action>,
    code: QrCode,
    picture: Rect,
}

impl Lobby {
    /// Where remarks can show without hiding a row.
    pub(super) fn picture(&self) -> Rect {
        self.picture
    }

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
        let did = self.page.input(&rows(stay, state, cx), input, cx);
        let panel = &mut state.panel;
        match did {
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
            Did::Use(Action::Panel(PanelAction::Playlist), _) => return Some(Command::EditPlaylist),
            Did::Use(Action::Panel(action), used) => panel.act(action, used, stay, cx),
            Did::Use(Action::Do(command), _) => return Some(command),
            Did::Use(Action::Leave, _) => return Some(Command::LEAVE),
            Did::Back => return go_back(&mut self.page, Action::Leave, input, stay),
            Did::Nothing => {}
        }
        None
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, state: &RoomState, cx: &Context) {
        let mut layout = layout_with_picture(canvas);
        if layout.picture.bottom() <= layout.rows.y {
            // Above the rows, the pictures take no more height than the code needs.
            let spare = (layout.picture.h - CODE_SIDE).max(0.0);
            layout.picture.h -= spare;
            layout.rows = Rect { y: layout.rows.y - spare, h: layout.rows.h + spare, ..layout.rows };
        }
        let Pictures { preview, code, mut caption } =
            Pictures::within(cx.notices.clear_part_of(layout.picture));
        if stay.venue.lacks_page() {
            caption = Rect { x: code.x, w: caption.right() - code.x, ..caption };
        } else {
            self.code.draw(canvas, code, &stay.invite().to_string());
        }
        draw_preview(canvas, preview, stay, state.game.view(), cx);
        draw_caption(canvas, caption, stay, state.panel.mode(stay), cx);
        self.picture = if preview.h > 0.0 { preview } else { layout.picture };
        // The warning is the title, because a row could be scrolled out of sight.
        let title = starts_in(stay, cx).unwrap_or_else(|| t!(cx, "room-title", code = stay.code()));
        self.page.draw(canvas, &title, &rows(stay, state, cx), &layout, &cx.theme(), cx);
    }
}

fn rows(stay: &Stay, state: &RoomState, cx: &Context) -> Vec<Row<Action>> {
    let session = stay.session();
    let mut rows = Vec::new();
    if !session.seats().is_empty() {
        rows.push(ready_row(Action::Ready, t!(cx, "ready"), stay, cx));
    }
    rows.extend(seat_row(stay, cx).map(|row| row.map(Action::Do)));
    if session.roster().players.len() < 2 {
        rows.push(Row::note(t!(cx, "needs-rival")));
    } else {
        if can_start(stay) {
            rows.push(Row::button(Action::Start, t!(cx, "start-now")));
        }
        if let Some(warning) = state.own.rankings().warning(session.seats(), cx) {
            rows.push(Row::note(warning));
        }
    }
    for row in state.panel.rows(stay, &cx.theme(), cx) {
        rows.push(row.map(Action::Panel));
    }
    if Talk::needs_row(stay, cx) {
        rows.push(Row::button(Action::Do(Command::OpenTalk), t!(cx, "talk")));
    }
    rows.push(Row::button(Action::Leave, stay.venue.leave_label(cx)));
    rows
}

/// Where the things beside the rows go. What there is no room for is empty.
struct Pictures {
    preview: Rect,
    code: Rect,
    caption: Rect,
}

impl Pictures {
    fn within(area: Rect) -> Self {
        let side = CODE_SIDE.min(area.size().min_element());
        let none = Rect::default();
        if area.w < 2.0 * side {
            return Self { preview: none, code: Rect { h: side, ..area }, caption: none };
        }
        if area.h < 2.0 * side {
            let code = Rect { x: area.right() - side, w: side, ..area };
            return Self { preview: Rect { w: area.w - side - 8.0, ..area }, code, caption: none };
        }
        let preview = Rect { h: (area.h - side - 10.0).min(area.w * 0.78), ..area };
        let code = Rect::new(area.x, preview.bottom() + 10.0, side, side);
        Self { preview, code, caption: Rect { x: code.right() + 14.0, w: area.w - side - 14.0, ..code } }
    }
}

fn draw_preview(canvas: &mut Canvas, area: Rect, stay: &Stay, view: &GameView, cx: &Context) {
    if area.h > 40.0
        && let Some(game) = stay.game()
    {
        let viewport = Viewport::fit(canvas, game.view.board.grid(), area, game.theme(cx), cx.pulse());
        view.draw(canvas, &viewport, game, cx);
        view.draw_names(canvas, &viewport, game, true, cx);
    }
}

/// Says what the code is for, what the mode is about and how to steer, as far as there is room.
fn draw_caption(canvas: &mut Canvas, mut area: Rect, stay: &Stay, mode: &str, cx: &Context) {
    let theme = cx.theme();
    let mut paragraphs = Vec::new();
    if !stay.venue.lacks_page() {
        paragraphs.push((t!(cx, "scan-to-join"), theme.pen(15.0)));
    }
    if let Some(about) = cx.lang.about("about", mode) {
        paragraphs.push((about, theme.dim_pen(14.0)));
    }
    if !stay.session().seats().is_empty() {
        paragraphs.push((controls_hint(stay.session().seats().len(), cx), theme.dim_pen(14.0)));
    }
    for (text, pen) in paragraphs {
        if area.h > 0.0 && canvas.wrap(&text, area.w, pen).len() as f32 * pen.leading() <= area.h {
            let taken = canvas.paragraph(&text, area, pen) + 4.0;
            area = Rect { y: area.y + taken, h: area.h - taken, ..area };
        }
    }
}
