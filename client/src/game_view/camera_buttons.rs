//! The buttons and keys that work the camera: the switch to the whole board, and the choice of whom to follow.

use super::camera::Camera;
use super::hud::HudLayout;
use super::{GameFrame, draw_button, take_button};
use crate::context::Context;
use crate::input::{Input, PadButton, PadPress};
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, Vec2, inset, vec2};

const CHOOSER_WIDTH: f32 = 270.0;

/// Something that the camera is asked to do.
#[derive(Clone, Copy)]
pub(crate) enum CameraCommand {
    SwitchView,
    /// Follows the next snake, or the one before.
    Follow(isize),
}

impl CameraCommand {
    /// The command that a key or a gamepad's button stands for.
    pub(crate) fn of(input: &Input) -> Option<Self> {
        match (input, input.key()) {
            (Input::Pad(PadPress { button: PadButton::View, .. }), _) | (_, Some("V")) => {
                Some(Self::SwitchView)
            }
            (Input::Pad(PadPress { button: PadButton::Boost, .. }), _) | (_, Some("N")) => {
                Some(Self::Follow(1))
            }
            _ => None,
        }
    }

    pub(crate) fn carry_out(self, camera: &mut Camera, game: GameFrame, cx: &mut Context) {
        match self {
            Self::SwitchView if camera.can_switch => cx.settings.whole_board = !cx.settings.whole_board,
            Self::Follow(by) if camera.is_free(game) => camera.choose(by, game),
            Self::SwitchView | Self::Follow(_) => {}
        }
    }
}

/// Draws the buttons that apply, and returns where they are. The switch takes the right end of `corner`.
pub(crate) fn draw_camera_buttons(
    canvas: &mut Canvas,
    layout: &HudLayout,
    corner: &mut Rect,
    camera: &Camera,
    game: GameFrame,
    cx: &Context,
) -> Vec<(CameraCommand, Rect)> {
    let theme = &layout.viewport.theme;
    let side = canvas.least_target();
    let mut buttons = Vec::new();
    if camera.can_switch {
        let place = take_button(canvas, corner);
        draw_switch(canvas, place, theme, cx);
        buttons.push((CameraCommand::SwitchView, place));
    }
    if let Some(seat) = camera.subject().filter(|_| camera.is_free(game)) {
        let board = layout.viewport.area;
        let bar = Rect::new(
            board.center().x - CHOOSER_WIDTH / 2.0,
            board.bottom() - side - 4.0,
            CHOOSER_WIDTH,
            side,
        );
        canvas.rounded(inset(bar, 4.0), theme.radius, theme.backdrop.faded(0.8));
        let sample = Rect::new(bar.x + side, bar.center().y - 7.0, 42.0, 14.0);
        game.skin(seat, theme).draw_sample(canvas, sample, *theme);
        let name = Rect { x: sample.right() + 8.0, w: bar.w - 2.0 * side - sample.w - 8.0, ..bar };
        canvas.label(game.name(seat), name, theme.pen(15.0));
        for (by, x, label) in
            [(-1, bar.x, t!(cx, "follow-previous")), (1, bar.right() - side, t!(cx, "follow-next"))]
        {
            let place = Rect { x, w: side, ..bar };
            canvas.chevron(place.center(), Vec2::X * by as f32, 6.0, theme.accent);
            canvas.outline.button(&label, place);
            buttons.push((CameraCommand::Follow(by), place));
        }
    }
    buttons
}

/// A magnifying glass, with the sign of what it would do.
fn draw_switch(canvas: &mut Canvas, place: Rect, theme: &Theme, cx: &Context) {
    let is_whole = cx.settings.whole_board;
    let label = if is_whole { t!(cx, "view-follow") } else { t!(cx, "view-whole") };
    draw_button(canvas, place, &label, theme);
    let lens = place.center() - 2.0;
    canvas.ring(lens, 7.5, 1.8, theme.dim);
    canvas.stroke(&[lens + 6.0, lens + 11.0], 1.1, theme.dim);
    canvas.stroke(&[lens - vec2(3.2, 0.0), lens + vec2(3.2, 0.0)], 0.8, theme.dim);
    if is_whole {
        canvas.stroke(&[lens - vec2(0.0, 3.2), lens + vec2(0.0, 3.2)], 0.8, theme.dim);
    }
}
