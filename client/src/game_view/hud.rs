//! A board with its status line, scoreboard and log, laid out for any shape of window.

use super::sidebar::{LINE, LOG, MOST_SCORES, draw_legend, draw_log, draw_scores, ranking};
use super::{GameFrame, GameView};
use crate::board::Viewport;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset};
use snake_protocol::rules::{SeatId, Stat};

const BAR: f32 = 46.0;
/// The side panel is this wide, and up to `SIDE_SPARE` wider where the board has no use for the room.
const SIDE: f32 = 204.0;
const SIDE_SPARE: f32 = 70.0;
/// The end of the bar that is left to the caller.
const CORNER: f32 = 124.0;

/// Where things went.
pub(crate) struct HudLayout {
    pub viewport: Viewport,
    /// Free for a button and a few words.
    pub corner: Rect,
}

/// Draws the game within `area`.
pub(crate) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game_view: &GameView,
    game: GameFrame,
    round: u16,
    cx: &Context,
) -> HudLayout {
    let theme = game.theme(cx);
    let grid = game.view.board.grid();
    canvas.background = theme.backdrop;
    let area = inset(area, 6.0);
    let has_log = theme.traits.has_log || Theme::of(game.view.rules.look).traits.has_log;
    let fit = |room: Rect| Viewport::fit(canvas, grid, room, theme, cx.pulse());
    // On a phone held sideways every bit of height goes to the board, and the bar joins the side panel.
    let squat = area.h < 440.0 && area.w > area.h * 1.4;
    let body = if squat { area } else { Rect { y: area.y + BAR, h: area.h - BAR, ..area } };
    let scores =
        if game.has_rivals() { game.roster.players.len().min(MOST_SCORES) as f32 * LINE + 28.0 } else { 0.0 };
    let under = (scores + if has_log { LOG } else { 0.0 }).min(body.h * 0.45);
    let spare = body.w - SIDE - 20.0 - fit(body).area.w;
    let side_width = SIDE + spare.clamp(0.0, SIDE_SPARE).floor();
    let beside = fit(Rect { w: body.w - side_width - 8.0, ..body });
    let above = fit(Rect { h: body.h - under - 4.0, ..body });
    let sideways = squat || (under > 0.0 && beside.cell >= above.cell);
    let viewport = if sideways { beside } else { above };
    let board = inset(viewport.area, -4.0);

    let (bar, corner, panel);
    if squat {
        let side = Rect { x: area.right() - side_width, w: side_width, ..area };
        corner = Rect { h: 40.0, ..side };
        bar = Rect { y: side.y + 40.0, h: BAR, ..side };
        panel = Rect { y: bar.bottom() + 4.0, h: side.bottom() - bar.bottom() - 4.0, ..side };
    } else {
        let right = board.right() + if sideways { side_width + 8.0 } else { 0.0 };
        let width = (right - board.x).max(area.w.min(460.0));
        let line = Rect::new((board.x + right - width) / 2.0, board.y - BAR - 1.0, width, BAR);
        bar = Rect { w: line.w - CORNER, ..line };
        corner = Rect { x: line.right() - CORNER, w: CORNER, ..line };
        panel = if sideways {
            Rect::new(
                board.right() + 8.0,
                board.y,
                side_width,
                board.h.max(under).min(area.bottom() - board.y),
            )
        } else {
            Rect { y: board.bottom() + 8.0, h: area.bottom() - board.bottom() - 8.0, ..line }
        };
    }
    game_view.draw(canvas, &viewport, game, cx);
    let seat = followed_seat(game);
    let bar = draw_whose(canvas, bar, game, seat, &theme);
    draw_stats(canvas, bar, &stats(game_view, game, seat, round, cx), &theme);
    let for_log = if has_log { LOG.min(panel.h / 2.0) } else { 0.0 };
    let taken = if game.has_rivals() {
        draw_scores(canvas, Rect { h: panel.h - for_log, ..panel }, game, &theme, cx)
    } else {
        0.0
    };
    let mut rest = Rect { y: panel.y + taken, h: panel.h - taken, ..panel };
    if sideways {
        rest.h -= draw_legend(canvas, rest, &game.view.rules, &theme, cx);
    }
    if has_log || game.has_rivals() {
        draw_log(canvas, rest, game_view, has_log, &theme, cx);
    }
    HudLayout { viewport, corner }
}

