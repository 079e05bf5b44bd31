//! A game as it is seen, live or replayed: its board, and what events leave on it and in its log.

mod banner;
#[cfg(not(target_arch = "wasm32"))]
mod bench;
mod best;
mod camera;
mod camera_buttons;
mod frame;
pub(crate) mod hud;
mod insignia;
mod layout;
mod names;
mod off_screen;
mod review;
mod sidebar;

pub(crate) use banner::{BannerLine, KeepClear, cover_window, draw_banner, draw_button, take_button};
#[cfg(not(target_arch = "wasm32"))]
pub use bench::FrameBench;
pub(crate) use camera_buttons::{CameraCommand, draw_camera_buttons};
pub(crate) use frame::GameFrame;
pub(crate) use insignia::draw_crown;
pub(crate) use review::ReviewPanel;
pub(crate) use sidebar::badge;

use crate::board::{Effect, Effects, Figure, Viewport, lay};
use crate::context::Context;
use crate::lang::t;
use crate::paint::{Canvas, Color, inset};
use best::BestLength;
use camera::Camera;
use snake_protocol::rules::{Cause, Cell, Death, Format, Item, SeatId, Snake};
use snake_protocol::time::Moment;
use snake_session::Event;
use std::collections::VecDeque;
use std::time::Duration;

const LOG_LINES: usize = 5;
const CORPSE_TIME: Duration = Duration::from_millis(700);
const MARKER_TIME: Duration = Duration::from_secs(2);

/// A line of the log.
pub(crate) struct Line {
    pub text: String,
    pub at: Moment,
    /// Whether it belongs in the kill feed too.
    pub is_death: bool,
    pub is_mine: bool,
}

/// A dead snake, which fades from the board.
struct Corpse {
    seat: SeatId,
    snake: Snake,
    killer: Option<SeatId>,
    died: Moment,
}

/// A snake that is being pointed out.
struct Marker {
    seat: SeatId,
    until: Moment,
}

/// What a game's events have left on the screen.
#[derive(Default)]
pub(crate) struct GameView {
    pub log: VecDeque<Line>,
    pub best: BestLength,
    pub camera: Camera,
    effects: Effects,
    corpses: Vec<Corpse>,
    marked: Vec<Marker>,
    level: u32,
}

impl GameView {
    /// Starts the effects and writes the log lines of an event.
    pub(crate) fn see(&mut self, event: &Event, game: GameFrame, cx: &Context) {
        let theme = game.theme(cx);
        let now = cx.now;
        match *event {
            Event::Ate { seat, item, cell, points } => {
                let color = if item == Item::Food { theme.danger } else { theme.gold };
                self.start(Effect::Burst(7), cell, color, cx);
                if game.mine.contains(&seat) && points > 1 {
                    self.start(Effect::Points(points), cell, theme.gold, cx);
                }
                self.log_meal(seat, item, cell, game, cx);
            }
            Event::Died { death, ref body } => {
                // The log looks at the corpses that were there before.
                self.log_death(death, game, cx);
                self.show_death(death, body, game, cx);
            }
            Event::Scored { seat, points } if game.mine.contains(&seat) => {
                if let Some(snake) = game.view.board.snake(seat) {
                    self.start(
                        Effect::Points(points.try_into().unwrap_or(u16::MAX)),
                        snake.head(),
                        theme.gold,
                        cx,
                    );
                }
            }
            Event::Spawned { seat, cell } => {
                self.start(Effect::Ripple, cell, game.skin(seat, &theme).color, cx);
                self.mark(seat, now);
            }
            Event::Portal { entry, .. } => self.start(Effect::Ripple, entry, theme.text, cx),
            Event::Dealt => {
                *self = Self {
                    best: std::mem::take(&mut self.best),
                    camera: std::mem::take(&mut self.camera),
                    level: game.view.rules.level(game.view.board.foods_eaten()),
                    ..Self::default()
                };
                self.write(Line { text: t!(cx, "log-dealt"), at: now, is_death: false, is_mine: false });
                for &seat in game.mine {
                    self.mark(seat, now);
                }
            }
            _ => {}
        }
        self.camera.see(event, now);
        self.best.see(game, &cx.settings);
    }

    fn start(&mut self, effect: Effect, cell: Cell, color: Color, cx: &Context) {
        if !cx.settings.reduced_motion {
            self.effects.add(effect, cell, color, cx.now);
        }
    }

    fn log_meal(&mut self, seat: SeatId, item: Item, cell: Cell, game: GameFrame, cx: &Context) {
        let is_mine = game.mine.contains(&seat);
        if is_mine || !game.has_rivals() {
            let text = t!(cx, "log-ate", item = cx.lang.name("item", item.name()), x = cell.x, y = cell.y);
            self.write(Line { text, at: cx.now, is_death: false, is_mine });
        }
        let rules = &game.view.rules;
        let foods = game.view.board.foods_eaten();
        let level = rules.level(foods);
        if level > self.level {
            let text = t!(cx, "log-level", level = level, speed = rules.speed(foods));
            self.write(Line { text, at: cx.now, is_death: false, is_mine: true });
        }
        self.level = level;
    }

