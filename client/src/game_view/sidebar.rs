//! What stands beside or under the board: the scoreboard, the log and the legend.

use super::{GameFrame, GameView};
use crate::board::draw_item;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use snake_protocol::rules::{Format, Item, Rules, SeatId};
use snake_protocol::wire::{Kind, Player};
use std::cmp::Reverse;
use std::time::Duration;

pub(super) const LINE: f32 = 24.0;
/// The most lines of the scoreboard.
pub(super) const MOST_SCORES: usize = 16;
const LOG_LINE: f32 = 19.0;
pub(super) const LOG: f32 = 5.0 * LOG_LINE + 20.0;
const FEED_TIME: Duration = Duration::from_secs(6);

/// The players, best first.
pub(super) fn ranking(game: GameFrame<'_>) -> Vec<&Player> {
    let mut players: Vec<_> = game.roster.players.iter().collect();
    players.sort_by_key(|player| (Reverse(merit(game, player)), player.team));
    players
}

/// What a player is ranked by.
fn merit(game: GameFrame, player: &Player) -> u32 {
    match game.view.rules.format {
        Format::Rounds => player.wins.into(),
        _ => game.view.board.tally(player.seat).score,
    }
}

/// What sets a player apart from a person at their keys, if anything does.
pub(crate) fn badge(player: &Player, cx: &Context) -> Option<String> {
    match player.kind {
        _ if player.away => Some(t!(cx, "badge-away")),
        Kind::Person => None,
        Kind::Program => Some(t!(cx, "badge-program")),
        _ => Some(t!(cx, "badge-bot")),
    }
}

/// Draws as many of the leaders as fit, and always the local players and the one who is `followed`.
/// Returns the height taken.
pub(super) fn draw_scores(
    canvas: &mut Canvas,
    area: Rect,
    game: GameFrame,
    followed: SeatId,
    theme: &Theme,
    cx: &Context,
) -> f32 {
    let ranking = ranking(game);
    let lines = (((area.h - 14.0) / LINE) as usize).clamp(1, MOST_SCORES);
    // If some are left out, the last line says how many.
    let is_cut = ranking.len() > lines && lines > 4;
    let fits = lines - usize::from(is_cut);
    let mut shown: Vec<_> = ranking.iter().copied().enumerate().collect();
    shown.sort_by_key(|&(rank, player)| (!game.mine.contains(&player.seat), player.seat != followed, rank));
    shown.truncate(fits);
    shown.sort_by_key(|&(rank, _)| rank);
    let height = (shown.len() + usize::from(is_cut)) as f32 * LINE + 14.0;
    theme.panel(canvas, Rect { h: height, ..area });
    for (line, (_, player)) in shown.into_iter().enumerate() {
        let row = Rect::new(area.x + 8.0, area.y + 7.0 + line as f32 * LINE, area.w - 16.0, LINE);
        if game.mine.contains(&player.seat) {
            let place = Rect { x: row.x - 3.0, w: row.w + 6.0, ..row };
            if theme.traits.monochrome {
                canvas.frame(place, 1.0, theme.line);
            } else {
                canvas.rounded(place, theme.radius * 0.7, theme.line);
            }
        }
        let alive = game.view.board.snake(player.seat).is_some();
        let pen = theme.pen(14.0).color(if alive { theme.text } else { theme.dim.mix(theme.panel, 0.3) });
        // Equals share a place.
        let ahead = ranking.iter().take_while(|other| merit(game, other) > merit(game, player)).count();
        canvas.label(&(ahead + 1).to_string(), Rect { w: 16.0, ..row }, theme.dim_pen(11.0).centred());
        game.skin(player.seat, theme).draw_sample(
            canvas,
            Rect::new(row.x + 19.0, row.y + 6.0, 36.0, 12.0),
            *theme,
        );
        let score = match game.view.rules.format {
            Format::Rounds => format!("{}/{}", player.wins, game.view.rules.rounds_to_win),
            _ => game.view.board.tally(player.seat).score.to_string(),
        };
        let mut free = Rect { x: row.x + 61.0, w: row.w - 63.0, ..row };
        free.w -= canvas.label(&score, free, pen.right()) + 6.0;
        if let Some(badge) = badge(player, cx) {
            free.w -= canvas.label(&badge, free, theme.dim_pen(10.0).right()) + 4.0;
        }
        canvas.label(&player.name, free, pen);
    }
    if is_cut {
        let last = Rect::new(area.x + 8.0, area.y + 7.0 + fits as f32 * LINE, area.w - 16.0, LINE);
        canvas.label(
            &t!(cx, "more-players", count = ranking.len() - fits),
            last,
            theme.dim_pen(12.0).centred(),
        );
    }
    height + 8.0
}

/// The last five events in a frame, or else only the recent deaths.
pub(super) fn draw_log(
    canvas: &mut Canvas,
    mut area: Rect,
    game_view: &GameView,
    whole: bool,
    theme: &Theme,
    cx: &Context,
) {
    let pen = theme.pen(if whole { 13.5 } else { 12.5 });
    let recent = game_view.log.iter().filter(|line| whole || (line.is_death && cx.now < line.at + FEED_TIME));
    let width = area.w - if whole { 32.0 } else { 20.0 };
    let mut lines = Vec::new();
    for line in recent {
        let wrapped = canvas.wrap(&line.text, width, pen).into_iter().enumerate();
        lines.extend(wrapped.map(|(part, text)| (text, part == 0, line.is_mine)));
    }
    if whole && area.h > 40.0 && !lines.is_empty() {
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

/// Explains the mode's items at the foot of `area`, if that leaves room for more. Returns the height taken.
pub(super) fn draw_legend(
    canvas: &mut Canvas,
    area: Rect,
    rules: &Rules,
    theme: &Theme,
    cx: &Context,
) -> f32 {
    let items: Vec<_> = Item::KNOWN.iter().filter(|item| rules.items && item.odds(rules) > 0).collect();
    let height = items.len() as f32 * LINE;
    if area.h < height + LOG {
        return 0.0;
    }
    for (number, &item) in items.into_iter().enumerate() {
        let row =
            Rect::new(area.x + 28.0, area.bottom() - height + number as f32 * LINE, area.w - 28.0, LINE);
        draw_item(canvas, theme, item, vec2(area.x + 12.0, row.center().y), 16.0);
        canvas.label(&cx.lang.name("legend", item.name()), row, theme.dim_pen(12.0));
    }
    height
}
