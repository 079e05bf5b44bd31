//! Playing a replay file: pause, step, seek and speed.
//!
//! The file stays in memory as it is, and a message is decoded whenever it is played.

mod index;
mod scene;

use crate::{Event, Party, View};
use index::Index;
use scene::{Scene, drop_check_sums};
use snake_protocol::rules::Tick;
use snake_protocol::wire::{Encoding, Replay, ReplayError, ReplayFrames, Roster, Status};
use std::time::Duration;

/// After a stall, playback goes on from where it was and does not rush to catch up.
const LONGEST_ADVANCE: Duration = Duration::from_millis(250);

/// A replay, and a position in it. Each snapshot and each tick is one frame.
pub struct Playback {
    file: Vec<u8>,
    index: Index,
    position: usize,
    /// How far the current frame has played, in microseconds of the game's own time.
    elapsed_us: f32,
    scene: Scene,
    /// Whether [`Playback::advance_by`] does nothing.
    pub paused: bool,
    /// 1 is the speed that it was played at.
    pub speed: f32,
}

impl Playback {
    /// Opens a replay file at its first frame.
    pub fn open(bytes: &[u8]) -> Result<Self, ReplayError> {
        let index = Index::of(bytes)?;
        let scene = index.keyframe_before(0).scene.clone();
        let mut playback = Self {
            file: bytes.to_vec(),
            index,
            position: 0,
            elapsed_us: 0.0,
            scene,
            paused: false,
            speed: 1.0,
        };
        playback.seek(0);
        Ok(playback)
    }

    /// Whether it runs to the end of the game, and ends there on the server's own check sum.
    pub fn is_whole(&self) -> bool {
        self.index.is_whole()
    }

    /// The current frame and the last, counted from 0.
    pub fn position(&self) -> (usize, usize) {
        (self.position, self.index.last_frame())
    }

    /// The first frame that shows `tick` or a later one.
    pub fn frame_of(&self, tick: Tick) -> usize {
        self.index.frame_of(tick).unwrap_or(0)
    }

    /// What to draw.
    pub fn view(&self) -> &View {
        &self.scene.view
    }

    /// Who was playing at this point.
    pub fn roster(&self) -> &Roster {
        &self.scene.roster
    }

    /// The round at this point, and its outcome once it is over.
    pub fn status(&self) -> &Status {
        &self.scene.status
    }

    /// How a cup stood at this point, and the titles once it is over.
    pub fn party(&self) -> &Party {
        &self.scene.party
    }

    /// Jumps to a frame, or to the last if there are fewer.
    pub fn seek(&mut self, frame: usize) {
        let frame = frame.min(self.index.last_frame());
        let keyframe = self.index.keyframe_before(frame);
        if !(keyframe.frame..=frame).contains(&self.position) {
            self.position = keyframe.frame;
            self.scene = keyframe.scene.clone();
        }
        while self.position < frame {
            self.play_next_frame(None);
        }
        self.elapsed_us = self.step_us();
        self.scene.view.reset_poses(0);
        self.scene.view.slide = 1.0;
    }

    /// [`Playback::seek`], which also returns the deaths in that frame, since its board no longer has those snakes.
    pub fn seek_with_deaths(&mut self, frame: usize) -> Vec<Event> {
        let frame = frame.min(self.index.last_frame());
        let mut events = Vec::new();
        if frame > 0 {
            self.seek(frame - 1);
            self.play_next_frame(Some(&mut events));
        }
        self.seek(frame);
        events.retain(|event| matches!(event, Event::Died { .. }));
        events
    }

    /// Lets time pass, and returns what happened in it.
    pub fn advance_by(&mut self, elapsed: Duration) -> Vec<Event> {
        let mut events = Vec::new();
        if self.paused {
            return events;
        }
        self.elapsed_us += elapsed.min(LONGEST_ADVANCE).as_micros() as f32 * self.speed;
        while self.elapsed_us > self.step_us() && self.position < self.index.last_frame() {
            self.elapsed_us -= self.step_us();
            self.play_next_frame(Some(&mut events));
            events.extend(Event::portals(&self.scene.view.board));
        }
        self.scene.view.reset_poses(0);
        self.scene.view.slide = (self.elapsed_us / self.step_us()).min(1.0);
        events
    }

    fn step_us(&self) -> f32 {
        Replay::step_us(&self.scene.view.board, &self.scene.view.rules) as f32
    }

    fn play_next_frame(&mut self, mut events: Option<&mut Vec<Event>>) {
        self.position += 1;
        for bytes in ReplayFrames::within(&self.file, self.index.bytes_of(self.position)) {
            // The index ends before the first message that does not decode or apply.
            if let Ok(mut message) = Encoding::Binary.decode_server(bytes) {
                drop_check_sums(&mut message);
                let _ = self.scene.apply(message, events.as_deref_mut());
            }
        }
    }
}

#[cfg(test)]
mod tests;
