//! A board with its status line, scoreboard and log, laid out for any shape of window.

use super::layout::{Contents, Layout};
use super::off_screen::draw_marks;
use super::sidebar::{
    LINE, LOG, MOST_SCORES, draw_feed_over, draw_legend, draw_log, draw_scores, is_too_low_for_feed,
};
use super::{GameFrame, GameView};
use crate::board::{Viewport, draw_minimap};
use crate::context::Context;
use crate::lang::{clock_text, t};
use crate::paint::{Canvas, Rect, Theme};
use snake_protocol::rules::{Goal, SeatId, Stat};
use snake_protocol::wire::Cup;

/// The most of the panel that a minimap takes: of its height beside the board, and of its width under it.
const MINIMAP_SHARE: f32 = 0.36;
const TALLEST_MINIMAP: f32 = 120.0;

/// What the caller adds to the picture of a game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Extras<'a> {
    pub round: u16,
    /// How the cup stands, if the game is a round of one.
    pub cup: Option<&'a Cup>,
    /// How many buttons the caller puts in the corner.
    pub buttons: u8,
    /// The height to leave free at the foot of a side panel.
    pub foot: f32,
}

/// Where things went.
pub(crate) struct HudLayout {
    pub viewport: Viewport,
    /// Free for a button or two and a few words.
    pub corner: Rect,
    /// The room that was asked for at the foot of the panel.
    pub foot: Rect,
}

/// Moves the camera, and draws the game within `area`.
pub(crate) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    game_view: &mut GameView,
    game: GameFrame,
    extras: Extras,
    cx: &Context,
) -> HudLayout {
    let theme = game.theme(cx);
    let grid = game.view.board.grid();
    canvas.background = theme.backdrop;
    game_view.camera.update(game, cx.now);
    let scores =
        if game.has_rivals() { game.roster.players.len().min(MOST_SCORES) as f32 * LINE + 28.0 } else { 0.0 };
    let contents = Contents {
        grid,
        theme,
        time: cx.pulse(),
        panel_height: scores + if has_log(game, &theme) { LOG } else { 0.0 },
        buttons: extras.buttons,
        can_follow: game.mine.len() <= 1,
        wants_whole: cx.settings.whole_board,
        focus: game_view.camera.focus(grid),
    };
    let mut layout = Layout::new(canvas, area, &contents);
    let viewport = layout.viewport;
    game_view.camera.can_switch = layout.can_switch;
    game_view.draw(canvas, &viewport, game, cx);
    layout.panel.h -= extras.foot;
    let foot = Rect { y: layout.panel.bottom(), h: extras.foot, ..layout.panel };
    if viewport.is_partial() {
        draw_marks(canvas, &viewport, contents.focus, game);
        layout.panel = draw_minimap_in_panel(canvas, &layout, game);
    }
    let seat = shown_seat(game_view, game);
    let bar = draw_whose(canvas, layout.bar, game, seat, &theme);
    draw_stats(canvas, bar, &stats(game_view, game, seat, extras.round, cx), &theme);
    draw_panel(canvas, &layout, game_view, game, extras.cup, cx);
    HudLayout { viewport, corner: layout.corner, foot }
}

fn has_log(game: GameFrame, theme: &Theme) -> bool {
    theme.traits.has_log || Theme::of(game.view.rules.look).traits.has_log
}

/// Draws the minimap, and returns what is left of the panel.
fn draw_minimap_in_panel(canvas: &mut Canvas, layout: &Layout, game: GameFrame) -> Rect {
    let Layout { viewport, panel, .. } = layout;
    let board = &game.view.board;
    let figures: Vec<_> =
        board.snakes().map(|(seat, snake)| game.figure(seat, snake, &viewport.theme)).collect();
    if layout.is_beside {
        let map =
            draw_minimap(canvas, Rect { h: panel.h * MINIMAP_SHARE, ..*panel }, viewport, board, &figures);
        Rect { y: map.bottom() + 6.0, h: panel.bottom() - map.bottom() - 6.0, ..*panel }
    } else {
        let width = panel.w * MINIMAP_SHARE;
        let map = draw_minimap(
            canvas,
            Rect { x: panel.right() - width, w: width, h: panel.h.min(TALLEST_MINIMAP), ..*panel },
            viewport,
            board,
            &figures,
        );
        Rect { w: map.x - panel.x - 6.0, ..*panel }
    }
}

/// Draws the scores, the log and the legend, as far as there is room.
fn draw_panel(
    canvas: &mut Canvas,
    layout: &Layout,
    game_view: &GameView,
    game: GameFrame,
    cup: Option<&Cup>,
    cx: &Context,
) {
    let theme = &layout.viewport.theme;
    let has_log = has_log(game, theme);
    let mut rest = layout.panel;
    if game.has_rivals() {
        let for_log = if has_log { LOG.min(rest.h / 2.0) } else { 0.0 };
        let taken = draw_scores(
            canvas,
            Rect { h: rest.h - for_log, ..rest },
            game,
            cup,
            shown_seat(game_view, game),
            cx,
        );
        rest = Rect { y: rest.y + taken, h: rest.h - taken, ..rest };
    }
    if layout.is_beside {
        rest.h -= draw_legend(canvas, rest, game, theme, cx);
    }
    if game.has_rivals() && is_too_low_for_feed(rest) {
        draw_feed_over(canvas, layout.viewport.area, game_view, theme, cx);
    } else if has_log || game.has_rivals() {
        draw_log(canvas, rest, game_view, has_log, theme, cx);
    }
}

/// The seat that the status line is about: the one that a watcher follows, or else the first local player's.
fn shown_seat(game_view: &GameView, game: GameFrame) -> SeatId {
    let followed = game_view.camera.subject();
    let own = game.mine.first().copied();
    let seat = if game_view.camera.is_free(game) { followed.or(own) } else { own.or(followed) };
    seat.unwrap_or(SeatId(0))
}

/// Shows whose figures follow, unless they are plainly the player's own. Returns what is left of `bar`.
fn draw_whose(canvas: &mut Canvas, bar: Rect, game: GameFrame, seat: SeatId, theme: &Theme) -> Rect {
    // A watcher's camera names its snake too, which is enough on a narrow screen.
    let is_named_elsewhere = game.mine.len() <= 1 && bar.w < 300.0;
    if !game.has_rivals() || game.mine == [seat] || is_named_elsewhere {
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
    // A race shows the time that it has taken so far.
    let is_race = rules.goal == Some(Goal::Fastest) && rules.step_us(0) > 0;
    let taken = is_race.then(|| u64::from(board.tick().0) * u64::from(rules.step_us(0)) / 1_000_000);
    let left = rules.time_left(board).map(|left| left.as_secs_f32().ceil() as u64);
    let time =
        left.or(taken).map(|seconds| Figure { label: t!(cx, "stat-time"), value: clock_text(seconds) });
    time.into_iter().chain(rules.status.iter().filter_map(figure)).collect()
}

fn draw_stats(canvas: &mut Canvas, area: Rect, stats: &[Figure], theme: &Theme) {
    let width = (area.w / stats.len().max(1) as f32).min(110.0);
    for (number, Figure { label, value }) in stats.iter().enumerate() {
        let column = Rect::new(area.x + 2.0 + number as f32 * width, area.y + 2.0, width - 6.0, 15.0);
        canvas.label(&label.to_uppercase(), column, theme.dim_pen(11.0));
        canvas.label(value, Rect { y: area.y + 17.0, h: 24.0, ..column }, theme.pen(22.0));
    }
}
