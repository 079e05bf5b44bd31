//! The pad and the two thumbs' buttons: where they go, and what they look like.

use crate::context::{Context, Device};
use crate::controls::{Fingers, Scheme, Side, Zones};
use crate::game_view::GameFrame;
use crate::input::way;
use crate::lang::t;
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, inset, vec2};
use snake_protocol::rules::{Clock, Direction};

/// The side of one arm of the pad, and of a thumb's button.
const ARM: f32 = 52.0;
const THUMB: f32 = 72.0;
const MARGIN: f32 = 6.0;

/// The controls that are on the screen.
#[derive(Clone, Copy, Default)]
pub(super) enum TouchControls {
    #[default]
    None,
    Pad(Rect),
    Thumbs {
        /// The pictures at the left and the right. The whole of each half takes taps.
        sides: [Rect; 2],
        boost: Option<Rect>,
    },
}

impl TouchControls {
    /// Places the controls that the player has chosen, and takes their room from `area`.
    pub(super) fn lay_out(area: &mut Rect, game: GameFrame, cx: &Context) -> Self {
        if cx.device != Device::Touch || game.mine.is_empty() || game.roster.setup.autopilot {
            return Self::None;
        }
        let is_upright = area.h > area.w;
        let has_boost = game.view.rules.boost;
        match scheme_for(game, cx) {
            Scheme::Swipe => Self::None,
            Scheme::Pad => {
                let side = 3.0 * ARM + 2.0 * MARGIN;
                let x = if is_upright { area.center().x - side / 2.0 } else { area.x };
                let pad = Rect::new(x, area.bottom() - side, side, side);
                if is_upright {
                    area.h -= side;
                } else {
                    *area = Rect { x: pad.right(), w: area.w - side, ..*area };
                }
                Self::Pad(pad)
            }
            Scheme::Thumbs if is_upright => {
                area.h -= THUMB + MARGIN;
                let left =
                    Rect::new(area.x, area.bottom(), area.w / if has_boost { 3.0 } else { 2.0 }, THUMB);
                let right = Rect { x: area.right() - left.w, ..left };
                Self::Thumbs {
                    sides: [left, right],
                    boost: has_boost.then_some(Rect { x: left.right(), ..left }),
                }
            }
            Scheme::Thumbs => {
                let left = Rect::new(area.x, area.center().y, THUMB, area.h / 2.0);
                let right = Rect { x: area.right() - THUMB, ..left };
                *area = Rect { x: left.right(), w: area.w - 2.0 * THUMB, ..*area };
                let boost = has_boost.then_some(Rect { y: left.y - THUMB * 1.5, h: THUMB * 1.5, ..left });
                Self::Thumbs { sides: [left, right], boost }
            }
        }
    }

    pub(super) fn zones(self, buttons: Vec<Rect>) -> Zones {
        match self {
            Self::None => Zones { buttons, ..Zones::default() },
            Self::Pad(pad) => Zones { pad: Some(pad), buttons, ..Zones::default() },
            Self::Thumbs { sides: [left, right], boost } => {
                Zones { middle: Some(left.right().midpoint(right.x)), boost, buttons, ..Zones::default() }
            }
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, fingers: &Fingers, theme: &Theme, cx: &Context) {
        match self {
            Self::None => {}
            Self::Pad(pad) => {
                for direction in Direction::ALL {
                    let corner = pad.center() + way(direction) * ARM - ARM / 2.0;
                    let arm = Rect::new(corner.x, corner.y, ARM, ARM);
                    let ink = draw_key(canvas, inset(arm, 1.0), fingers.holds_pad(direction), theme);
                    canvas.chevron(arm.center(), way(direction), 8.0, ink);
                    canvas.outline.button(&cx.lang.name("way", &format!("{direction:?}")), arm);
                }
            }
            Self::Thumbs { sides: [left, right], boost } => {
                let sides = [
                    (Side::Left, left, -1.0, t!(cx, "turn-left")),
                    (Side::Right, right, 1.0, t!(cx, "turn-right")),
                ];
                for (side, place, sign, label) in sides {
                    let ink = draw_key(canvas, inset(place, MARGIN), fingers.holds_side(side), theme);
                    let at = |x: f32, y: f32| place.center() + vec2(x * sign, y);
                    canvas.stroke(&[at(-9.0, 13.0), at(-9.0, 0.0), at(-3.0, -6.0), at(10.0, -6.0)], 1.9, ink);
                    canvas.chevron(at(8.0, -6.0), Vec2::X * sign, 8.0, ink);
                    canvas.outline.button(&label, place);
                }
                if let Some(place) = boost {
                    let ink = draw_key(canvas, inset(place, MARGIN), fingers.holds_boost(), theme);
                    for y in [-5.0, 5.0] {
                        canvas.chevron(place.center() + vec2(0.0, y), -Vec2::Y, 9.0, ink);
                    }
                    canvas.outline.button(&t!(cx, "boost"), place);
                }
            }
        }
    }
}

/// The player's way of steering. Two thumbs cannot say "straight on", which a game that waits for each move needs.
pub(super) fn scheme_for(game: GameFrame, cx: &Context) -> Scheme {
    match cx.settings.touch.steering {
        Scheme::Thumbs if game.view.rules.clock != Clock::Steady => Scheme::Pad,
        scheme => scheme,
    }
}

/// Draws a button's surface, and returns the colour for its picture.
fn draw_key(canvas: &mut Canvas, place: Rect, is_held: bool, theme: &Theme) -> Color {
    if is_held {
        canvas.rounded(place, theme.radius * 1.4, theme.accent);
        theme.backdrop
    } else {
        theme.panel(canvas, place);
        theme.dim
    }
}
