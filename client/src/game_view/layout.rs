//! Shares a window of any shape between the board, the status line and the panel of scores.

use crate::board::{Orientation, Viewport};
use crate::paint::{Canvas, Rect, Theme, Vec2, inset};
use snake_protocol::rules::Grid;

/// The smallest cell that is played on, in points. Below it, the view shows a part of the board.
const LEAST_CELL: f32 = 14.0;
/// A view that shows a part has about so many cells along its shorter side, if the screen is large enough.
const CELLS_IN_SIGHT: f32 = 36.0;
/// A board is turned only if its cells would be smaller than this, and turning makes them this much larger.
const TURN_BELOW_CELL: f32 = 20.0;
const TURN_GAIN: f32 = 1.1;

const BAR: f32 = 46.0;
/// The side panel is this wide, and up to `SIDE_SPARE` wider where the board has no use for the room.
const SIDE: f32 = 204.0;
const SIDE_SPARE: f32 = 70.0;
/// The height of a panel under a board that needs all the room it can get: three scores and a minimap.
const LOW_PANEL: f32 = 96.0;
/// The end of the bar that is left to the caller has room for so many units of words, beside its buttons.
const CORNER_WORDS: f32 = 58.0;

/// What there is to lay out.
pub(super) struct Contents<'a> {
    pub grid: &'a Grid,
    pub theme: Theme,
    pub time: f32,
    /// The height that the scores and the log would like.
    pub panel_height: f32,
    /// How many buttons the corner holds, not counting the switch to the whole board.
    pub buttons: u8,
    /// Whether showing only a part of the board is possible, which it is not with two players at one screen.
    pub can_follow: bool,
    /// Whether the player would sooner have small cells than a part of the board.
    pub wants_whole: bool,
    /// The middle of such a part, in cells.
    pub focus: Vec2,
}

pub(super) struct Layout {
    pub viewport: Viewport,
    pub bar: Rect,
    pub corner: Rect,
    pub panel: Rect,
    /// Whether the panel is beside the board, and not under it.
    pub is_beside: bool,
    /// Whether the player has a choice between a part of the board and the whole.
    pub can_switch: bool,
}

impl Layout {
    pub(super) fn new(canvas: &Canvas, area: Rect, contents: &Contents) -> Self {
        let &Contents { grid, theme, time, .. } = contents;
        let area = inset(area, 6.0);
        // On a phone held sideways every bit of height goes to the board, and the bar joins the side panel.
        let is_squat = area.h < 440.0 && area.w > area.h * 1.2;
        let body = if is_squat { area } else { Rect { y: area.y + BAR, h: area.h - BAR, ..area } };
        let orientation = orientation(grid, body);
        let fit = |room: Rect| Viewport::whole(canvas, grid, room, orientation, theme, time);
        let room_above = |panel: f32| Rect { h: body.h - panel - 4.0, ..body };
        let least = canvas.points(LEAST_CELL) - 0.001;

        let mut under = contents.panel_height.min(body.h * 0.45);
        if fit(room_above(under)).cell < least {
            under = under.min(LOW_PANEL);
        }
        let spare = body.w - SIDE - 20.0 - fit(body).area.w;
        let side = SIDE + spare.clamp(0.0, SIDE_SPARE).floor();
        let room_beside = Rect { w: body.w - side - 8.0, ..body };
        let (beside, above) = (fit(room_beside), fit(room_above(under)));
        let mut is_beside = is_squat || (under > 0.0 && beside.cell >= above.cell);
        let mut viewport = if is_beside { beside } else { above };

        let can_switch = contents.can_follow && viewport.cell < least;
        if can_switch && !contents.wants_whole {
            is_beside = is_squat || body.w > body.h;
            let room = if is_beside { room_beside } else { room_above(LOW_PANEL) };
            let cell = least.max(room.size().min_element() / CELLS_IN_SIGHT);
            viewport = viewport.zoomed(canvas, grid, room, cell, contents.focus);
        }

        let board = inset(viewport.area, -4.0);
        if is_squat {
            let side = Rect { x: area.right() - side, w: side, ..area };
            let corner = Rect { h: BAR, ..side };
            let bar = Rect { y: corner.bottom(), h: BAR, ..side };
            let panel = Rect { y: bar.bottom(), h: side.bottom() - bar.bottom(), ..side };
            return Self { viewport, bar, corner, panel, is_beside, can_switch };
        }
        let right = board.right() + if is_beside { side + 8.0 } else { 0.0 };
        let width = (right - board.x).max(area.w.min(460.0));
        let line = Rect::new((board.x + right - width) / 2.0, board.y - BAR - 1.0, width, BAR);
        let corner_width =
            CORNER_WORDS + f32::from(contents.buttons + u8::from(can_switch)) * canvas.least_target();
        let bar = Rect { w: line.w - corner_width, ..line };
        let corner = Rect { x: bar.right(), w: corner_width, ..line };
        let panel = if is_beside {
            let height = board.h.max(contents.panel_height).min(area.bottom() - board.y);
            Rect::new(board.right() + 8.0, board.y, side, height)
        } else {
            Rect { y: board.bottom() + 8.0, h: area.bottom() - board.bottom() - 8.0, ..line }
        };
        Self { viewport, bar, corner, panel, is_beside, can_switch }
    }
}

/// The way up that suits a board in `room`.
fn orientation(grid: &Grid, room: Rect) -> Orientation {
    let upright = Orientation::Upright.largest_cell(grid, room);
    let turned = Orientation::Turned.largest_cell(grid, room);
    if upright < TURN_BELOW_CELL && turned > upright * TURN_GAIN {
        Orientation::Turned
    } else {
        Orientation::Upright
    }
}
