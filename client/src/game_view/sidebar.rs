//! What stands beside or under the board: the scoreboard, the log and the legend.

use super::insignia::{Odds, draw_crown, draw_odds, shows_odds};
use super::{GameFrame, GameView, Line};
use crate::board::draw_item;
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Rect, Theme, inset, vec2};
use snake_protocol::rules::{Format, Item, SeatId};
use snake_protocol::wire::{Cup, Kind, Player};
use std::cmp::Reverse;
use std::time::Duration;

pub(super) const LINE: f32 = 24.0;
/// The most lines of the scoreboard.
pub(super) const MOST_SCORES: usize = 16;
const LOG_LINE: f32 = 19.0;
pub(super) const LOG: f32 = 5.0 * LOG_LINE + 20.0;
const FEED_TIME: Duration = Duration::from_secs(6);

/// The players, best first.
pub(super) fn ranking<'a>(game: GameFrame<'a>, cup: Option<&Cup>) -> Vec<&'a Player> {
    let mut players: Vec<_> = game.roster.players.iter().collect();
    tiny_sort::stable::sort_by_key(&mut players, |player| (Reverse(merit(game, cup, player)), player.team));
    players
}

/// What a player is ranked by.
fn merit(game: GameFrame, cup: Option<&Cup>, player: &Player) -> u32 {
    if let Some(cup) = cup {
        return cup.table.iter().find(|row| row.seat == player.seat).map_or(0, |row| row.points);
    }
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
    cup: Option<&Cup>,
    followed: SeatId,
    cx: &Context,
) -> f32 {
    let theme = &game.theme(cx);
    let ranking = ranking(game, cup);
    let lines = (((area.h - 14.0) / LINE) as usize).clamp(1, MOST_SCORES);
    // If some are left out, the last line says how many.
    let is_cut = ranking.len() > lines && lines > 4;
    let fits = lines - usize::from(is_cut);
    let mut shown: Vec<_> = ranking.iter().copied().enumerate().collect();
    tiny_sort::stable::sort_by_key(&mut shown, |&(rank, player)| {
        (!game.mine.contains(&player.seat), player.seat != followed, rank)
    });
    shown.truncate(fits);
    tiny_sort::stable::sort_by_key(&mut shown, |&(rank, _)| rank);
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
        let ahead =
            ranking.iter().take_while(|other| merit(game, cup, other) > merit(game, cup, player)).count();
        canvas.label(&(ahead + 1).to_string(), Rect { w: 16.0, ..row }, theme.dim_pen(11.0).centred());
        game.skin(player.seat, theme).draw_sample(
            canvas,
            Rect::new(row.x + 19.0, row.y + 6.0, 36.0, 12.0),
            *theme,
        );
        let score = match game.view.rules.format {
            Format::Rounds if cup.is_none() => format!("{}/{}", player.wins, game.view.rules.rounds_to_win),
            _ => merit(game, cup, player).to_string(),
        };
        let mut free = Rect { x: row.x + 61.0, w: row.w - 63.0, ..row };
        let has_match_point = cup.is_some_and(|cup| cup.match_point.contains(&player.seat));
        let score_pen = if has_match_point { pen.color(theme.gold) } else { pen };
        free.w -= canvas.label(&score, free, score_pen.right()) + 6.0;
        if game.view.crown() == Some(player.seat) {
            draw_crown(canvas, vec2(free.right() - 7.0, row.center().y), 13.0, theme);
            free.w -= 18.0;
        }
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

/// Whether a panel is left with too little room for the kill feed.
pub(super) fn is_too_low_for_feed(area: Rect) -> bool {
    area.h < 2.0 * LOG_LINE + 4.0
}

/// The latest deaths over the top of the board, for a screen that has no other place for them.
pub(super) fn draw_feed_over(
    canvas: &mut Canvas,
    board: Rect,
    game_view: &GameView,
    theme: &Theme,
    cx: &Context,
) {
    let is_shown = |line: &&Line| line.is_death && cx.now < line.at + FEED_TIME / 2;
    for (number, line) in game_view.log.iter().rev().filter(is_shown).take(2).enumerate() {
        let pen = theme.pen(12.0).color(if line.is_mine { theme.gold } else { theme.dim });
        let width = canvas.measure(&line.text, pen).min(board.w - 16.0);
        let row = Rect::new(board.x + 8.0, board.y + 4.0 + number as f32 * LOG_LINE, width, LOG_LINE - 2.0);
        canvas.rounded(
            Rect { x: row.x - 4.0, w: row.w + 8.0, ..row },
            theme.radius * 0.5,
            theme.backdrop.faded(0.5),
        );
        canvas.label(&line.text, row, pen);
    }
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

/// A picture that the legend explains.
enum Symbol {
    Item(Item),
    Odds(Odds),
    Crown,
}

/// Explains the mode's items and signs at the foot of `area`, if that leaves room for more. Returns the height taken.
pub(super) fn draw_legend(
    canvas: &mut Canvas,
    area: Rect,
    game: GameFrame,
    theme: &Theme,
    cx: &Context,
) -> f32 {
    let rules = &game.view.rules;
    let mut entries = Vec::new();
    if shows_odds(game) {
        entries.push((Symbol::Odds(Odds::Prey), t!(cx, "legend-prey")));
        entries.push((Symbol::Odds(Odds::Threat), t!(cx, "legend-threat")));
    }
    if rules.crown_points > 0 && !rules.is_cup() {
        entries.push((Symbol::Crown, t!(cx, "legend-crown", points = rules.crown_points)));
    }
    for &item in Item::KNOWN.iter().filter(|item| rules.items && item.odds(rules) > 0) {
        entries.push((Symbol::Item(item), cx.lang.name("legend", item.name())));
    }
    let height = entries.len() as f32 * LINE;
    if area.h < height + LOG {
        return 0.0;
    }
    for (number, (symbol, text)) in entries.into_iter().enumerate() {
        let row =
            Rect::new(area.x + 28.0, area.bottom() - height + number as f32 * LINE, area.w - 28.0, LINE);
        let centre = vec2(area.x + 12.0, row.center().y);
        match symbol {
            Symbol::Item(item) => draw_item(canvas, theme, item, centre, 16.0),
            Symbol::Odds(odds) => draw_odds(canvas, odds, centre, 10.0, 1.0, theme),
            Symbol::Crown => draw_crown(canvas, centre, 16.0, theme),
        }
        canvas.label(&text, row, theme.dim_pen(12.0));
    }
    height
}
