//! The confirmed board, and the prediction that replays unconfirmed turns on a copy of it.

use super::steering::Steering;
use super::{Event, Review, View};
use snake_protocol::rules::{
    BadChange, Board, Cell, Change, Death, Direction, MAX_SEATS, SHORTEST_STEP_US, SeatId, Tick, predict_step,
};
use snake_protocol::wire::{Deal, Diff, Phase};
use std::collections::VecDeque;

/// Further ahead than this a guess is worth less than a still picture.
const HORIZON_US: u64 = 600_000;
/// The slide of a step that no clock foretold.
const UNTIMED_SLIDE_US: u64 = 80_000;
const REVIEW_US: u64 = 3_000_000;
const REVIEW_FRAMES: std::ops::RangeInclusive<u64> = 8..=60;

pub(super) struct World {
    confirmed: Board,
    /// When the confirmed tick was due and when the next is, on the room's clock.
    last_due_us: u64,
    due_us: Option<u64>,
    /// When the confirmed tick arrived, on ours.
    arrived_us: u64,
    view: View,
    /// Whether the view rests on something that has changed since.
    stale: bool,
    steering: Vec<Steering>,
    /// Local meals that were reported when predicted, and must not be again.
    foretold: Vec<(SeatId, Cell, Tick)>,
    history: VecDeque<Board>,
}

impl World {
    /// With `same_game`, turns under way in the `previous` world carry over.
    pub(super) fn new(deal: Deal, previous: Option<World>, same_game: bool) -> Result<Self, BadChange> {
        let confirmed = deal.board.board()?;
        let mut world = Self {
            view: View::new(deal.mode, deal.rules, deal.par, confirmed.clone()),
            confirmed,
            last_due_us: 0,
            due_us: None,
            arrived_us: 0,
            stale: true,
            steering: previous.map(|world| world.steering).unwrap_or_default(),
            foretold: Vec::new(),
            history: VecDeque::new(),
        };
        if !same_game {
            world.forget_turns();
        }
        Ok(world)
    }

    pub(super) fn view(&self) -> &View {
        &self.view
    }

    pub(super) fn confirmed(&self) -> &Board {
        &self.confirmed
    }

    pub(super) fn due_us(&self) -> Option<u64> {
        self.due_us
    }

    pub(super) fn review(&self, seat: SeatId) -> Option<&Review> {
        self.steering.iter().find(|steering| steering.seat == seat)?.review.as_ref()
    }

    /// Whether this is the latest death of a local player, who has not been back since.
    pub(super) fn keeps_player_out(&self, death: &Death) -> bool {
        self.review(death.seat).is_some_and(|review| review.death == *death)
            && self.confirmed.snake(death.seat).is_none()
    }

    pub(super) fn seat(&mut self, seats: &[SeatId]) {
        if !self.steering.iter().map(|steering| &steering.seat).eq(seats) {
            self.steering = seats.iter().take(MAX_SEATS.into()).copied().map(Steering::new).collect();
        }
    }

    pub(super) fn forget_turns(&mut self) {
        self.steering.iter_mut().for_each(Steering::reset);
    }

    pub(super) fn schedule(&mut self, next_tick_us: Option<u64>) {
        (self.due_us, self.stale) = (next_tick_us, true);
    }

    pub(super) fn press(&mut self, seat: SeatId, sequence: u8, direction: Direction) -> Option<Tick> {
        let steering = self.steering.iter_mut().find(|steering| steering.seat == seat)?;
        let tick = steering.press(&self.view.board, &self.view.rules, sequence, direction)?;
        self.stale = true;
        Some(tick)
    }

    /// Takes the answer to a turn or probe, and returns whether it was a late turn.
    pub(super) fn answered(&mut self, sequence: u8, arrived_us: Option<u64>, queued: bool) -> bool {
        let (now, step_us) = (self.confirmed.tick(), u64::from(self.confirmed.step_us()));
        let lateness_ms = |tick: Tick| {
            let deadline_us = self.last_due_us.checked_sub(u64::from(now.since(tick)) * step_us)?;
            let late_us = arrived_us.filter(|_| tick <= now && deadline_us > 0)?.saturating_sub(deadline_us);
            Some((late_us / 1000).clamp(1, 99_999) as u32)
        };
        self.stale |= !queued;
        self.steering.iter_mut().any(|steering| steering.answered(sequence, queued, lateness_ms))
    }

