//! The confirmed board, and the prediction that replays unconfirmed turns on a copy of it.

use crate::event_queue::EventQueue;
use crate::party::Outfits;
use crate::steering::Steering;
use crate::view::Dashes;
use crate::{Event, Review, View};
use snake_protocol::rules::{
    BadChange, Board, Cell, Change, Death, Direction, Journal, MAX_SEATS, SHORTEST_STEP_US, SeatId, Stride,
    Tick, boost, predict_dash, predict_step,
};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Deal, Diff, Phase};
use std::collections::VecDeque;
use std::time::Duration;

/// Further ahead than this a guess is worth less than a still picture.
const HORIZON: Duration = Duration::from_millis(600);
/// How long a step takes to slide in a game whose steps keep no schedule.
const UNTIMED_SLIDE: Duration = Duration::from_millis(80);
/// How much of the past a review shows, and the fewest and most frames that it may take.
const REVIEW: Duration = Duration::from_secs(3);
const REVIEW_FRAMES: std::ops::RangeInclusive<usize> = 8..=60;
/// A predicted meal that the server has not confirmed after this many ticks did not happen.
const MEAL_TICKS: u32 = 8;

/// A local player's meal that was reported when it was predicted, and must not be reported again.
struct PredictedMeal {
    seat: SeatId,
    cell: Cell,
    tick: Tick,
}

impl PredictedMeal {
    fn is(&self, event: &Event) -> bool {
        matches!(*event, Event::Ate { seat, cell, .. } if seat == self.seat && cell == self.cell)
    }
}

pub(crate) struct World {
    confirmed: Board,
    /// When the confirmed tick was due, on the room's clock.
    last_due: Option<Moment>,
    /// When the next tick is due, on the room's clock.
    next_due: Option<Moment>,
    /// When the confirmed tick arrived, on our clock.
    arrived: Moment,
    view: View,
    /// Whether the view rests on something that has changed since.
    stale: bool,
    steering: Vec<Steering>,
    predicted_meals: Vec<PredictedMeal>,
    history: VecDeque<Board>,
}

