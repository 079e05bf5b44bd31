//! The invite, large enough to hold up to a friend's phone.

use super::command::Command;
use super::stay::Stay;
use crate::context::Context;
use crate::game_view::cover_window;
use crate::input::Input;
use crate::lang::t;
use crate::menu::{Did, Page, PageLayout, Row};
use crate::paint::{Canvas, Rect, Theme};
use crate::screens::qr_code::QrCode;

const LARGEST_CODE: f32 = 420.0;

#[derive(Default)]
pub(super) struct Invitation {
    page: Page<Command>,
    code: QrCode,
}

impl Invitation {
    pub(super) fn input(&mut self, input: &Input, stay: &Stay, cx: &mut Context) -> Option<Command> {
        match self.page.input(&rows(stay, cx), input, cx) {
            Did::Use(command, _) => Some(command),
            Did::Back => Some(Command::CloseMenu),
            Did::Nothing => None,
        }
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, stay: &Stay, theme: &Theme, cx: &Context) {
        cover_window(canvas, theme);
        let layout = layout_with_picture(canvas);
        let room = Rect { h: layout.picture.h.min(LARGEST_CODE), ..layout.picture };
        self.code.draw(canvas, cx.notices.clear_part_of(room), &stay.invite().to_string());
        self.page.draw(
            canvas,
            &t!(cx, "room-title", code = stay.code()),
            &rows(stay, cx),
            &layout,
            theme,
            cx,
        );
    }
}

fn rows(stay: &Stay, cx: &Context) -> Vec<Row<Command>> {
    vec![
        Row::primary(Command::CloseMenu, t!(cx, "resume")),
        Row::button(Command::SendInvite, send_label(cx)),
        Row::note(stay.invite().to_string()),
        Row::note(t!(cx, "scan-note")),
    ]
}

/// The words on a button that sends the invite.
pub(super) fn send_label(cx: &Context) -> String {
    if cx.platform.can_share() { t!(cx, "share-invite") } else { t!(cx, "copy-invite") }
}

/// A page that has room for a picture that matters, even in a window that is too small for a mere preview.
pub(super) fn layout_with_picture(canvas: &Canvas) -> PageLayout {
    let mut layout = PageLayout::with_picture(canvas);
    if layout.picture.h < 1.0 {
        let width = (layout.rows.w * 0.3).floor();
        layout.rows.w -= width + 14.0;
        layout.picture = Rect { x: layout.rows.right() + 14.0, w: width, ..layout.rows };
    }
    layout
}