    /// Applies the server's next tick.
    pub(super) fn confirm(
        &mut self,
        diff: &Diff,
        at_us: u64,
        events: &mut VecDeque<Event>,
    ) -> Result<(), BadChange> {
        self.remember();
        self.steering.iter_mut().for_each(|steering| steering.confirm(&self.confirmed, &self.view.rules));
        diff.apply(&mut self.confirmed, |board, change| {
            if let Change::Die(death) = *change
                && let Some(steering) = self.steering.iter_mut().find(|steering| steering.seat == death.seat)
                && board.snake(death.seat).is_some()
            {
                let lived =
                    self.history.iter().rev().take_while(|past| past.snake(death.seat).is_some()).count();
                let boards = self.history.iter().skip(self.history.len() - lived).chain([board]);
                let View { mode, rules, par, .. } = &self.view;
                let frames: Vec<_> =
                    boards.map(|board| View::new(mode.clone(), rules.clone(), *par, board.clone())).collect();
                steering.review =
                    Some(Review { death, presses: steering.died(frames[0].board.tick()), frames });
            }
            let event = Event::of(board, change);
            let foretold = self.foretold.iter().position(|&(by, on, _)| {
                matches!(event, Some(Event::Ate { seat, cell, .. }) if (seat, cell) == (by, on))
            });
            match foretold {
                Some(position) => drop(self.foretold.swap_remove(position)),
                None => events.extend(event),
            }
        })?;
        self.foretold.retain(|&(_, _, tick)| self.confirmed.tick().since(tick) < 8);
        self.last_due_us = self.due_us.unwrap_or(0);
        self.due_us = self.due_us.map(|due| due.saturating_add(self.confirmed.step_us().into()));
        (self.arrived_us, self.stale) = (at_us, true);
        Ok(())
    }

    /// Brings the view to the present: to `lead_us` on the room's clock if given, or else to the confirmed tick.
    pub(super) fn update(
        &mut self,
        now_us: u64,
        frame_us: u64,
        lead_us: Option<u64>,
        phase: Phase,
        events: &mut VecDeque<Event>,
    ) {
        let shown = self.view.board.tick();
        if let Some((lead_us, due_us)) = lead_us.zip(self.due_us) {
            let until_us = lead_us.min(due_us.saturating_add(HORIZON_US));
            let ends_us = self.predict(until_us, due_us, events);
            let at_rest = phase == Phase::Countdown && self.view.board.tick() == self.confirmed.tick();
            let left = ends_us.saturating_sub(until_us) as f32 / step_us(&self.view.board) as f32;
            self.view.slide = if at_rest { 1.0 } else { (1.0 - left).max(0.0) };
            self.view.frozen = until_us < lead_us;
        } else {
            if self.stale {
                self.predict(0, u64::MAX, events);
            }
            let timed = self.due_us.is_some() || phase != Phase::Playing;
            let slide_us = if timed { step_us(&self.confirmed) } else { UNTIMED_SLIDE_US };
            self.view.slide = (now_us.saturating_sub(self.arrived_us) as f32 / slide_us as f32).min(1.0);
            self.view.frozen = false;
        }
        self.view.ease(frame_us);
        if self.view.board.tick() > shown {
            events.extend(Event::portals(&self.view.board));
        }
    }

    /// Shows the last tick that is due by `until_us`, and returns when the one after it is due.
    fn predict(&mut self, until_us: u64, due_us: u64, events: &mut VecDeque<Event>) -> u64 {
        let ahead = u64::from(self.view.board.tick().since(self.confirmed.tick()));
        let ends_us = due_us.saturating_add(ahead * step_us(&self.confirmed));
        if !self.stale && until_us < ends_us && self.view.board.step_us() == self.confirmed.step_us() {
            return ends_us;
        }
        self.steering.iter_mut().for_each(Steering::rewind);
        let (mut board, mut due_us) = (self.confirmed.clone(), due_us);
        loop {
            if board.tick() == self.view.board.tick() {
                self.view.absorb(&board);
            }
            if due_us > until_us {
                break;
            }
            self.predict_one(&mut board, events);
            due_us = due_us.saturating_add(step_us(&board));
        }
        (self.view.board, self.stale) = (board, false);
        self.view.reset_poses(self.view.board.tick().since(self.confirmed.tick()) as usize);
        for steering in &self.steering {
            let pose = self.view.pose_mut(steering.seat);
            pose.unconfirmed = 0;
            pose.facing = steering.predicted.peek().map_or(pose.facing, |turn| turn.direction);
        }
        due_us
    }

    fn predict_one(&mut self, board: &mut Board, events: &mut VecDeque<Event>) {
        let mut turns = [None; MAX_SEATS as usize];
        for Steering { seat, predicted, .. } in &mut self.steering {
            if let Some(turn) = turns.get_mut(seat.index()) {
                *turn = predicted.take(board, &self.view.rules, *seat).map(|turn| turn.direction);
            }
        }
        for change in predict_step(board, &self.confirmed, &self.view.rules, &turns) {
            if let Change::Eat { .. } = change
                && let Some(event @ Event::Ate { seat, cell, .. }) = Event::of(board, &change)
                && self.steering.iter().any(|steering| steering.seat == seat)
                && !self.foretold.iter().any(|&(by, on, _)| (by, on) == (seat, cell))
            {
                self.foretold.push((seat, cell, board.tick()));
                events.push_back(event);
            }
        }
    }

    fn remember(&mut self) {
        if !self.steering.is_empty() {
            let wanted = REVIEW_US.checked_div(self.confirmed.step_us().into()).unwrap_or(0);
            let frames = wanted.clamp(*REVIEW_FRAMES.start(), *REVIEW_FRAMES.end()) as usize;
            self.history.push_back(self.confirmed.clone());
            self.history.drain(..self.history.len().saturating_sub(frames));
        }
    }
}

/// The floor bounds the work that a server's pace can cause.
fn step_us(board: &Board) -> u64 {
    board.step_us().max(SHORTEST_STEP_US).into()
}
