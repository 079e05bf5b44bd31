//! A game as it is seen, live or replayed: its board, and what events leave on it and in its log.

use crate::context::Context;
use crate::input::way;
use crate::lang::t;
use crate::paint::{Canvas, Color, Rect, Theme, Vec2, vec2};
use crate::scene::{Effect, Effects, Figure, Skin, Stage, lay};
use crate::session::{Event, View};
use crate::sound::Sound;
use snake_protocol::rules::{Cause, Death, Direction, Format, Item, Look, SeatId, Snake};
use snake_protocol::wire::{Kind, Roster};
use std::collections::VecDeque;

const LOG_LINES: usize = 5;
const CORPSE_SECONDS: f64 = 0.7;
const MARKER_SECONDS: f64 = 2.0;

/// One frame of a game, and who is in it.
#[derive(Clone, Copy)]
pub(super) struct Cast<'a> {
    pub view: &'a View,
    pub roster: &'a Roster,
    /// The seats that are steered from this computer.
    pub mine: &'a [SeatId],
}

impl<'a> Cast<'a> {
    pub(super) fn theme(self, cx: &Context) -> Theme {
        cx.theme_for(self.view.rules.look)
    }

    pub(super) fn has_rivals(self) -> bool {
        self.roster.players.len() > 1
    }

    pub(super) fn name(self, seat: SeatId) -> &'a str {
        self.roster.player(seat).map_or("?", |player| &player.name)
    }

    pub(super) fn skin(self, seat: SeatId, theme: &Theme) -> Skin {
        // A lone snake needs no outline, but in these two looks "mine" is the plain one.
        let mine = match self.has_rivals() {
            true => self.mine.contains(&seat),
            false => matches!(theme.look, Look::Terminal | Look::Oled),
        };
        Skin::of(seat, self.roster, mine, theme)
    }

    pub(super) fn figure(self, seat: SeatId, snake: &'a Snake, theme: &Theme) -> Figure<'a> {
        let (pose, tick) = (self.view.pose(seat), self.view.board.tick());
        // A ghost firms up over its last steps, as a warning.
        let faded = match snake.ghost_until.since(tick) {
            _ if !snake.is_ghost(tick) => 0.0,
            0..4 => 0.3,
            _ => 0.6,
        };
        let (slide, drift, skin) = (self.view.slide, pose.drift.into(), self.skin(seat, theme));
        Figure {
            snake,
            skin,
            slide,
            drift,
            unconfirmed: pose.unconfirmed,
            facing: pose.facing,
            faded,
            dead: false,
        }
    }

    /// A death in words. `kind` is `death` for the one who died and `feed` for everybody.
    pub(super) fn describe(self, kind: &str, death: Death, cx: &Context) -> String {
        let (name, by) = (self.name(death.seat), death.by.map_or("?", |seat| self.name(seat)));
        let arguments = [("name", name), ("by", by)].into_iter().collect();
        cx.lang.find(&format!("{kind}-{}", death.cause.name()), &arguments).unwrap_or_default()
    }

    /// The sound of an event, if the player should hear one.
    pub(super) fn sound(self, event: &Event) -> Option<Sound> {
        let near = |seat| self.mine.contains(seat) || !self.has_rivals();
        match event {
            Event::Ate { seat, item: Item::Food, .. } if near(seat) => Some(Sound::Eat),
            Event::Ate { seat, .. } if near(seat) => Some(Sound::Bonus),
            Event::Portal { seat, .. } if near(seat) => Some(Sound::Portal),
            Event::Died { death, .. } if near(&death.seat) => Some(Sound::Death),
            Event::Died { death, .. }
                if self.roster.players.len() <= 8 || death.by.as_ref().is_some_and(near) =>
            {
                Some(Sound::RivalDeath)
            }
            _ => None,
        }
    }
}

/// A line of the log.
pub(super) struct Line {
    pub text: String,
    pub at: f64,
    /// Whether it belongs in the kill feed too.
    pub is_death: bool,
    pub is_mine: bool,
}

#[derive(Default)]
pub(super) struct Show {
    pub log: VecDeque<Line>,
    /// The greatest length that the first local player has reached.
    pub best_length: usize,
    effects: Effects,
    corpses: Vec<(SeatId, Snake, f64)>,
    /// Snakes that are being pointed out, and until when.
    marked: Vec<(SeatId, f64)>,
    level: u32,
}

