//! The turns and probes that the server has yet to answer. Their answers measure the link.

use crate::clock::LeadClock;
use snake_protocol::time::Moment;
use std::collections::VecDeque;
use std::time::Duration;

/// The time between probes while the clock needs samples.
const QUICK_PROBE: Duration = Duration::from_millis(60);
/// A server takes a client that is silent for much over a second to be cut off, so this leaves room for a slow frame.
const PROBE: Duration = Duration::from_millis(800);
/// With no answer for this long beyond a step, the link is taken for dead.
const SILENCE: Duration = Duration::from_secs(4);

struct Unanswered {
    sequence: u8,
    sent_at: Moment,
}

/// Numbers each timed message, and remembers when it left.
#[derive(Default)]
pub(crate) struct Probes {
    unanswered: VecDeque<Unanswered>,
    next_sequence: u8,
    last_sent_at: Moment,
}

impl Probes {
    /// Starts afresh on a new connection, whose hello is the first timed message.
    pub(crate) fn restart(&mut self, now: Moment) {
        self.unanswered.clear();
        self.last_sent_at = now;
    }

    /// The number that the next timed message must carry.
    pub(crate) fn next_sequence(&self) -> u8 {
        self.next_sequence
    }

    /// Notes that the message with that number has been sent.
    pub(crate) fn sent(&mut self, now: Moment) {
        self.unanswered.push_back(Unanswered { sequence: self.next_sequence, sent_at: now });
        self.next_sequence = self.next_sequence.wrapping_add(1);
        self.last_sent_at = now;
    }

    /// Takes an answer, and returns when its message was sent, if that one was still waiting.
    pub(crate) fn answered(&mut self, sequence: u8) -> Option<Moment> {
        let position = self.unanswered.iter().position(|message| message.sequence == sequence)?;
        Some(self.unanswered.remove(position)?.sent_at)
    }

    pub(crate) fn last_sent_at(&self) -> Moment {
        self.last_sent_at
    }

    /// Whether an answer is so late that the link must be dead. An answer may wait for a `step` of the game.
    pub(crate) fn is_overdue(&self, step: Duration, now: Moment) -> bool {
        self.unanswered.front().is_some_and(|oldest| now > oldest.sent_at + SILENCE + step)
    }

    /// Whether it is time for another probe.
    pub(crate) fn is_due(&self, clock: &LeadClock, now: Moment) -> bool {
        let interval = if clock.wants_samples(self.unanswered.len()) { QUICK_PROBE } else { PROBE };
        now >= self.last_sent_at + interval
    }
}