/// The seat that the status line is about: the first local player's, or else the leader's.
fn followed_seat(game: GameFrame) -> SeatId {
    game.mine.first().copied().or_else(|| Some(ranking(game).first()?.seat)).unwrap_or(SeatId(0))
}

/// Shows whose figures follow, unless they are plainly the player's own. Returns what is left of `bar`.
fn draw_whose(canvas: &mut Canvas, bar: Rect, game: GameFrame, seat: SeatId, theme: &Theme) -> Rect {
    if !game.has_rivals() || game.mine.len() == 1 {
        return bar;
    }
    let width = (bar.w / 3.0).min(110.0);
    let column = Rect::new(bar.x + 2.0, bar.y + 2.0, width - 6.0, 15.0);
    canvas.label(game.name(seat), column, theme.dim_pen(11.0));
    game.skin(seat, theme).draw_sample(canvas, Rect::new(column.x, bar.y + 21.0, 48.0, 16.0), *theme);
    Rect { x: bar.x + width, w: bar.w - width, ..bar }
}

/// One figure of the status line.
struct Figure {
    label: String,
    value: String,
}

/// The mode's status line for a seat.
fn stats(game_view: &GameView, game: GameFrame, seat: SeatId, round: u16, cx: &Context) -> Vec<Figure> {
    let board = &game.view.board;
    let rules = &game.view.rules;
    let tally = board.tally(seat);
    let snake = game_view.body(game, seat);
    let foods = board.foods_eaten();
    let length = snake.map_or(0, |snake| snake.length());
    let figure = |stat: &Stat| {
        let (label, value) = match stat {
            Stat::Score => (t!(cx, "stat-score"), tally.score.to_string()),
            Stat::Length => (t!(cx, "stat-length"), length.to_string()),
            Stat::Best => (t!(cx, "stat-best"), game_view.best.length().max(length).to_string()),
            Stat::Level => (t!(cx, "stat-level"), rules.level(foods).to_string()),
            Stat::Speed => (t!(cx, "stat-speed"), rules.speed(foods).to_string()),
            Stat::Moves => (t!(cx, "stat-moves"), board.tick().0.to_string()),
            Stat::Food if rules.foods_to_win > 0 => {
                (t!(cx, "stat-food"), format!("{foods}/{}", rules.foods_to_win))
            }
            Stat::Food => (t!(cx, "stat-food"), tally.foods.to_string()),
            Stat::Par => (t!(cx, "stat-par"), game.view.par?.to_string()),
            Stat::Round => (t!(cx, "stat-round"), round.max(1).to_string()),
            Stat::Health => (t!(cx, "stat-health"), snake.map_or(0, |snake| snake.health).to_string()),
            _ => return None,
        };
        Some(Figure { label, value })
    };
    rules.status.iter().filter_map(figure).collect()
}

fn draw_stats(canvas: &mut Canvas, area: Rect, stats: &[Figure], theme: &Theme) {
    let width = (area.w / stats.len().max(1) as f32).min(110.0);
    for (number, Figure { label, value }) in stats.iter().enumerate() {
        let column = Rect::new(area.x + 2.0 + number as f32 * width, area.y + 2.0, width - 6.0, 15.0);
        canvas.label(&label.to_uppercase(), column, theme.dim_pen(11.0));
        canvas.label(value, Rect { y: area.y + 17.0, h: 24.0, ..column }, theme.pen(22.0));
    }
}