    fn log_death(&mut self, death: Death, game: GameFrame, cx: &Context) {
        // Both snakes of a head-on die, and one line says so.
        let is_other_half = |other: &Corpse| {
            other.died == cx.now && Some(other.seat) == death.by && other.killer == Some(death.seat)
        };
        let is_told =
            matches!(death.cause, Cause::HeadOn | Cause::Swap) && self.corpses.iter().any(is_other_half);
        if !is_told && game.roster.player(death.seat).is_some() {
            let is_mine = game.mine.iter().any(|&seat| seat == death.seat || Some(seat) == death.by);
            let kind = if is_mine && !game.has_rivals() { "death" } else { "feed" };
            self.write(Line { text: game.describe(kind, death, cx), at: cx.now, is_death: true, is_mine });
        }
    }

    /// Bursts a snake, and leaves its corpse.
    fn show_death(&mut self, death: Death, body: &[Cell], game: GameFrame, cx: &Context) {
        let theme = game.theme(cx);
        let color = game.skin(death.seat, &theme).color;
        self.start(Effect::Ripple, death.cell, theme.danger, cx);
        self.start(Effect::Burst(12), death.cell, color, cx);
        if game.view.rules.format != Format::Game {
            for &cell in body.iter().step_by(2).take(30) {
                self.start(Effect::Burst(3), cell, color, cx);
            }
        }
        self.corpses.retain(|corpse| corpse.seat != death.seat);
        let grid = game.view.board.grid();
        let neck_to_head = body.get(1).and_then(|&neck| grid.direction(neck, body[0]));
        if death.cause != Cause::Left
            && let Some(snake) = lay(grid, body, neck_to_head.unwrap_or(game.view.pose(death.seat).facing))
        {
            self.corpses.push(Corpse { seat: death.seat, snake, killer: death.by, died: cx.now });
        }
    }

    /// Points a snake out for the next moments.
    fn mark(&mut self, seat: SeatId, now: Moment) {
        self.marked.retain(|marked| marked.seat != seat);
        self.marked.push(Marker { seat, until: now + MARKER_TIME });
    }

    /// A seat's snake, or what was left of its last one.
    pub(crate) fn body<'a>(&'a self, game: GameFrame<'a>, seat: SeatId) -> Option<&'a Snake> {
        game.view
            .board
            .snake(seat)
            .or_else(|| self.corpses.iter().find(|corpse| corpse.seat == seat).map(|corpse| &corpse.snake))
    }

    fn write(&mut self, line: Line) {
        self.log.push_back(line);
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, viewport: &Viewport, game: GameFrame, cx: &Context) {
        let board = &game.view.board;
        let theme = &viewport.theme;
        // The last crash of a game stays on screen. Any other would look like an obstacle.
        let stays = !game.view.rules.respawns() && board.snakes().next().is_none();
        let last_death = self.corpses.last().map(|corpse| corpse.died);
        let corpses = self.corpses.iter().filter_map(|&Corpse { seat, ref snake, died, .. }| {
            let faded = if stays && Some(died) == last_death {
                0.25
            } else {
                0.4 + 0.6 * cx.now.since(died).div_duration_f32(CORPSE_TIME)
            };
            (faded < 1.0).then(|| Figure {
                faded,
                dead: true,
                ..Figure::still(snake, game.skin(seat, theme))
            })
        });
        let mut figures: Vec<_> = corpses.collect();
        figures.extend(board.snakes().map(|(seat, snake)| game.figure(seat, snake, theme)));
        tiny_sort::stable::sort_by_key(&mut figures, |figure| {
            (!figure.dead, figure.faded > 0.0, figure.skin.mine)
        });
        viewport.draw(canvas, board, &figures);
        canvas.clipped(viewport.area, |canvas| {
            for (seat, arrival) in board.arrivals() {
                let centre = viewport.centre(arrival.cell);
                let color = game.skin(seat, theme).color;
                canvas.ring(centre, viewport.cell * 0.55, (viewport.cell * 0.08).max(1.0), color.faded(0.7));
                canvas.chevron(centre, viewport.way(arrival.heading), viewport.cell * 0.22, color);
            }
            self.effects.draw(canvas, viewport, cx.now);
        });
        // A crown on a head at the edge may reach a little beyond the board.
        canvas.clipped(inset(viewport.area, -10.0), |canvas| insignia::draw_insignia(canvas, viewport, game));
    }
}
