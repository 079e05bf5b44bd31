//! Playing a replay file: pause, step, seek and speed.

use super::{Event, View};
use snake_protocol::rules::{Board, Tick};
use snake_protocol::wire::{Replay, ReplayError, Roster, ServerMessage, Status};

/// A replay, and a position in it. Each snapshot and each tick is one frame.
pub struct Playback {
    messages: Vec<ServerMessage>,
    /// For each frame: its message, and the tick that it shows.
    frames: Vec<(usize, Tick)>,
    whole: bool,
    position: usize,
    elapsed_us: f32,
    view: View,
    roster: Roster,
    status: Status,
    /// Whether [`Playback::advance`] does nothing.
    pub paused: bool,
    /// 1 is the speed that it was played at.
    pub speed: f32,
}

impl Playback {
    /// Opens a replay file at its first frame.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        let Replay { mut messages, final_sum, .. } = Replay::read(bytes)?;
        let (mut frames, mut board, mut first) = (Vec::new(), None::<Board>, None);
        let sound = messages.iter().enumerate().take_while(|&(index, message)| {
            match (message, &mut board) {
                (ServerMessage::Snapshot(deal), _) => {
                    board = deal.board.board().ok();
                    first = first.take().or(board
                        .clone()
                        .map(|board| View::new(String::new(), deal.rules.clone(), None, board)));
                }
                (ServerMessage::Tick(diff), Some(board)) => {
                    if diff.apply(board, |_, _| {}).is_err() {
                        return false;
                    }
                }
                _ => return true,
            }
            frames.extend(board.as_ref().map(|board| (index, board.tick())));
            board.is_some()
        });
        let sound = sound.count();
        let whole = sound == messages.len()
            && final_sum.is_some()
            && final_sum == board.map(|board| board.check_sum());
        messages.truncate(sound);
        let (view, roster, status) = (first.ok_or(ReplayError::Empty)?, Roster::default(), Status::default());
        let mut playback = Self {
            messages,
            frames,
            whole,
            position: 0,
            elapsed_us: 0.0,
            view,
            roster,
            status,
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
    pub(crate) fn frame_of(&self, tick: Tick) -> usize {
        self.frames.iter().position(|&(_, shown)| shown >= tick).unwrap_or(0)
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
    pub fn advance(&mut self, elapsed_us: u64) -> Vec<Event> {
        let mut events = Vec::new();
        if !self.paused {
            self.elapsed_us += elapsed_us.min(250_000) as f32 * self.speed;
            while self.elapsed_us > self.step_us() && self.position + 1 < self.frames.len() {
                self.elapsed_us -= self.step_us();
                self.position += 1;
                self.play(self.frames[self.position].0, &mut |event| events.push(event));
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
        let end = self.frames.get(self.position + 1).map_or(self.messages.len(), |frame| frame.0);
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
                        Event::of(board, change).into_iter().for_each(&mut *report)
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