impl Show {
    pub(super) fn see(&mut self, event: &Event, cast: Cast, cx: &Context) {
        let (theme, now, board, rules) = (cast.theme(cx), cx.now(), &cast.view.board, &cast.view.rules);
        let mut effect = |effect, cell, color| {
            if !cx.settings.reduced_motion {
                self.effects.add(effect, cell, color, now);
            }
        };
        match *event {
            Event::Ate { seat, item, cell, points } => {
                let (is_mine, color) =
                    (cast.mine.contains(&seat), if item == Item::Food { theme.danger } else { theme.gold });
                effect(Effect::Burst(7), cell, color);
                if is_mine && points > 1 {
                    effect(Effect::Points(points), cell, theme.gold);
                }
                if is_mine || !cast.has_rivals() {
                    let item = cx.lang.name("item", item.name());
                    self.write(t!(cx, "log-ate", item = item, x = cell.x, y = cell.y), false, is_mine, now);
                }
                let level = rules.level(board.foods_eaten());
                if level > std::mem::replace(&mut self.level, level) {
                    self.write(
                        t!(cx, "log-level", level = level, speed = rules.speed(board.foods_eaten())),
                        false,
                        true,
                        now,
                    );
                }
            }
            Event::Died { death, ref body } => {
                let color = cast.skin(death.seat, &theme).color;
                effect(Effect::Ripple, death.cell, theme.danger);
                effect(Effect::Burst(12), death.cell, color);
                if rules.format != Format::Game {
                    body.iter().step_by(2).take(30).for_each(|&cell| effect(Effect::Burst(3), cell, color));
                }
                let neck_to_head = body.get(1).and_then(|&neck| board.grid().direction(neck, body[0]));
                let corpse =
                    lay(board.grid(), body, neck_to_head.unwrap_or(cast.view.pose(death.seat).facing));
                self.corpses.retain(|corpse| corpse.0 != death.seat);
                self.corpses.extend(
                    corpse.filter(|_| death.cause != Cause::Left).map(|snake| (death.seat, snake, now)),
                );
                let is_mine = cast.mine.iter().any(|&seat| seat == death.seat || Some(seat) == death.by);
                if cast.roster.player(death.seat).is_some() {
                    let kind = if is_mine && !cast.has_rivals() { "death" } else { "feed" };
                    self.write(cast.describe(kind, death, cx), true, is_mine, now);
                }
            }
            Event::Spawned { seat, cell } => {
                effect(Effect::Ripple, cell, cast.skin(seat, &theme).color);
                self.mark(seat, now);
            }
            Event::Portal { entry, .. } => effect(Effect::Ripple, entry, theme.text),
            Event::Dealt => {
                *self = Self {
                    best_length: self.best_length,
                    level: rules.level(board.foods_eaten()),
                    ..Self::default()
                };
                self.write(t!(cx, "log-dealt"), false, false, now);
                cast.mine.iter().for_each(|&seat| self.mark(seat, now));
            }
            _ => {}
        }
        let length = cast.mine.first().and_then(|&seat| board.snake(seat)).map_or(0, Snake::length);
        self.best_length = self.best_length.max(length);
    }

    /// Points a snake out for the next moments.
    fn mark(&mut self, seat: SeatId, now: f64) {
        self.marked.retain(|marked| marked.0 != seat);
        self.marked.push((seat, now + MARKER_SECONDS));
    }

    /// A seat's snake, or what was left of its last one.
    pub(super) fn body<'a>(&'a self, cast: Cast<'a>, seat: SeatId) -> Option<&'a Snake> {
        cast.view
            .board
            .snake(seat)
            .or_else(|| self.corpses.iter().find(|corpse| corpse.0 == seat).map(|corpse| &corpse.1))
    }

