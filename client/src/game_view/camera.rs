//! Whose snake the view is about, and the point that it is centred on when the board is too large to show whole.

use super::GameFrame;
use super::sidebar::ranking;
use crate::paint::{Vec2, vec2};
use snake_protocol::rules::{Death, Grid, SeatId};
use snake_protocol::time::Moment;
use snake_session::Event;
use std::time::Duration;

/// The view has covered about two thirds of the way to the head after this long.
const EASE: Duration = Duration::from_millis(90);
/// However far a portal throws the head, the view is never more cells than this behind.
const LONGEST_LAG: f32 = 7.0;
/// How long the view stays on a crash before it moves on to another snake.
const LINGER: Duration = Duration::from_millis(1200);

#[derive(Clone, Copy)]
struct Crash {
    death: Death,
    at: Moment,
}

#[derive(Default)]
pub(crate) struct Camera {
    /// Whether the last frame had a choice between a part of the board and the whole.
    pub(super) can_switch: bool,
    subject: Option<SeatId>,
    /// The subject's death, until the view moves on.
    crash: Option<Crash>,
    /// In cells. With none, the view jumps to its subject.
    focus: Option<Vec2>,
    moved_at: Option<Moment>,
}

impl Camera {
    /// The seat that is followed.
    pub(crate) fn subject(&self) -> Option<SeatId> {
        self.subject
    }

    /// The middle of the view, in cells.
    pub(super) fn focus(&self, grid: &Grid) -> Vec2 {
        self.focus.unwrap_or((size_of(grid) - 1.0) / 2.0)
    }

    pub(super) fn see(&mut self, event: &Event, now: Moment) {
        match *event {
            Event::Died { death, .. } if self.subject == Some(death.seat) => {
                self.crash = Some(Crash { death, at: now });
            }
            Event::Dealt => *self = Self { subject: self.subject, ..Self::default() },
            _ => {}
        }
    }

    /// Whether the player may choose whom to follow: they watch, or are out of a round whose crash they have seen.
    pub(crate) fn is_free(&self, game: GameFrame) -> bool {
        let respawns = game.view.rules.respawns() && !game.mine.is_empty();
        let shows_own_crash = self.crash.is_some_and(|crash| game.mine.contains(&crash.death.seat));
        let has_choice = game.has_rivals() && game.view.board.snakes().next().is_some();
        has_choice && !respawns && !shows_own_crash && game.own_cells().next().is_none()
    }

    /// Follows the living snake that is `by` seats further on.
    pub(crate) fn choose(&mut self, by: isize, game: GameFrame) {
        let living: Vec<_> = game.view.board.snakes().map(|(seat, _)| seat).collect();
        if living.is_empty() {
            return;
        }
        let present = living.iter().position(|&seat| Some(seat) == self.subject);
        let next = present.map_or(0, |at| (at as isize + by).rem_euclid(living.len() as isize) as usize);
        self.subject = Some(living[next]);
        self.crash = None;
    }

    /// Brings the subject and the focus up to date.
    pub(super) fn update(&mut self, game: GameFrame, now: Moment) {
        self.find_subject(game, now);
        let elapsed = now.since(self.moved_at.replace(now).unwrap_or(now));
        let Some(head) = self.subject.and_then(|seat| head_of(game, seat)) else { return };
        let grid = game.view.board.grid();
        let mut lag = self.focus.unwrap_or(head) - head;
        if grid.wrap {
            lag -= (lag / size_of(grid)).round() * size_of(grid);
        }
        let kept = (-elapsed.div_duration_f32(EASE)).exp();
        self.focus = Some(head + (lag * kept).clamp_length_max(LONGEST_LAG));
    }

    fn find_subject(&mut self, game: GameFrame, now: Moment) {
        let is_on_board = |seat: &SeatId| head_of(game, *seat).is_some();
        let own = game.mine.iter().copied().find(is_on_board);
        if let Some(seat) = own.or(self.subject.filter(is_on_board)) {
            self.subject = Some(seat);
            self.crash = None;
            return;
        }
        if game.view.rules.respawns() {
            // A snake that will be back is waited for.
            let is_seated = |seat: &SeatId| game.roster.player(*seat).is_some();
            if let Some(seat) = game.mine.first().copied().or(self.subject.filter(is_seated)) {
                self.subject = Some(seat);
                return;
            }
        }
        if self.crash.is_some_and(|crash| now < crash.at + LINGER) {
            return;
        }
        let killer = self.crash.take().and_then(|crash| crash.death.killer()).filter(is_on_board);
        let leader = || ranking(game, None).into_iter().map(|player| player.seat).find(is_on_board);
        self.subject = killer.or_else(leader).or(self.subject);
    }
}

fn size_of(grid: &Grid) -> Vec2 {
    vec2(grid.width.into(), grid.height.into())
}

/// Where a seat's head is drawn, or is about to appear.
fn head_of(game: GameFrame, seat: SeatId) -> Option<Vec2> {
    let board = &game.view.board;
    if let Some(snake) = board.snake(seat) {
        return Some(game.view.head_position(snake).into());
    }
    let (_, arrival) = board.arrivals().find(|&(arriving, _)| arriving == seat)?;
    Some(vec2(arrival.cell.x.into(), arrival.cell.y.into()))
}
