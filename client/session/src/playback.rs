//! Playing a replay file: pause, step, seek and speed.

use crate::{Event, View};
use snake_protocol::rules::{Board, Tick};
use snake_protocol::wire::{Replay, ReplayError, Roster, ServerMessage, Status};
use std::time::Duration;

/// After a stall, playback goes on from where it was and does not rush to catch up.
const LONGEST_ADVANCE: Duration = Duration::from_millis(250);

/// Where a frame begins among the messages, and the tick that it shows.
struct Frame {
    message: usize,
    tick: Tick,
}

/// A replay, and a position in it. Each snapshot and each tick is one frame.
pub struct Playback {
    messages: Vec<ServerMessage>,
    frames: Vec<Frame>,
    whole: bool,
    position: usize,
    /// How far the current frame has played, in microseconds of the game's own time.
    elapsed_us: f32,
    view: View,
    roster: Roster,
    status: Status,
    /// Whether [`Playback::advance_by`] does nothing.
    pub paused: bool,
    /// 1 is the speed that it was played at.
    pub speed: f32,
}

impl Playback {
    /// Opens a replay file at its first frame.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        let Replay { mut messages, final_sum, .. } = Replay::read(bytes)?;
        let mut frames = Vec::new();
        let mut board: Option<Board> = None;
        let mut first_view = None;
        // The replay plays as far as its first message that does not apply.
        let mut sound = messages.len();
        for (index, message) in messages.iter().enumerate() {
            let tick = match (message, &mut board) {
                (ServerMessage::Snapshot(deal), _) => {
                    board = deal.board.board().ok();
                    if first_view.is_none()
                        && let Some(board) = &board
                    {
                        first_view = Some(View::new(String::new(), deal.rules.clone(), None, board.clone()));
                    }
                    board.as_ref().map(Board::tick)
                }
                (ServerMessage::Tick(diff), Some(board)) => {
                    diff.apply(board, |_, _| {}).is_ok().then(|| board.tick())
                }
                _ => continue,
            };
            let Some(tick) = tick else {
                sound = index;
                break;
            };
            frames.push(Frame { message: index, tick });
        }
        let whole = sound == messages.len()
            && final_sum.is_some()
            && final_sum == board.map(|board| board.check_sum());
        messages.truncate(sound);
        let mut playback = Self {
            messages,
            frames,
            whole,
            position: 0,
            elapsed_us: 0.0,
            view: first_view.ok_or(ReplayError::Empty)?,
            roster: Roster::default(),
            status: Status::default(),
            paused: false,
            speed: 1.0,
        };
        playback.seek(0);
        Ok(playback)
    }

    /// Whether it runs to the end of the game, and ends there on the server's own check sum.
    pub fn is_whole(&self) -> bool {
        self.whole
    }

    /// The current frame and the last, counted from 0.
    pub fn position(&self) -> (usize, usize) {
        (self.position, self.frames.len() - 1)
    }

    /// The first frame that shows `tick` or a later one.
    pub fn frame_of(&self, tick: Tick) -> usize {
        self.frames.iter().position(|frame| frame.tick >= tick).unwrap_or(0)
    }

    /// What to draw.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Who was playing at this point.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The round at this point, and its outcome once it is over.
    pub fn status(&self) -> &Status {
        &self.status
    }

    /// Jumps to a frame, or to the last if there are fewer.
    pub fn seek(&mut self, frame: usize) {
        self.position = frame.min(self.frames.len() - 1);
        self.play(0, &mut |_| {});
        self.elapsed_us = self.step_us();
        self.view.slide = 1.0;
    }

    /// Lets time pass, and returns what happened in it.
    pub fn advance_by(&mut self, elapsed: Duration) -> Vec<Event> {
        let mut events = Vec::new();
        if !self.paused {
            self.elapsed_us += elapsed.min(LONGEST_ADVANCE).as_micros() as f32 * self.speed;
            while self.elapsed_us > self.step_us() && self.position + 1 < self.frames.len() {
                self.elapsed_us -= self.step_us();
                self.position += 1;
                self.play(self.frames[self.position].message, &mut |event| events.push(event));
                events.extend(Event::portals(&self.view.board));
            }
            self.view.slide = (self.elapsed_us / self.step_us()).min(1.0);
        }
        events
    }

    fn step_us(&self) -> f32 {
        Replay::step_us(&self.view.board, &self.view.rules) as f32
    }

    /// Applies the messages from `first` up to where the next frame begins.
    fn play(&mut self, first: usize, report: &mut dyn FnMut(Event)) {
        let end = self.frames.get(self.position + 1).map_or(self.messages.len(), |frame| frame.message);
        for message in &self.messages[first..end] {
            // `open` has already seen every snapshot and diff apply.
            match message {
                ServerMessage::Snapshot(deal) => {
                    let Ok(board) = deal.board.board() else { continue };
                    self.view = View::new(deal.mode.clone(), deal.rules.clone(), deal.par, board);
                    report(Event::Dealt);
                }
                ServerMessage::Tick(diff) => {
                    let _ = diff.apply(&mut self.view.board, |board, change| {
                        if let Some(event) = Event::of(board, change) {
                            report(event);
                        }
                    });
                }
                ServerMessage::Roster(roster) => self.roster.clone_from(roster),
                ServerMessage::Status(status) => self.status.clone_from(status),
                _ => {}
            }
        }
        self.view.reset_poses(0);
    }
}