    fn write(&mut self, text: String, is_death: bool, is_mine: bool, at: f64) {
        self.log.push_back(Line { text, at, is_death, is_mine });
        self.log.drain(..self.log.len().saturating_sub(LOG_LINES));
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, stage: &Stage, cast: Cast, cx: &Context) {
        let (board, theme) = (&cast.view.board, &stage.theme);
        // The last crash of a game stays on screen. Any other would look like an obstacle.
        let stays = cast.view.rules.format != Format::Respawn && board.snakes().next().is_none();
        let last_death = self.corpses.last().map(|corpse| corpse.2);
        let corpses = self.corpses.iter().filter_map(|&(seat, ref snake, at)| {
            let faded = if stays && Some(at) == last_death {
                0.25
            } else {
                0.4 + 0.6 * (cx.now() - at) / CORPSE_SECONDS
            };
            (faded < 1.0).then(|| Figure {
                faded: faded as f32,
                dead: true,
                ..Figure::still(snake, cast.skin(seat, theme))
            })
        });
        let mut figures: Vec<_> = corpses.collect();
        figures.extend(board.snakes().map(|(seat, snake)| cast.figure(seat, snake, theme)));
        figures.sort_by_key(|figure| (!figure.dead, figure.faded > 0.0, figure.skin.mine));
        stage.draw(canvas, board, &figures);
        canvas.clipped(stage.area, |canvas| {
            for (seat, arrival) in board.arrivals() {
                let (centre, color) = (stage.centre(arrival.cell), cast.skin(seat, theme).color);
                canvas.ring(centre, stage.cell * 0.55, (stage.cell * 0.08).max(1.0), color.faded(0.7));
                canvas.chevron(centre, way(arrival.heading), stage.cell * 0.22, color);
            }
            self.effects.draw(canvas, stage, cx.now());
        });
    }

    /// Names the snakes, and points out the local ones: all of them if `waiting`, or else those that are new.
    pub(super) fn draw_names(
        &self,
        canvas: &mut Canvas,
        stage: &Stage,
        cast: Cast,
        waiting: bool,
        cx: &Context,
    ) {
        let (board, theme) = (&cast.view.board, &stage.theme);
        let head = |(seat, snake)| (seat, stage.head(&cast.figure(seat, snake, theme)), false);
        let heads = board.snakes().map(head);
        let arrivals = board.arrivals().map(|(seat, arrival)| (seat, stage.centre(arrival.cell), true));
        let labelled =
            stage.cell >= 11.0 && theme.look == Look::Modern || waiting && cast.roster.players.len() <= 8;
        let steering = cast.mine.iter().any(|&seat| board.snake(seat).is_some());
        for (seat, head, arriving) in heads.chain(arrivals).filter(|_| cast.has_rivals()) {
            let fresh = waiting
                || arriving
                || self.marked.iter().any(|&(marked, until)| marked == seat && cx.now() < until);
            // A label hides a few cells, which a bot's name isn't worth while there is steering to do.
            let is_bot = cast.roster.player(seat).is_none_or(|player| player.kind == Kind::Bot);
            let matters =
                if cast.mine.contains(&seat) { cast.mine.len() > 1 } else { !is_bot || fresh || !steering };
            let color = cast.skin(seat, theme).color;
            let body_above = board.snake(seat).is_some_and(|snake| snake.heading == Direction::Down);
            if cast.mine.contains(&seat) && fresh {
                let radius = (stage.cell * 1.1).max(15.0);
                canvas.ring(head, radius + 2.0 * (cx.pulse() * 7.0).sin(), 2.5, theme.tint(Color::WHITE));
                let text = if cast.mine.len() == 1 { t!(cx, "you") } else { cast.name(seat).to_owned() };
                let pen = theme.pen(14.0).color(theme.backdrop).centred();
                let tag =
                    tag(stage, head, body_above, radius + 6.0, vec2(canvas.measure(&text, pen) + 16.0, 22.0));
                canvas.rounded(tag, theme.radius, color);
                canvas.text(&text, tag.center(), pen);
            } else if labelled && !arriving && matters {
                let pen = theme.pen(11.0).color(color.mix(theme.text, 0.5)).centred();
                let size = vec2(canvas.measure(cast.name(seat), pen) + 8.0, 14.0);
                let tag = tag(stage, head, body_above, stage.cell * 0.6, size);
                canvas.rounded(tag, theme.radius, theme.floor.faded(0.55));
                canvas.text(cast.name(seat), tag.center(), pen);
            }
        }
    }
}

/// A place of the given size above a head, or beneath it if the edge or the body is in the way.
fn tag(stage: &Stage, head: Vec2, body_above: bool, gap: f32, size: Vec2) -> Rect {
    let above = head.y - gap - size.y;
    let x = (head.x - size.x / 2.0).min(stage.area.right() - size.x).max(stage.area.x);
    Rect::new(
        x,
        if above < stage.area.y || (body_above && head.y + gap + size.y < stage.area.bottom()) {
            head.y + gap
        } else {
            above
        },
        size.x,
        size.y,
    )
}
