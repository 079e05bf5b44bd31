//! Choosing a thread for a room, and the rooms there that it ticks together with.
//!
//! A room that ticks alone finds the processor's caches cold. So a thread's rooms form cohorts, whose clocks agree.
//! A cohort is small enough to be served within one beat, and each has a beat of its own.

use super::threads::BUSY_BEAT;
use crate::register::{Entries, Place, Register};
use snake_protocol::time::Moment;
use std::time::Instant;

/// A thread takes this weight of rooms, about a sixth of a core, before the next one is woken for any.
const LIGHT_LOAD: usize = 160;
/// A cohort takes this weight of rooms before the next one is begun.
const COHORT_LOAD: usize = 64;
/// So many beats make the arena's step.
const COHORTS: usize = 10;
/// The usual steps all go into this evenly, so clocks that differ by it still agree about them.
const CLOCK_CYCLE_US: u64 = 6_000_000;

/// The first thread and cohort that have few rooms, or else those with the least weight. A full thread comes last.
pub(super) fn choose_place(rooms: &Entries, register: &Register) -> Place {
    let mut weights = vec![[0; COHORTS]; register.threads.len()];
    for entry in rooms.values() {
        weights[entry.place.thread][entry.place.cohort] += entry.weight;
    }
    lightest_place(&weights, |thread| register.load.is_thread_full(thread))
}

fn lightest_place(weights: &[[usize; COHORTS]], is_full: impl Fn(usize) -> bool) -> Place {
    let rank = |&thread: &usize| (is_full(thread), weights[thread].iter().sum::<usize>().max(LIGHT_LOAD - 1));
    let thread = (0..weights.len()).min_by_key(rank).unwrap_or(0);
    let cohort = (0..COHORTS).min_by_key(|&cohort| weights[thread][cohort].max(COHORT_LOAD - 1)).unwrap_or(0);
    Place { thread, cohort }
}

/// What the clocks of a place's rooms show at an instant.
pub(super) fn cohort_time(place: Place, instant: Instant, register: &Register) -> Moment {
    let shifted = register.moment_of(instant) + BUSY_BEAT * place.cohort as u32;
    Moment::from_micros(shifted.as_micros() % CLOCK_CYCLE_US)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rooms in each cohort of two threads, after so many have been opened.
    fn after_opening(rooms: usize, full_thread: Option<usize>) -> [[usize; COHORTS]; 2] {
        let mut weights = [[0; COHORTS]; 2];
        for _ in 0..rooms {
            let place = lightest_place(&weights, |thread| Some(thread) == full_thread);
            weights[place.thread][place.cohort] += 1;
        }
        weights
    }

    #[test]
    fn rooms_fill_one_cohort_and_thread_after_another_and_then_spread_evenly() {
        let [first, second] = after_opening(170, None);
        assert_eq!((&first[..4], &second[..2]), (&[64, 64, 32, 0][..], &[10, 0][..]));
        assert_eq!(after_opening(2000, None), [[100; COHORTS]; 2]);
        assert_eq!(after_opening(1, Some(0))[1][0], 1);
    }
}
