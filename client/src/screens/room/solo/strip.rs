//! The strip under the board of a stage or a puzzle: what the medals ask for, or the deal's number, over some buttons.

use super::puzzle::{deal_label, is_numbered};
use crate::context::{Context, Device};
use crate::controls::Scheme;
use crate::game_view::{GameFrame, draw_button};
use crate::lang::t;
use crate::menu::MedalPicture;
use crate::paint::{Canvas, Rect, inset, vec2};
use crate::screens::room::command::Command;
use crate::screens::room::stay::Stay;
use crate::screens::wording::figure_text;
use snake_protocol::rules::{Goal, Medal};
use snake_protocol::wire::{Help, Phase};

const LINE: f32 = 22.0;
/// In a strip narrower than this, the medals stand one under another.
const NARROW: f32 = 300.0;

fn has_goal(stay: &Stay) -> bool {
    !stay.allows().company && stay.game().is_some_and(|game| game.view.rules.goal.is_some())
}

/// Whether taps are steering a moving snake. One that strays onto Retry would cost the player the run.
fn steers_by_taps_now(stay: &Stay, game: GameFrame, cx: &Context) -> bool {
    let is_moving = stay.phase() == Phase::Playing && game.view.board.step_us() > 0;
    is_moving && cx.device == Device::Touch && cx.settings.touch.steering != Scheme::Swipe
}

/// How high the strip is, if the game has one. In the side panel it `is_narrow`.
pub(in crate::screens::room) fn strip_height(canvas: &Canvas, stay: &Stay, is_narrow: bool) -> Option<f32> {
    let lines = if has_goal(stay) && is_narrow { 3.0 } else { 1.0 };
    (has_goal(stay) || stay.session().party().deal.has_help)
        .then_some(lines * LINE + canvas.least_target() + 4.0)
}

/// Draws the strip, and returns its buttons.
pub(in crate::screens::room) fn draw_strip(
    canvas: &mut Canvas,
    area: Rect,
    stay: &Stay,
    game: GameFrame,
    cx: &Context,
) -> Vec<(Command, Rect)> {
    let theme = game.theme(cx);
    let deal = &stay.session().party().deal;
    let words = Rect { h: area.h - canvas.least_target() - 4.0, ..area };
    if has_goal(stay) {
        draw_marks(canvas, words, game, cx);
    } else if let Some(label) = deal_label(stay, cx) {
        canvas.label(&label, words, theme.dim_pen(13.0).centred());
    }
    if steers_by_taps_now(stay, game, cx) {
        return Vec::new();
    }
    let retry = if is_numbered(stay) { (Command::Help(Help::Retry), "T") } else { (Command::RESTART, "R") };
    let mut buttons = vec![(retry.0, retry.1, t!(cx, "strip-retry"))];
    if deal.has_help {
        buttons.insert(0, (Command::Help(Help::Undo), "U", t!(cx, "strip-undo")));
        if game.view.par.is_some() {
            buttons.push((Command::ShowRoute, "H", t!(cx, "strip-route")));
        }
    }
    let width = (area.w / buttons.len() as f32).min(150.0);
    let mut place = Rect::new(
        area.center().x - width * buttons.len() as f32 / 2.0,
        words.bottom(),
        width,
        canvas.least_target(),
    );
    let mut places = Vec::new();
    for (command, key, label) in buttons {
        draw_button(canvas, place, &label, &theme);
        let has_key = cx.device == Device::Keyboard && stay.is_shortcut(key, cx) && area.w >= NARROW;
        let label = if has_key { format!("{label} ({key})") } else { label };
        canvas.unspoken(|canvas| {
            canvas.label(&label, inset(place, 6.0), theme.pen(14.0).centred());
        });
        places.push((command, place));
        place.x += width;
    }
    places
}

/// Draws each medal with its mark. One is filled while it has been reached or, in a race, can still be.
fn draw_marks(canvas: &mut Canvas, area: Rect, game: GameFrame, cx: &Context) {
    let theme = game.theme(cx);
    let (rules, board) = (&game.view.rules, &game.view.board);
    let (Some(goal), Some(&seat)) = (rules.goal, game.mine.first()) else { return };
    let so_far = if goal == Goal::Score { board.tally(seat).score } else { board.tick().0 };
    let is_stacked = area.h > 2.0 * LINE;
    let mut place = Rect { h: LINE, w: if is_stacked { area.w } else { area.w / 3.0 }, ..area };
    for (medal, mark) in Medal::ALL.into_iter().zip(rules.medals) {
        let is_won = goal.reaches(so_far, mark);
        let text = figure_text(rules, mark, cx);
        let pen = if is_won { theme.pen(13.0) } else { theme.dim_pen(13.0) };
        let left = (place.center().x - (canvas.measure(&text, pen) + 22.0) / 2.0).max(place.x);
        MedalPicture { medal, is_won }.draw(canvas, vec2(left + 8.0, place.center().y), 8.0, &theme);
        canvas.label(&text, Rect { x: left + 22.0, w: place.right() - left - 22.0, ..place }, pen);
        place = place.offset(if is_stacked { vec2(0.0, LINE) } else { vec2(place.w, 0.0) });
    }
}
