//! A board with its status line, scoreboard and log, laid out for any shape of window.

use super::show::{Cast, Show};
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use crate::scene::{Stage, draw_item};
use snake_protocol::rules::{Format, Item, Look, SeatId, Stat};
use snake_protocol::wire::{Kind, Player};
use std::cmp::Reverse;

const BAR: f32 = 46.0;
/// The side panel is this wide, and up to `SIDE_SPARE` wider where the board has no use for the room.
const SIDE: f32 = 204.0;
const SIDE_SPARE: f32 = 70.0;
const LINE: f32 = 24.0;
const LOG_LINE: f32 = 19.0;
const LOG: f32 = 5.0 * LOG_LINE + 20.0;
const FEED_SECONDS: f64 = 6.0;
/// The end of the bar that is left to the caller.
const CORNER: f32 = 124.0;

/// Where things went.
pub(super) struct Layout {
    pub stage: Stage,
    /// Free for a button and a few words.
    pub corner: Rect,
}

/// Draws the game within `area`.
pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    show: &Show,
    cast: Cast,
    round: u16,
    cx: &Context,
) -> Layout {
    let (theme, grid) = (cast.theme(cx), cast.view.board.grid());
    canvas.background = theme.backdrop;
    let area = inset(area, 6.0);
    let has_log = theme.look == Look::Terminal || cast.view.rules.look == Look::Terminal;
    let fit = |room: Rect| Stage::fit(canvas, grid, room, theme, cx.pulse());
    // On a phone held sideways every bit of height goes to the board, and the bar joins the side panel.
    let squat = area.h < 440.0 && area.w > area.h * 1.4;
    let body = if squat { area } else { Rect { y: area.y + BAR, h: area.h - BAR, ..area } };
    let scores = if cast.has_rivals() { cast.roster.players.len().min(8) as f32 * LINE + 28.0 } else { 0.0 };
    let under = (scores + if has_log { LOG } else { 0.0 }).min(body.h * 0.45);
    let spare = body.w - SIDE - 20.0 - fit(body).area.w;
    let side_width = SIDE + spare.clamp(0.0, SIDE_SPARE).floor();
    let (beside, above) =
        (fit(Rect { w: body.w - side_width - 8.0, ..body }), fit(Rect { h: body.h - under - 4.0, ..body }));
    let sideways = squat || (under > 0.0 && beside.cell >= above.cell);
    let stage = if sideways { beside } else { above };
    let board = inset(stage.area, -4.0);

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
        (bar, corner) =
            (Rect { w: line.w - CORNER, ..line }, Rect { x: line.right() - CORNER, w: CORNER, ..line });
        panel = match sideways {
            true => Rect::new(
                board.right() + 8.0,
                board.y,
                side_width,
                board.h.max(under).min(area.bottom() - board.y),
            ),
            false => Rect { y: board.bottom() + 8.0, h: area.bottom() - board.bottom() - 8.0, ..line },
        };
    }
    show.draw(canvas, &stage, cast, cx);
    draw_stats(canvas, bar, &stats(show, cast, round, cx), &theme);
    let for_log = if has_log { LOG.min(panel.h / 2.0) } else { 0.0 };
    let taken = if cast.has_rivals() {
        draw_scores(canvas, Rect { h: panel.h - for_log, ..panel }, cast, &theme, cx)
    } else {
        0.0
    };
    let mut rest = Rect { y: panel.y + taken, h: panel.h - taken, ..panel };
    if sideways && cast.view.rules.items && rest.h > 190.0 {
        rest.h -= 72.0;
        draw_legend(canvas, Rect { y: rest.bottom(), h: 72.0, ..rest }, &theme, cx);
    }
    if has_log || cast.has_rivals() {
        draw_log(canvas, rest, show, has_log, &theme, cx);
    }
    Layout { stage, corner }
}

