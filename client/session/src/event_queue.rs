//! The events that wait to be taken, without those that the player would not want.

use crate::Event;
use snake_protocol::rules::Death;
use snake_protocol::wire::MemberTag;
use std::collections::{BTreeSet, VecDeque};

/// Past this many, the oldest are dropped.
const MOST_EVENTS: usize = 256;

#[derive(Default)]
pub(crate) struct EventQueue {
    waiting: VecDeque<Event>,
    muted: BTreeSet<MemberTag>,
}

impl EventQueue {
    /// Adds an event, unless it is something that a muted member said.
    pub(crate) fn push(&mut self, event: Event) {
        if let Event::Emoted { speaker, .. } | Event::Said { speaker, .. } = &event
            && self.is_muted(speaker.id)
        {
            return;
        }
        if self.waiting.len() == MOST_EVENTS {
            self.waiting.pop_front();
        }
        self.waiting.push_back(event);
    }

    pub(crate) fn pop(&mut self) -> Option<Event> {
        self.waiting.pop_front()
    }

    pub(crate) fn set_muted(&mut self, member: MemberTag, is_muted: bool) {
        if is_muted {
            self.muted.insert(member);
        } else {
            self.muted.remove(&member);
        }
    }

    pub(crate) fn is_muted(&self, member: MemberTag) -> bool {
        self.muted.contains(&member)
    }

    /// Drops the events that only make a sound or an effect, apart from the deaths that `still_matter`.
    pub(crate) fn drop_effects(&mut self, still_matter: impl Fn(&Death) -> bool) {
        self.waiting.retain(|event| match event {
            Event::Died { death, .. } => still_matter(death),
            Event::Ate { .. }
            | Event::Spawned { .. }
            | Event::Portal { .. }
            | Event::Scored { .. }
            | Event::Emoted { .. } => false,
            _ => true,
        });
    }
}
