//! What the message over a room's board says, and what it must not hide.

use super::chrome::{boost_hint, steering_hint};
use crate::board::Viewport;
use crate::context::{Context, Device};
use crate::game_view::{BannerLine, GameFrame, KeepClear};
use crate::lang::t;
use crate::paint::{Rect, inset};
use crate::screens::room::cup::{leg_name, match_point};
use crate::screens::room::outcome::headline;
use crate::screens::room::own_results::OwnResults;
use crate::screens::room::solo::goal_line;
use crate::screens::room::stay::Stay;
use snake_protocol::rules::{Clock, Death, Format};
use snake_protocol::wire::Phase;
use std::iter::successors;
use std::time::Duration;

/// How long a death notice stays while the game goes on.
const NOTICE_TIME: Duration = Duration::from_secs(4);
/// The room that a head needs around it for its name tag.
const TAG_ROOM: f32 = 34.0;
/// How far a player looks ahead of a snake that is about to start.
const ROAD_CELLS: usize = 12;

/// What a message is made from.
pub(super) struct Message<'a> {
    pub stay: &'a Stay,
    pub game: GameFrame<'a>,
    pub own: &'a OwnResults,
    pub cx: &'a Context,
}

impl Message<'_> {
    /// The lines to show, which may be none. `count` is the number that a countdown has reached.
    pub(super) fn lines(&self, count: u8) -> Vec<BannerLine> {
        let Self { stay, game, cx, .. } = *self;
        let headline = || headline(stay, cx);
        let death = self.recent_death();
        match stay.phase() {
            Phase::Lobby => self.start_lines(),
            Phase::Countdown => self.countdown_lines(count),
            Phase::RoundOver => {
                let mut lines = vec![BannerLine::new(headline(), 24.0)];
                if let Some(death) = death {
                    lines.extend(self.death_lines(death, 15.0));
                }
                lines
            }
            Phase::GameOver if game.view.rules.restarts => match death {
                Some(death) => self.death_lines(death, 18.0),
                None => {
                    let mut lines = vec![BannerLine::new(headline(), 18.0)];
                    if self.own.has_new_best() {
                        lines.push(BannerLine::new(t!(cx, "new-best"), 14.0));
                    }
                    lines
                }
            },
            Phase::Playing => match death {
                Some(death) if game.view.board.snake(death.seat).is_none() => self.death_lines(death, 18.0),
                _ => self.waiting_lines(),
            },
            Phase::Paused if stay.allows().company => {
                vec![BannerLine::new(t!(cx, "waiting-for-others"), 18.0)]
            }
            Phase::GameOver | Phase::Paused => Vec::new(),
        }
    }

    /// The places that the message should leave in sight: every snake and food before the start, and later the player's own.
    pub(super) fn keep_clear(&self, viewport: &Viewport) -> KeepClear {
        let board = &self.game.view.board;
        let around = |cell| inset(viewport.square(cell), -TAG_ROOM);
        let mut places =
            KeepClear { own: self.game.own_cells().map(around).collect(), ..KeepClear::default() };
        // The status line and the menu's button are above the board.
        places.own.push(Rect { y: 0.0, h: viewport.area.y - 4.0, ..viewport.area });
        if matches!(self.stay.phase(), Phase::Lobby | Phase::Countdown) || board.tick().0 == 0 {
            places.others.extend(board.items().keys().map(|&cell| viewport.square(cell)));
            for (_, snake) in board.snakes() {
                places.others.push(around(snake.head()));
                places.others.extend(snake.cells.iter().map(|&cell| viewport.square(cell)));
            }
            for snake in self.game.mine.iter().filter_map(|&seat| board.snake(seat)) {
                let road = successors(Some(snake.head()), |&cell| board.passage(cell, snake.heading));
                places.road.extend(road.take(ROAD_CELLS).map(|cell| viewport.square(cell)));
            }
        } else if let Some(own) = self.own.latest_death() {
            places.own.push(around(own.death.cell));
        }
        places
    }

    fn steers(&self) -> bool {
        !self.game.mine.is_empty() && !self.game.roster.setup.autopilot
    }

    fn recent_death(&self) -> Option<Death> {
        let own = self.own.latest_death()?;
        (self.cx.now < own.at + NOTICE_TIME && self.steers()).then_some(own.death)
    }

    fn controls_line(&self) -> BannerLine {
        BannerLine::new(steering_hint(self.game, self.cx), 14.0)
    }

    fn start_lines(&self) -> Vec<BannerLine> {
        let Self { game, cx, .. } = *self;
        let mut lines = vec![BannerLine::new(cx.lang.name("mode", &game.view.mode), 28.0)];
        if let Some(about) = cx.lang.about("about", &game.view.mode) {
            lines.push(BannerLine::new(about, 15.0));
        }
        lines.extend(goal_line(game, cx).map(|goal| BannerLine::bright(goal, 15.0)));
        if self.steers() {
            lines.push(self.controls_line());
            lines.extend(boost_hint(game, cx).map(|hint| BannerLine::new(hint, 14.0)));
        }
        if let Some(warning) = self.own.rankings().warning(game.mine, cx) {
            lines.push(BannerLine::new(warning, 14.0));
        }
        let start = match cx.device {
            Device::Keyboard => t!(cx, "start-key"),
            Device::Touch => t!(cx, "start-touch"),
            Device::Pad => t!(cx, "start-pad"),
        };
        lines.push(BannerLine::new(start, 18.0));
        lines
    }

    fn countdown_lines(&self, count: u8) -> Vec<BannerLine> {
        let Self { stay, game, cx, own } = *self;
        let round = stay.session().status().round;
        let mut lines = vec![BannerLine::new(count.to_string(), 40.0)];
        if game.view.rules.format == Format::Rounds {
            lines.push(BannerLine::new(t!(cx, "round", number = round.max(1)), 16.0));
        }
        if let Some(cup) = &stay.session().party().cup {
            lines.push(BannerLine::bright(leg_name(&cup.leg, cx), 18.0));
            lines.extend(match_point(cup, game, cx).map(|call| BannerLine::bright(call, 16.0)));
        }
        if let Some(hint) = boost_hint(game, cx).filter(|_| self.steers()) {
            lines.push(BannerLine::new(hint, 14.0));
        }
        let is_first_start = round <= 1 && game.view.board.tick().0 == 0 && own.latest_death().is_none();
        if is_first_start && self.steers() {
            lines.push(self.controls_line());
            if let Some(warning) = own.rankings().warning(game.mine, cx) {
                lines.push(BannerLine::new(warning, 14.0));
            }
        }
        lines
    }

    /// How a local snake died, in letters of the given size, and how to see why.
    fn death_lines(&self, death: Death, size: f32) -> Vec<BannerLine> {
        let Self { stay, game, cx, own } = *self;
        // With several people at the computer, "you" would not say who.
        let kind = if game.mine.len() > 1 { "feed" } else { "death" };
        let mut lines = vec![BannerLine::new(game.describe(kind, death, cx), size)];
        if own.has_new_best() {
            lines.push(BannerLine::new(t!(cx, "new-best"), 14.0));
        }
        if let Some(verdict) = own.rankings().verdict(&[death.seat], cx) {
            lines.push(BannerLine::new(verdict, 13.0));
        }
        let why = match cx.device {
            Device::Keyboard if !stay.is_shortcut("Y", cx) => return lines,
            Device::Keyboard => t!(cx, "why-key"),
            Device::Touch => t!(cx, "why-touch"),
            Device::Pad => t!(cx, "why-pad"),
        };
        lines.push(BannerLine::new(why, 13.0));
        lines
    }

    /// What a player is told who has not died, in a game that waits for their move or goes on without them.
    fn waiting_lines(&self) -> Vec<BannerLine> {
        let Self { game, cx, own, .. } = *self;
        let board = &game.view.board;
        let rules = &game.view.rules;
        let is_benched = self.steers()
            && !rules.respawns()
            && own.latest_death().is_none()
            && game.mine.iter().all(|&seat| board.snake(seat).is_none());
        if rules.clock == Clock::Moves && rules.step.0 == 0 && board.tick().0 == 0 {
            vec![BannerLine::new(t!(cx, "your-move"), 16.0)]
        } else if is_benched {
            vec![BannerLine::new(t!(cx, "next-round"), 16.0)]
        } else {
            Vec::new()
        }
    }
}