/// The mode's status line, for the first local player or else the leader.
fn stats(show: &Show, cast: Cast, round: u16, cx: &Context) -> Vec<(String, String)> {
    let (board, rules) = (&cast.view.board, &cast.view.rules);
    let seat = cast.mine.first().copied().or_else(|| Some(ranking(cast).first()?.seat)).unwrap_or(SeatId(0));
    let (tally, snake, foods) = (board.tally(seat), show.body(cast, seat), board.foods_eaten());
    let length = snake.map_or(0, |snake| snake.length());
    let figure = |stat: &Stat| {
        Some(match stat {
            Stat::Score => (t!(cx, "stat-score"), tally.score.to_string()),
            Stat::Length => (t!(cx, "stat-length"), length.to_string()),
            Stat::Best => (t!(cx, "stat-best"), show.best_length.max(length).to_string()),
            Stat::Level => (t!(cx, "stat-level"), rules.level(foods).to_string()),
            Stat::Speed => (t!(cx, "stat-speed"), rules.speed(foods).to_string()),
            Stat::Moves => (t!(cx, "stat-moves"), board.tick().0.to_string()),
            Stat::Food if rules.foods_to_win > 0 => {
                (t!(cx, "stat-food"), format!("{foods}/{}", rules.foods_to_win))
            }
            Stat::Food => (t!(cx, "stat-food"), tally.foods.to_string()),
            Stat::Par => (t!(cx, "stat-par"), cast.view.par?.to_string()),
            Stat::Round => (t!(cx, "stat-round"), round.max(1).to_string()),
            Stat::Health => (t!(cx, "stat-health"), snake.map_or(0, |snake| snake.health).to_string()),
            _ => return None,
        })
    };
    rules.status.iter().filter_map(figure).collect()
}

fn draw_stats(canvas: &mut Canvas, area: Rect, stats: &[(String, String)], theme: &Theme) {
    let width = (area.w / stats.len().max(1) as f32).min(110.0);
    for (number, (label, value)) in stats.iter().enumerate() {
        let column = Rect::new(area.x + 2.0 + number as f32 * width, area.y + 2.0, width - 6.0, 15.0);
        canvas.label(&label.to_uppercase(), column, theme.dim_pen(11.0));
        canvas.label(value, Rect { y: area.y + 17.0, h: 24.0, ..column }, theme.pen(22.0));
    }
}

/// The players, best first.
fn ranking(cast: Cast<'_>) -> Vec<&Player> {
    let mut players: Vec<_> = cast.roster.players.iter().collect();
    match cast.view.rules.format {
        Format::Rounds => players.sort_by_key(|player| (Reverse(player.wins), player.team)),
        _ => players.sort_by_key(|player| Reverse(cast.view.board.tally(player.seat).score)),
    }
    players
}

/// What sets a player apart from a person at their keys, if anything does.
pub(super) fn badge(player: &Player, cx: &Context) -> Option<String> {
    match player.kind {
        _ if player.away => Some(t!(cx, "badge-away")),
        Kind::Person => None,
        Kind::Program => Some(t!(cx, "badge-program")),
        _ => Some(t!(cx, "badge-bot")),
    }
}

/// Draws as many of the leaders as fit, and always the local players. Returns the height taken.
fn draw_scores(canvas: &mut Canvas, area: Rect, cast: Cast, theme: &Theme, cx: &Context) -> f32 {
    let fits = (((area.h - 22.0) / LINE) as usize).clamp(1, 10);
    let mut shown: Vec<_> = ranking(cast).into_iter().enumerate().collect();
    shown.sort_by_key(|&(rank, player)| (!cast.mine.contains(&player.seat), rank));
    shown.truncate(fits);
    shown.sort_by_key(|&(rank, _)| rank);
    let height = shown.len() as f32 * LINE + 14.0;
    theme.panel(canvas, Rect { h: height, ..area });
    for (line, (rank, player)) in shown.into_iter().enumerate() {
        let row = Rect::new(area.x + 8.0, area.y + 7.0 + line as f32 * LINE, area.w - 16.0, LINE);
        if cast.mine.contains(&player.seat) {
            let place = Rect { x: row.x - 3.0, w: row.w + 6.0, ..row };
            match theme.look {
                Look::Oled => canvas.frame(place, 1.0, theme.line),
                _ => canvas.rounded(place, theme.radius * 0.7, theme.line),
            }
        }
        let alive = cast.view.board.snake(player.seat).is_some();
        let pen = theme.pen(14.0).color(if alive { theme.text } else { theme.dim.mix(theme.panel, 0.3) });
        canvas.label(&(rank + 1).to_string(), Rect { w: 16.0, ..row }, theme.dim_pen(11.0).centred());
        cast.skin(player.seat, theme).draw_sample(
            canvas,
            Rect::new(row.x + 19.0, row.y + 6.0, 36.0, 12.0),
            *theme,
        );
        let score = match cast.view.rules.format {
            Format::Rounds => format!("{}/{}", player.wins, cast.view.rules.rounds_to_win),
            _ => cast.view.board.tally(player.seat).score.to_string(),
        };
        let mut free = Rect { x: row.x + 61.0, w: row.w - 63.0, ..row };
        free.w -= canvas.label(&score, free, pen.right()) + 6.0;
        if let Some(badge) = badge(player, cx) {
            free.w -= canvas.label(&badge, free, theme.dim_pen(10.0).right()) + 4.0;
        }
        canvas.label(&player.name, free, pen);
    }
    height + 8.0
}