impl World {
    /// With `same_game`, turns under way in the `previous` world carry over.
    pub(crate) fn new(deal: Deal, previous: Option<World>, same_game: bool) -> Result<Self, BadChange> {
        let confirmed = deal.board.board()?;
        let mut world = Self {
            view: View::new(deal.mode, deal.rules, deal.par, confirmed.clone()),
            confirmed,
            last_due: None,
            next_due: None,
            arrived: Moment::START,
            stale: true,
            steering: previous.map(|world| world.steering).unwrap_or_default(),
            predicted_meals: Vec::new(),
            history: VecDeque::new(),
        };
        if !same_game {
            world.forget_turns();
        }
        Ok(world)
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn confirmed(&self) -> &Board {
        &self.confirmed
    }

    pub(crate) fn next_due(&self) -> Option<Moment> {
        self.next_due
    }

    pub(crate) fn review(&self, seat: SeatId) -> Option<&Review> {
        self.steering.iter().find(|steering| steering.seat == seat)?.review.as_ref()
    }

    /// Whether this is the latest death of a local player, who has not been back since.
    pub(crate) fn keeps_player_out(&self, death: &Death) -> bool {
        self.review(death.seat).is_some_and(|review| review.death == *death)
            && self.confirmed.snake(death.seat).is_none()
    }

    pub(crate) fn seat(&mut self, seats: &[SeatId]) {
        if !self.steering.iter().map(|steering| &steering.seat).eq(seats) {
            self.steering = seats.iter().take(MAX_SEATS.into()).copied().map(Steering::new).collect();
        }
    }

    pub(crate) fn forget_turns(&mut self) {
        for steering in &mut self.steering {
            steering.reset();
        }
    }

    pub(crate) fn schedule(&mut self, next_due: Option<Moment>) {
        self.next_due = next_due;
        self.stale = true;
    }

    pub(crate) fn press(
        &mut self,
        seat: SeatId,
        sequence: u8,
        direction: Direction,
    ) -> Option<(Tick, Stride)> {
        let steering = self.steering.iter_mut().find(|steering| steering.seat == seat)?;
        let next = self.view.next_stride(seat);
        let stamp = steering.press(next, &self.view.board, &self.view.rules, sequence, direction)?;
        self.stale = true;
        Some(stamp)
    }

    /// Notes how a boost key is. Returns the tick to tell the server, if this is news to it.
    pub(crate) fn boost(&mut self, seat: SeatId, sequence: u8, is_held: bool) -> Option<Tick> {
        if !self.view.rules.boost {
            return None;
        }
        let steering = self.steering.iter_mut().find(|steering| steering.seat == seat)?;
        let tick = steering.boost.set(is_held, sequence, self.view.board.tick())?;
        self.stale = true;
        Some(tick)
    }

    pub(crate) fn dress(&mut self, outfits: Outfits) {
        self.view.outfits = outfits;
    }

    /// Takes the answer to a turn or probe, and returns whether it was a late turn.
    pub(crate) fn answered(&mut self, sequence: u8, reached: Option<Moment>, queued: bool) -> bool {
        let latest = self.confirmed.tick();
        let step = Duration::from_micros(self.confirmed.step_us().into());
        let lateness_ms = |tick: Tick| {
            let deadline = self.last_due? - step.saturating_mul(latest.since(tick));
            if tick > latest || deadline == Moment::START {
                return None;
            }
            Some(reached?.since(deadline).as_millis().clamp(1, 99_999) as u32)
        };
        if !queued {
            self.stale = true;
        }
        self.steering.iter_mut().any(|steering| steering.answered(sequence, queued, lateness_ms))
    }

    /// Applies the server's next tick.
    pub(crate) fn confirm(
        &mut self,
        diff: &Diff,
        arrived: Moment,
        events: &mut EventQueue,
    ) -> Result<(), BadChange> {
        self.remember();
        for steering in &mut self.steering {
            steering.confirm_tick(&self.confirmed, &self.view.rules);
        }
        diff.apply(&mut self.confirmed, |board, change| {
            if let Change::Die(death) = *change
                && let Some(steering) = self.steering.iter_mut().find(|steering| steering.seat == death.seat)
                && board.snake(death.seat).is_some()
            {
                let frames = last_frames(&self.history, board, death.seat, &self.view);
                steering.review =
                    Some(Review { death, presses: steering.died(frames[0].board.tick()), frames });
            }
            let Some(event) = Event::of(board, change) else { return };
            match self.predicted_meals.iter().position(|meal| meal.is(&event)) {
                Some(position) => {
                    self.predicted_meals.swap_remove(position);
                }
                None => events.push(event),
            }
        })?;
        self.predicted_meals.retain(|meal| self.confirmed.tick().since(meal.tick) < MEAL_TICKS);
        self.last_due = self.next_due;
        if let Some(due) = &mut self.next_due {
            *due += Duration::from_micros(self.confirmed.step_us().into());
        }
        self.arrived = arrived;
        self.stale = true;
        Ok(())
    }

    /// Brings the view to the present: to `lead_time` on the room's clock if given, or else to the confirmed tick.
    pub(crate) fn update(
        &mut self,
        now: Moment,
        frame: Duration,
        lead_time: Option<Moment>,
        phase: Phase,
        events: &mut EventQueue,
    ) {
        let shown = self.view.board.tick();
        if let Some(lead_time) = lead_time
            && let Some(next_due) = self.next_due
        {
            let until = lead_time.min(next_due + HORIZON);
            let step_ends = self.predict(until, next_due, events);
            let at_rest = phase == Phase::Countdown && self.view.board.tick() == self.confirmed.tick();
            let left = step_ends.since(until).div_duration_f32(step_time(&self.view.board));
            self.view.slide = if at_rest { 1.0 } else { (1.0 - left).max(0.0) };
            self.view.frozen = until < lead_time;
        } else {
            if self.stale || self.view.dashes != Dashes::Behind {
                // No tick is due by the start of the clock, so this shows the confirmed one.
                self.predict(Moment::START, Moment::START + Duration::MAX, events);
            }
            self.view.dashes = Dashes::Behind;
            let timed = self.next_due.is_some() || phase != Phase::Playing;
            let slide = if timed { step_time(&self.confirmed) } else { UNTIMED_SLIDE };
            self.view.slide = now.since(self.arrived).div_duration_f32(slide).min(1.0);
            self.view.frozen = false;
        }
        self.view.ease(frame);
        if self.view.board.tick() > shown {
            for event in Event::portals(&self.view.board) {
                events.push(event);
            }
        }
    }

    /// Shows the last tick that is due by `until`, and returns when the one after it is due.
    fn predict(&mut self, until: Moment, mut due: Moment, events: &mut EventQueue) -> Moment {
        let ahead = self.view.board.tick().since(self.confirmed.tick());
        let step_ends = due + step_time(&self.confirmed).saturating_mul(ahead);
        let is_dash_due =
            self.view.dashes != Dashes::Made && self.is_dash_due(&self.view.board, until, step_ends);
        let is_same_pace = self.view.board.step_us() == self.confirmed.step_us();
        if !self.stale
            && until < step_ends
            && is_same_pace
            && !is_dash_due
            && self.view.dashes != Dashes::Behind
        {
            return step_ends;
        }
        for steering in &mut self.steering {
            steering.rewind();
        }
        let mut board = self.confirmed.clone();
        let dashes = loop {
            let is_shown = board.tick() == self.view.board.tick();
            if is_shown && self.view.dashes != Dashes::Made {
                self.view.absorb(&board);
            }
            let is_dash_due = self.is_dash_due(&board, until, due);
            if is_dash_due {
                self.predict_move(Stride::Dash, &mut board, events);
            }
            if is_shown && self.view.dashes == Dashes::Made {
                self.view.absorb(&board);
            }
            if due > until {
                break if is_dash_due { Dashes::Made } else { Dashes::Ahead };
            }
            self.predict_tick(&mut board, events);
            due += step_time(&board);
        };
        self.view.dashes = dashes;
        self.view.board = board;
        self.stale = false;
        self.view.reset_poses(self.view.board.tick().since(self.confirmed.tick()) as usize);
        for steering in &self.steering {
            let pose = self.view.pose_mut(steering.seat);
            pose.unconfirmed = 0;
            if let Some(turn) = steering.predicted.peek() {
                pose.facing = turn.direction;
            }
        }
        due
    }

    /// Whether a snake is boosting, and `until` is past the middle of the step that `ends` then.
    fn is_dash_due(&self, board: &Board, until: Moment, ends: Moment) -> bool {
        self.view.rules.boost
            && ends.since(until) <= step_time(board) / 2
            && board.snakes().any(|(_, snake)| snake.is_boosting)
    }

    /// Plays a step, after which the local snakes boost as their keys say, and the rivals as they did before.
    fn predict_tick(&mut self, board: &mut Board, events: &mut EventQueue) {
        let dashers: Vec<_> = board.snakes().filter(|(_, it)| it.is_boosting).map(|(seat, _)| seat).collect();
        self.predict_move(Stride::Step, board, events);
        let mut boosters = dashers.clone();
        for Steering { seat, boost, .. } in &mut self.steering {
            boosters.retain(|other| other != seat);
            if boost.predicted.take(board.tick()) {
                boosters.push(*seat);
            }
        }
        let mut board = Journal::new(board);
        for seat in boosters {
            boost(&mut board, &self.view.rules, seat, dashers.contains(&seat));
        }
    }

    fn predict_move(&mut self, stride: Stride, board: &mut Board, events: &mut EventQueue) {
        let mut turns = [None; MAX_SEATS as usize];
        for Steering { seat, predicted, .. } in &mut self.steering {
            if let Some(turn) = turns.get_mut(seat.index()) {
                *turn = predicted.take_for(stride, board, &self.view.rules, *seat).map(|turn| turn.direction);
            }
        }
        let changes = match stride {
            Stride::Dash => predict_dash(board, &self.confirmed, &self.view.rules, &turns),
            Stride::Step => predict_step(board, &self.confirmed, &self.view.rules, &turns),
        };
        for change in changes {
            if let Change::Eat { .. } = change
                && let Some(event @ Event::Ate { seat, cell, .. }) = Event::of(board, &change)
                && self.steering.iter().any(|steering| steering.seat == seat)
                && !self.predicted_meals.iter().any(|meal| meal.is(&event))
            {
                self.predicted_meals.push(PredictedMeal { seat, cell, tick: board.tick() });
                events.push(event);
            }
        }
    }

    /// Keeps the confirmed board for a review, if there is a local snake that could need one.
    fn remember(&mut self) {
        if !self.steering.is_empty() {
            let wanted =
                REVIEW.as_micros().checked_div(self.confirmed.step_us().into()).unwrap_or(0) as usize;
            let frames = wanted.clamp(*REVIEW_FRAMES.start(), *REVIEW_FRAMES.end());
            self.history.push_back(self.confirmed.clone());
            self.history.drain(..self.history.len().saturating_sub(frames));
        }
    }
}

/// The remembered boards of the life that ends on `crash`, and then that board.
fn last_frames(history: &VecDeque<Board>, crash: &Board, seat: SeatId, like: &View) -> Vec<View> {
    let lived = history.iter().rev().take_while(|past| past.snake(seat).is_some()).count();
    let boards = history.iter().skip(history.len() - lived).chain([crash]);
    let frame = |board: &Board| {
        let mut view = View::new(like.mode.clone(), like.rules.clone(), like.par, board.clone());
        view.outfits = like.outfits.clone();
        view
    };
    boards.map(frame).collect()
}

/// The time of a step. It has a lower limit, so that no server can make a frame predict very many.
fn step_time(board: &Board) -> Duration {
    Duration::from_micros(board.step_us().max(SHORTEST_STEP_US).into())
}
