//! Mixes effects into the sound device. With no device, they go nowhere.

use crate::sound::SAMPLE_RATE;
use maudio::audio::sample_rate::SampleRate;
use maudio::backend::Backend;
use maudio::context::ContextBuilder;
use maudio::device::device_builder::{DeviceBuilder, DeviceBuilderOps};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};

const MOST_VOICES: usize = 12;

struct Voice {
    samples: Arc<[f32]>,
    volume: f32,
    played: usize,
}

pub(super) struct Speaker {
    voices: SyncSender<Voice>,
    /// The device stays open until this is dropped.
    _open: Sender<()>,
}

impl Speaker {
    /// Opens the device on another thread, because a sound server can take seconds to answer.
    pub(super) fn open() -> Self {
        let (voices, waiting) = mpsc::sync_channel(MOST_VOICES);
        let (open, closed) = mpsc::channel();
        std::thread::spawn(move || run(waiting, &closed));
        Self { voices, _open: open }
    }

    pub(super) fn play(&self, samples: Arc<[f32]>, volume: f32) {
        let _ = self.voices.try_send(Voice { samples, volume, played: 0 });
    }
}

fn run(waiting: Receiver<Voice>, closed: &Receiver<()>) -> maudio::MaResult<()> {
    // ALSA fills stderr with complaints when there is no card, so it is asked only if there is one.
    let has_card = std::path::Path::new("/dev/snd/timer").exists();
    let mut backends = vec![Backend::Wasapi, Backend::CoreAudio, Backend::PulseAudio];
    if has_card {
        backends.push(Backend::Alsa);
    }
    let context = ContextBuilder::new().preferred_backends(backends).build()?;
    let mut voices = Vec::with_capacity(MOST_VOICES);
    let mut device = DeviceBuilder::playback()
        .f32()
        .context(&context)
        .playback_channels(1)
        .sample_rate(SampleRate::Custom(SAMPLE_RATE))
        .with_callback(move |_, out| {
            voices.extend(waiting.try_iter().take(MOST_VOICES - voices.len()));
            mix(&mut voices, out);
        })?;
    device.device_start()?;
    let _ = closed.recv();
    Ok(())
}

fn mix(voices: &mut Vec<Voice>, out: &mut [f32]) {
    out.fill(0.0);
    voices.retain_mut(|voice| {
        for (mixed, sample) in out.iter_mut().zip(&voice.samples[voice.played..]) {
            *mixed = (*mixed + sample * voice.volume).clamp(-1.0, 1.0);
        }
        voice.played += out.len();
        voice.played < voice.samples.len()
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn voices_add_up_carry_on_across_buffers_and_end() {
        let voice = |length, volume| Voice { samples: vec![0.5; length].into(), volume, played: 0 };
        let (mut voices, mut out) = (vec![voice(1, 1.0), voice(3, 0.5)], [9.0; 2]);
        mix(&mut voices, &mut out);
        assert_eq!(out, [0.75, 0.25]);
        mix(&mut voices, &mut out);
        assert_eq!((out, voices.len()), ([0.25, 0.0], 0));
    }
}
