//! The client's clock, steered to run just far enough ahead of the server's for turns to arrive in time.

use std::collections::VecDeque;

const WINDOW: usize = 32;
/// Until it has this many samples the clock jumps instead of gliding.
const ROUGH_SAMPLES: usize = 6;
const LEAST_MARGIN_US: i64 = 15_000;
/// A key is read up to a frame after the picture that it answers, so the margin covers a frame and this.
const BEYOND_FRAME_US: i64 = 5_000;
const SLOWEST_FRAME_US: i64 = 50_000;
/// More lead makes rivals less certain, so jitter earns no more than this.
const MOST_JITTER_US: i64 = 90_000;
/// An error this large is a different route or a stalled server, not drift.
const JUMP_US: i64 = 300_000;
const GAIN_PERCENT: i64 = 5;
const YIELD_PERCENT: i64 = 1;
/// Room clocks start near zero. This keeps a lying server from overflowing the sums.
const LATEST_US: u64 = 1 << 60;

#[derive(Default)]
pub(super) struct LeadClock {
    /// For recent messages: arrival on the room's clock, less sending on ours.
    delays: VecDeque<i64>,
    round_trips: VecDeque<i64>,
    typical_us: i64,
    jitter_us: i64,
    frame_us: i64,
    offset_us: i64,
}

fn percentile(samples: &VecDeque<i64>, percent: usize) -> i64 {
    let mut sorted: Vec<i64> = samples.iter().copied().collect();
    sorted.sort_unstable();
    sorted.get(sorted.len() * percent / 100).copied().unwrap_or(0)
}

impl LeadClock {
    pub(super) fn sample(&mut self, sent_us: u64, arrived_us: u64, back_us: u64) {
        if self.delays.len() == WINDOW {
            self.delays.pop_front();
            self.round_trips.pop_front();
        }
        self.delays.push_back(arrived_us.min(LATEST_US) as i64 - sent_us as i64);
        self.round_trips.push_back(back_us.saturating_sub(sent_us) as i64);

        // Percentiles pass over a lone stall. Three slow messages in a row mean a slower route: act at once.
        let lately = self.delays.iter().rev().take(3).copied().min().unwrap_or(0);
        let median = percentile(&self.delays, 50);
        self.jitter_us = ((percentile(&self.delays, 88) - median) / 4 * 5).min(MOST_JITTER_US);
        self.typical_us = median.max(lately - self.jitter_us);
        if self.delays.len() == 1 {
            self.offset_us = self.target_us();
        }
    }

    /// Whether to probe quickly, given how many answers are still to come.
    pub(super) fn wants_samples(&self, coming: usize) -> bool {
        let surprised = self.delays.back().is_some_and(|&delay| delay > self.target_us());
        self.delays.len() + coming < WINDOW || (surprised && coming < 2)
    }

    /// Lets a frame pass. While snakes are `moving`, the clock only changes speed, and by little.
    pub(super) fn advance(&mut self, frame_us: u64, moving: bool) {
        let frame_us = (frame_us.min(LATEST_US) as i64).min(SLOWEST_FRAME_US);
        self.frame_us += (frame_us - self.frame_us) / if frame_us > self.frame_us { 4 } else { 32 };
        let error = self.target_us() - self.offset_us;
        self.offset_us += if moving && self.delays.len() > ROUGH_SAMPLES && error.abs() < JUMP_US {
            error.clamp(-frame_us * YIELD_PERCENT / 100, frame_us * GAIN_PERCENT / 100)
        } else {
            error
        };
    }

    /// The time on the room's clock by which a message sent now will safely have arrived.
    pub(super) fn lead_time(&self, now_us: u64) -> u64 {
        now_us.saturating_add_signed(self.offset_us)
    }

    /// Ping, jitter and lead.
    pub(super) fn figures_ms(&self) -> (u32, u32, u32) {
        let ms = |us: i64| (us / 1000).clamp(0, 99_999) as u32;
        let ping_us = percentile(&self.round_trips, 50);
        (ms(ping_us), ms(self.jitter_us), ms(self.offset_us - self.typical_us + ping_us / 2))
    }

    fn target_us(&self) -> i64 {
        self.typical_us + self.jitter_us + LEAST_MARGIN_US.max(self.frame_us + BEYOND_FRAME_US)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(delay_us: u64) -> LeadClock {
        let mut clock = LeadClock::default();
        (0..WINDOW).for_each(|_| clock.sample(0, delay_us, 2 * delay_us));
        clock.advance(1000, false);
        clock
    }

    #[test]
    fn one_stall_does_not_move_the_clock() {
        let mut clock = settled(40_000);
        clock.sample(0, 240_000, 280_000);
        (0..100).for_each(|_| clock.advance(10_000, true));
        assert_eq!(clock.lead_time(0), 55_000);
    }

    #[test]
    fn a_slower_route_is_followed_at_five_percent() {
        let mut clock = settled(40_000);
        (0..3).for_each(|_| clock.sample(0, 140_000, 280_000));
        clock.advance(10_000, true);
        assert_eq!(clock.lead_time(0), 55_500);
        (0..200).for_each(|_| clock.advance(10_000, true));
        assert_eq!(clock.lead_time(0), 155_000);
    }
}
