//! Teaching by a line of text, at the moment that it is needed and only once.

use crate::board::Viewport;
use crate::context::Context;
use crate::game_view::GameFrame;
use crate::paint::{Canvas, Rect, inset};
use crate::screens::room::stay::Stay;
use crate::settings::Settings;
use snake_protocol::rules::{Clock, Ground, Growth, Item, Snake, Tick};
use snake_protocol::time::Moment;
use snake_protocol::wire::Phase;
use std::time::Duration;

const READING_TIME: Duration = Duration::from_millis(3500);
/// How many cells ahead a thing is when it is spoken of.
const SIGHT: usize = 6;
/// A snake of this length can first run into itself by accident.
const LONG: usize = 8;

/// The lesson on show.
struct Showing {
    /// Its words are the message `lesson-NAME`.
    name: &'static str,
    until: Moment,
    /// It is, if the player's head was in the upper half of the board when it began.
    is_drawn_low: bool,
}

#[derive(Default)]
pub(super) struct Coach {
    showing: Option<Showing>,
    /// The lessons that are not yet in the settings. Saving can hold up a frame, so it waits for a break.
    taught: Vec<&'static str>,
    checked: Tick,
}

/// Each lesson with whether its moment has come, the most urgent first.
fn lessons(game: GameFrame, snake: &Snake, has_ghost: bool) -> [(&'static str, bool); 11] {
    let (rules, board) = (&game.view.rules, &game.view.board);
    let grid = board.grid();
    let ahead = std::iter::successors(Some(snake.head()), |&cell| grid.beside(cell, snake.heading));
    let ahead: Vec<_> = ahead.take(SIGHT + 1).collect();
    let crosses_edge =
        ahead.windows(2).any(|pair| pair[0].x.abs_diff(pair[1].x) + pair[0].y.abs_diff(pair[1].y) > 1);
    let meets = |ground| ahead.iter().any(|&cell| board.ground(cell) == ground);
    [
        ("closing", meets(Ground::Closing)),
        ("hazard", rules.health > 0 && ahead.iter().any(|&cell| board.hazards().contains_key(&cell))),
        ("hunger", rules.health > 0 && u32::from(snake.health) * 2 < u32::from(rules.health)),
        ("eat", rules.growth == Growth::Food && !board.items().is_empty()),
        ("ghost", has_ghost),
        ("wall", ahead.len() <= SIGHT || meets(Ground::Wall)),
        ("wrap", crosses_edge),
        (
            "portal",
            grid.portals.iter().flatten().any(|&cell| usize::from(grid.distance(cell, snake.head())) < SIGHT),
        ),
        ("item", board.items().values().any(|lying| lying.item != Item::Food)),
        ("rivals", game.has_rivals()),
        ("tail", snake.length() >= LONG && snake.length() > rules.start_length.into()),
    ]
}

impl Coach {
    pub(super) fn update(&mut self, stay: &Stay, has_ghost: bool, cx: &mut Context) {
        self.showing.take_if(|showing| cx.now >= showing.until);
        if stay.phase() != Phase::Playing {
            self.showing = None;
            return self.keep(&mut cx.settings);
        }
        // A puzzle waits, and says all that it needs to at its start.
        let Some(game) =
            stay.game().filter(|game| !game.roster.setup.autopilot && game.view.rules.clock == Clock::Steady)
        else {
            return;
        };
        let board = &game.view.board;
        if self.showing.is_some() || std::mem::replace(&mut self.checked, board.tick()) == board.tick() {
            return;
        }
        let Some(snake) = game.mine.first().and_then(|&seat| board.snake(seat)) else { return };
        let is_new = |name| !self.taught.contains(&name) && !cx.settings.taught.contains(name);
        if let Some((name, _)) =
            lessons(game, snake, has_ghost).into_iter().find(|&(name, is_due)| is_due && is_new(name))
        {
            let is_drawn_low = snake.head().y < board.grid().height / 2;
            self.showing = Some(Showing { name, until: cx.now + READING_TIME, is_drawn_low });
            self.taught.push(name);
            cx.platform.announce(&cx.lang.name("lesson", name));
        }
    }

    pub(super) fn keep(&mut self, settings: &mut Settings) {
        settings.taught.extend(self.taught.drain(..).map(str::to_owned));
    }

    /// Draws the lesson at the edge of the board that was further from the player, unless they have come to it since.
    /// What lies under it shows through.
    pub(super) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, game: GameFrame, cx: &Context) {
        let Some(showing) = &self.showing else { return };
        let theme = &viewport.theme;
        let text = cx.lang.name("lesson", showing.name);
        let pen = theme.pen(15.0).centred();
        let board = cx.notices.clear_part_of(viewport.area);
        let width = (canvas.measure(&text, pen) + 2.0).min(board.w.max(260.0) - 36.0);
        let height = canvas.wrap(&text, width, pen).len() as f32 * pen.leading();
        let (high, low) = (board.y + 14.0, board.bottom() - height - 14.0);
        let (usual, other) = if showing.is_drawn_low { (low, high) } else { (high, low) };
        let is_near =
            |cell| (viewport.centre(cell).y - usual - height / 2.0).abs() < height + 2.0 * viewport.cell;
        let top = if game.own_cells().any(is_near) { other } else { usual };
        let line = Rect::new((board.center().x - width / 2.0).max(10.0), top, width, height);
        canvas.rounded(inset(line, -8.0), theme.radius, theme.backdrop.faded(0.7));
        canvas.paragraph(&text, line, pen);
    }
}
