//! Sound effects, made from a few notes each.

use std::sync::Arc;

/// Samples a second in every effect.
pub(crate) const SAMPLE_RATE: u32 = 44_100;

/// An effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Sound {
    Move,
    Accept,
    Eat,
    Bonus,
    Portal,
    Death,
    RivalDeath,
    Kill,
    Remark,
    Count,
    Go,
    Win,
}

struct Note {
    /// When it starts and how long it lasts, in seconds.
    start: f32,
    length: f32,
    /// Its first and last pitch, in hertz.
    from: f32,
    to: f32,
    loudness: f32,
}

fn note(start: f32, length: f32, from: f32, to: f32, loudness: f32) -> Note {
    Note { start, length, from, to, loudness }
}

impl Sound {
    fn notes(self) -> Vec<Note> {
        match self {
            Self::Move => vec![note(0.0, 0.04, 520.0, 520.0, 0.12)],
            Self::Accept => vec![note(0.0, 0.05, 523.0, 523.0, 0.2), note(0.05, 0.09, 784.0, 784.0, 0.2)],
            Self::Eat => vec![note(0.0, 0.1, 480.0, 960.0, 0.4)],
            Self::Bonus => vec![
                note(0.0, 0.1, 784.0, 784.0, 0.3),
                note(0.06, 0.1, 988.0, 988.0, 0.3),
                note(0.12, 0.2, 1319.0, 1319.0, 0.3),
            ],
            Self::Portal => vec![note(0.0, 0.12, 900.0, 300.0, 0.2), note(0.08, 0.14, 300.0, 1100.0, 0.2)],
            Self::Death => vec![note(0.0, 0.45, 300.0, 55.0, 0.45), note(0.0, 0.3, 317.0, 70.0, 0.3)],
            Self::RivalDeath => vec![note(0.0, 0.16, 190.0, 80.0, 0.2)],
            Self::Kill => vec![
                note(0.0, 0.16, 190.0, 80.0, 0.3),
                note(0.05, 0.08, 659.0, 659.0, 0.25),
                note(0.12, 0.22, 988.0, 988.0, 0.25),
            ],
            Self::Remark => vec![note(0.0, 0.07, 700.0, 900.0, 0.12)],
            Self::Count => vec![note(0.0, 0.12, 440.0, 440.0, 0.3)],
            Self::Go => vec![note(0.0, 0.3, 880.0, 880.0, 0.3)],
            Self::Win => vec![
                note(0.0, 0.16, 523.0, 523.0, 0.3),
                note(0.12, 0.16, 659.0, 659.0, 0.3),
                note(0.24, 0.16, 784.0, 784.0, 0.3),
                note(0.36, 0.5, 1047.0, 1047.0, 0.3),
            ],
        }
    }

    /// One channel of samples between -1 and 1.
    pub(crate) fn samples(self) -> Arc<[f32]> {
        let rate = SAMPLE_RATE as f32;
        let mut samples = Vec::new();
        for Note { start, length, from, to, loudness } in self.notes() {
            let first = (start * rate) as usize;
            let count = (length * rate) as usize;
            samples.resize(samples.len().max(first + count), 0.0);
            let mut angle = 0.0_f32;
            for (i, sample) in samples[first..first + count].iter_mut().enumerate() {
                let progress = i as f32 / count as f32;
                angle += std::f32::consts::TAU * from * (to / from).powf(progress) / rate;
                // Rising over a few milliseconds and dying away to nothing avoids clicks.
                let envelope = (i as f32 / 150.0).min(1.0) * (1.0 - progress).powi(2);
                *sample += (angle.sin() + (3.0 * angle).sin() / 5.0) * envelope * loudness;
            }
        }
        samples.into()
    }
}

#[cfg(test)]
mod tests {
    use super::Sound::*;

    #[test]
    fn every_effect_is_audible_and_neither_clips_nor_clicks() {
        for sound in [Move, Accept, Eat, Bonus, Portal, Death, RivalDeath, Kill, Remark, Count, Go, Win] {
            let samples = sound.samples();
            let peak = samples.iter().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.05..1.0).contains(&peak), "{sound:?} peaks at {peak}");
            assert!(samples[0].abs() + samples[samples.len() - 1].abs() < 0.001, "{sound:?}");
        }
    }
}