/// The last five events in a frame, or else only the recent deaths.
fn draw_log(canvas: &mut Canvas, mut area: Rect, show: &Show, whole: bool, theme: &Theme, cx: &Context) {
    let pen = theme.pen(if whole { 13.5 } else { 12.5 });
    let recent = show.log.iter().filter(|line| whole || (line.is_death && cx.now() < line.at + FEED_SECONDS));
    let width = area.w - if whole { 32.0 } else { 20.0 };
    let mut lines = Vec::new();
    for line in recent {
        let wrapped = canvas.wrap(&line.text, width, pen).into_iter().enumerate();
        lines.extend(wrapped.map(|(part, text)| (text, part == 0, line.is_mine)));
    }
    if whole && area.h > 40.0 {
        area.h = area.h.min(LOG.max(lines.len() as f32 * LOG_LINE + 20.0));
        theme.panel(canvas, area);
        area = inset(area, 6.0);
    }
    let fits = ((area.h - 4.0) / LOG_LINE) as usize;
    for (number, &(text, begins, is_mine)) in lines.iter().skip(lines.len().saturating_sub(fits)).enumerate()
    {
        let at = vec2(area.x + 16.0, area.y + 4.0 + (number as f32 + 0.5) * LOG_LINE);
        let color = if is_mine { theme.text } else { theme.dim };
        if begins {
            canvas.chevron(at - vec2(9.0, 0.0), vec2(1.0, 0.0), 3.0, color);
        }
        canvas.text(text, at, pen.color(color));
    }
}

fn draw_legend(canvas: &mut Canvas, area: Rect, theme: &Theme, cx: &Context) {
    for (number, item) in [Item::Golden, Item::Scissors, Item::Ghost].into_iter().enumerate() {
        let row = Rect::new(area.x + 28.0, area.y + number as f32 * LINE, area.w - 28.0, LINE);
        draw_item(canvas, theme, item, vec2(area.x + 12.0, row.center().y), 16.0);
        canvas.label(&cx.lang.name("legend", item.name()), row, theme.dim_pen(12.0));
    }
}

/// Lines of text on a panel, each with its size, centred at `share` of the way down the board.
pub(super) fn draw_banner(canvas: &mut Canvas, stage: &Stage, share: f32, lines: &[(String, f32)]) -> Rect {
    let (theme, window) = (&stage.theme, canvas.area());
    let pen = |number, size| if number == 0 { theme.pen(size) } else { theme.dim_pen(size) }.centred();
    let lines = || lines.iter().enumerate().map(|(number, (text, size))| (text, pen(number, *size)));
    let widest = lines().map(|(text, pen)| canvas.measure(text, pen)).fold(0.0, f32::max);
    let width = (widest + 2.0).min(window.w - 56.0).min(480.0);
    let height: f32 =
        lines().map(|(text, pen)| canvas.wrap(text, width, pen).len() as f32 * pen.leading()).sum();
    let x = (stage.area.center().x - width / 2.0).min(window.w - width - 22.0).max(22.0);
    let y = (stage.area.y + stage.area.h * share - height / 2.0).min(window.h - height - 16.0).max(14.0);
    let panel = Rect::new(x - 18.0, y - 10.0, width + 36.0, height + 20.0);
    theme.panel(canvas, panel);
    lines().fold(y, |y, (text, pen)| y + canvas.paragraph(text, Rect::new(x, y, width, 0.0), pen));
    panel
}
