//! The turns and probes that the server has yet to answer. Their answers measure the link.

use snake_protocol::time::Moment;
use std::collections::VecDeque;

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

    /// When the oldest message that has no answer was sent.
    pub(crate) fn waiting_since(&self) -> Option<Moment> {
        self.unanswered.front().map(|message| message.sent_at)
    }

    pub(crate) fn count_waiting(&self) -> usize {
        self.unanswered.len()
    }
}
