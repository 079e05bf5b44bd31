//! The client's clock, steered to run just far enough ahead of the server's for turns to arrive in time.

use snake_protocol::time::Moment;
use std::collections::VecDeque;
use std::time::Duration;

/// A difference in microseconds. Between two clocks it may be negative, so it cannot be a `Duration`.
type Offset = i64;

const WINDOW: usize = 32;
/// Until it has this many samples the clock jumps instead of gliding.
const ROUGH_SAMPLES: usize = 6;
const LEAST_MARGIN_US: Offset = 15_000;
/// A key is read up to a frame after the picture that it answers, so the margin covers a frame and this.
const BEYOND_FRAME_US: Offset = 5_000;
const SLOWEST_FRAME: Duration = Duration::from_millis(50);
/// More lead makes rivals less certain, so jitter earns no more than this.
const MOST_JITTER_US: Offset = 90_000;
/// An error this large is a different route or a stalled server, not drift.
const JUMP_US: Offset = 300_000;
/// A message that takes this much longer than the lead allows for was held up, as behind a lost packet.
const STALL_US: Offset = 40_000;
const GAIN_PERCENT: i64 = 5;
const YIELD_PERCENT: i64 = 1;
/// Room clocks start near zero. This keeps a lying server from overflowing the sums.
const LATEST_US: u64 = 1 << 60;

/// What the clock has measured, in milliseconds.
pub(crate) struct Figures {
    pub(crate) ping_ms: u32,
    pub(crate) jitter_ms: u32,
    pub(crate) lead_ms: u32,
}

#[derive(Default)]
pub(crate) struct LeadClock {
    /// For each recent message, when it arrived on the room's clock minus when it was sent on ours.
    delays: VecDeque<Offset>,
    round_trips: VecDeque<Offset>,
    typical_us: Offset,
    jitter_us: Offset,
    frame_us: Offset,
    offset_us: Offset,
}

fn percentile(samples: &VecDeque<Offset>, percent: usize) -> Offset {
    let mut sorted: Vec<Offset> = samples.iter().copied().collect();
    sorted.sort_unstable();
    sorted.get(sorted.len() * percent / 100).copied().unwrap_or(0)
}

impl LeadClock {
    /// Takes one measurement. `arrived` is on the room's clock, and `sent` and `back` are on ours.
    pub(crate) fn sample(&mut self, sent: Moment, arrived: Moment, back: Moment) {
        if self.delays.len() == WINDOW {
            self.delays.pop_front();
            self.round_trips.pop_front();
        }
        self.delays.push_back(arrived.as_micros().min(LATEST_US) as Offset - sent.as_micros() as Offset);
        self.round_trips.push_back(back.since(sent).as_micros() as Offset);

        // Percentiles pass over a lone stall. Three slow messages in a row mean a slower route: act at once.
        let lately = self.delays.iter().rev().take(3).copied().min().unwrap_or(0);
        let median = percentile(&self.delays, 50);
        self.jitter_us = ((percentile(&self.delays, 88) - median) / 4 * 5).min(MOST_JITTER_US);
        self.typical_us = median.max(lately - self.jitter_us);
        if self.delays.len() == 1 {
            self.offset_us = self.target_us();
        }
    }

    /// Whether the latest message stalled.
    pub(crate) fn has_stalled(&self) -> bool {
        self.delays.len() > ROUGH_SAMPLES
            && self.delays.back().is_some_and(|&delay| delay > self.target_us() + STALL_US)
    }

    /// Whether to probe quickly, given how many answers are still to come.
    pub(crate) fn wants_samples(&self, coming: usize) -> bool {
        let surprised = self.delays.back().is_some_and(|&delay| delay > self.target_us());
        self.delays.len() + coming < WINDOW || (surprised && coming < 2)
    }

    /// Lets a frame pass. While snakes are `moving`, the clock only changes speed, and by little.
    pub(crate) fn advance(&mut self, frame: Duration, moving: bool) {
        let frame_us = frame.min(SLOWEST_FRAME).as_micros() as Offset;
        // The estimate of a frame's length rises quickly and falls slowly.
        let smoothing = if frame_us > self.frame_us { 4 } else { 32 };
        self.frame_us += (frame_us - self.frame_us) / smoothing;
        let error = self.target_us() - self.offset_us;
        self.offset_us += if moving && self.delays.len() > ROUGH_SAMPLES && error.abs() < JUMP_US {
            error.clamp(-frame_us * YIELD_PERCENT / 100, frame_us * GAIN_PERCENT / 100)
        } else {
            error
        };
    }

    /// The time on the room's clock by which a message sent now will safely have arrived.
    pub(crate) fn lead_time(&self, now: Moment) -> Moment {
        Moment::from_micros(now.as_micros().saturating_add_signed(self.offset_us))
    }

    pub(crate) fn figures(&self) -> Figures {
        let ms = |us: i64| (us / 1000).clamp(0, 99_999) as u32;
        let ping_us = percentile(&self.round_trips, 50);
        Figures {
            ping_ms: ms(ping_us),
            jitter_ms: ms(self.jitter_us),
            lead_ms: ms(self.offset_us - self.typical_us + ping_us / 2),
        }
    }

    fn target_us(&self) -> Offset {
        self.typical_us + self.jitter_us + LEAST_MARGIN_US.max(self.frame_us + BEYOND_FRAME_US)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(ms: u64) -> Moment {
        Moment::START + Duration::from_millis(ms)
    }

    fn settled(delay_ms: u64) -> LeadClock {
        let mut clock = LeadClock::default();
        for _ in 0..WINDOW {
            clock.sample(at(0), at(delay_ms), at(2 * delay_ms));
        }
        clock.advance(Duration::from_millis(1), false);
        clock
    }

    fn play(clock: &mut LeadClock, frames: usize) {
        for _ in 0..frames {
            clock.advance(Duration::from_millis(10), true);
        }
    }

    #[test]
    fn one_stall_does_not_move_the_clock() {
        let mut clock = settled(40);
        assert!(!clock.has_stalled());
        clock.sample(at(0), at(240), at(280));
        assert!(clock.has_stalled());
        play(&mut clock, 100);
        assert_eq!(clock.lead_time(at(0)), at(55));
    }

    #[test]
    fn a_slower_route_is_followed_at_five_percent() {
        let mut clock = settled(40);
        for _ in 0..3 {
            clock.sample(at(0), at(140), at(280));
        }
        play(&mut clock, 1);
        assert_eq!(clock.lead_time(at(0)), Moment::from_micros(55_500));
        play(&mut clock, 200);
        assert_eq!(clock.lead_time(at(0)), at(155));
    }
}
