//! The boards of a clip, taken from a game as it is played or from a replay.

use crate::game_view::GameFrame;
use snake_protocol::rules::{SeatId, Tick};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Replay, Roster};
use snake_session::{Event, Playback, View};
use std::collections::VecDeque;
use std::time::Duration;

/// The time from one shot to the next.
pub(super) const SHOT: Duration = Duration::from_millis(50);
/// How much of a game is kept while it is played.
const KEPT: Duration = Duration::from_secs(10);
/// Shots go on for this long after the last move. That shows a crash to its end, and cuts pauses short.
const AFTERMATH: Duration = Duration::from_millis(900);

#[derive(Clone)]
pub(super) struct Shot {
    /// When it was taken, on a clock that stands still while nothing moves.
    pub at: Moment,
    pub view: View,
    /// What has happened since the shot before.
    pub events: Vec<Event>,
}

#[derive(Clone, Default)]
pub(crate) struct Tape {
    pub(super) shots: VecDeque<Shot>,
    pub(super) roster: Roster,
    pub(super) mine: Vec<SeatId>,
}

impl Tape {
    /// So much of a replay from its present frame on. The replay is left where it was.
    pub(crate) fn after(playback: &mut Playback, length: Duration) -> Self {
        let (at, _) = playback.position();
        Self::of_replay(playback, at, at + frames_in(playback, length))
    }

    /// So much of a replay up to its present frame.
    pub(crate) fn before(playback: &mut Playback, length: Duration) -> Self {
        let (at, _) = playback.position();
        let frames = frames_in(playback, length);
        // There is nothing before the first frame, so a stretch near it runs on.
        Self::of_replay(playback, at.saturating_sub(frames), at.max(frames))
    }

    fn of_replay(playback: &mut Playback, first: usize, last: usize) -> Self {
        let (position, end) = playback.position();
        let was_paused = std::mem::replace(&mut playback.paused, false);
        let speed = std::mem::replace(&mut playback.speed, 1.0);
        let mut tape = Self::default();
        playback.seek(first);
        // A stranger's replay may slow down without limit.
        while playback.position().0 < last.min(end) && tape.length() < 2 * KEPT {
            let events = playback.advance_by(SHOT);
            tape.push(SHOT, playback.view().clone(), events);
        }
        if playback.position().0 == end {
            for _ in 0..AFTERMATH.div_duration_f32(SHOT) as usize {
                let events = playback.advance_by(SHOT);
                tape.push(SHOT, playback.view().clone(), events);
            }
        }
        tape.roster = playback.roster().clone();
        playback.seek(position);
        playback.paused = was_paused;
        playback.speed = speed;
        tape
    }

    fn push(&mut self, gap: Duration, view: View, events: Vec<Event>) {
        let at = self.shots.back().map_or(Moment::START, |last| last.at + gap);
        self.shots.push_back(Shot { at, view, events });
    }

    fn length(&self) -> Duration {
        match (self.shots.front(), self.shots.back()) {
            (Some(first), Some(last)) => last.at.since(first.at),
            _ => Duration::ZERO,
        }
    }
}

/// How many frames of a replay last so long, at its present pace.
fn frames_in(playback: &Playback, length: Duration) -> usize {
    let view = playback.view();
    (length.as_micros() / u128::from(Replay::step_us(&view.board, &view.rules))).max(1) as usize
}

/// Keeps the last seconds of the game on screen.
#[derive(Default)]
pub(crate) struct Recorder {
    tape: Tape,
    events: Vec<Event>,
    /// The tick on show, or `None` if a board has just been dealt.
    tick: Option<Tick>,
    /// Whether the tape is of an earlier board. It is kept until something moves on the new one.
    is_of_earlier_board: bool,
    records_until: Moment,
    last_shot: Moment,
}

impl Recorder {
    pub(crate) fn see(&mut self, event: &Event) {
        match event {
            Event::Dealt => {
                self.tick = None;
                self.is_of_earlier_board = true;
                self.records_until = Moment::START;
                self.events.clear();
            }
            Event::Ate { .. } | Event::Died { .. } | Event::Portal { .. } | Event::Scored { .. } => {
                self.events.push(event.clone())
            }
            _ => {}
        }
    }

    /// Call it in every frame, after the events.
    pub(crate) fn update(&mut self, game: GameFrame, now: Moment) {
        let tick = game.view.board.tick();
        if self.tick.replace(tick).is_some_and(|earlier| earlier != tick) {
            self.records_until = now + AFTERMATH;
            if std::mem::take(&mut self.is_of_earlier_board) {
                self.tape.shots.clear();
            }
        }
        let gap = now.since(self.last_shot);
        if now >= self.records_until || gap < SHOT {
            return;
        }
        self.last_shot = now;
        self.tape.push(gap.min(4 * SHOT), game.view.clone(), std::mem::take(&mut self.events));
        while self.tape.length() > KEPT {
            self.tape.shots.pop_front();
        }
        if self.tape.roster != *game.roster {
            self.tape.roster = game.roster.clone();
        }
        game.mine.clone_into(&mut self.tape.mine);
    }

    /// The last seconds, once anything has moved.
    pub(crate) fn tape(&self) -> Option<&Tape> {
        (!self.tape.shots.is_empty()).then_some(&self.tape)
    }
}
