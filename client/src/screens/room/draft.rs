//! The owner's changes to a room's settings, from the first step until the server has had its say.

use crate::screens::choices::Choices;
use crate::screens::setup_rows::Setting;
use snake_protocol::rules::{Format, built_in_mode};
use snake_protocol::time::Moment;
use snake_protocol::wire::{OWN_PREFIX, Phase, Reason, Setup};
use snake_session::{Event, Session};
use std::time::Duration;

/// Settings are sent once the owner stops changing them, since each change deals a new board.
const SETTLE: Duration = Duration::from_millis(700);
/// A choice that is still on the owner's screen is sent when the room is this close to starting without it.
const LAST_CALL: Duration = Duration::from_secs(1);

/// A press on one of the settings.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Step {
    pub setting: Setting,
    pub by: isize,
}

/// Why settings wait for the owner to confirm them.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Hold {
    /// The mode has no lobby, so the game would begin for everyone.
    WouldStart,
    /// The mode is the player's own, or that of a server too old to say whether it has a lobby.
    MightStart,
    /// The game under way would be lost.
    WouldRestart,
}

#[derive(Default)]
pub(super) enum Draft {
    /// The screen shows the room's own settings.
    #[default]
    None,
    Editing {
        setup: Setup,
        last: Step,
        changed_at: Moment,
    },
    Sent {
        setup: Setup,
        last: Step,
    },
    /// The screen shows the room's own settings again, and the same step goes on past the refused value.
    Refused {
        setup: Setup,
        last: Step,
    },
}

impl Draft {
    /// The settings to show.
    pub(super) fn shown<'a>(&'a self, session: &'a Session) -> &'a Setup {
        match self {
            Self::Editing { setup, .. } | Self::Sent { setup, .. } => setup,
            Self::None | Self::Refused { .. } => &session.roster().setup,
        }
    }

    pub(super) fn step(&mut self, step: Step, choices: &Choices, session: &Session, now: Moment) {
        let mut setup = match self {
            Self::Refused { setup, last } if *last == step => setup.clone(),
            _ => self.shown(session).clone(),
        };
        step.setting.step(&mut setup, step.by, choices);
        *self = Self::Editing { setup, last: step, changed_at: now };
    }

    /// Why the changes are not sent by themselves, if they are not.
    pub(super) fn hold(&self, session: &Session) -> Option<Hold> {
        let Self::Editing { setup, .. } = self else { return None };
        let current = &session.roster().setup;
        if session.status().phase != Phase::Lobby {
            let only_the_listing = Setup { public: current.public, ..setup.clone() } == *current;
            return (!only_the_listing).then_some(Hold::WouldRestart);
        }
        if setup.mode == current.mode {
            return None;
        }
        if let Some(offers) = session.offers().filter(|_| !setup.mode.starts_with(OWN_PREFIX)) {
            let respawns = offers.modes.iter().any(|mode| mode.name == setup.mode && mode.respawns);
            return respawns.then_some(Hold::WouldStart);
        }
        match built_in_mode(&setup.mode) {
            Some(rules) => (rules.format == Format::Respawn).then_some(Hold::WouldStart),
            None => Some(Hold::MightStart),
        }
    }

    /// The settings to send now, if the owner has stopped changing them.
    pub(super) fn take_due(&mut self, session: &Session, now: Moment) -> Option<Setup> {
        let Self::Editing { changed_at, .. } = *self else { return None };
        let is_last_call = session.status().phase == Phase::Lobby
            && session.time_left().is_some_and(|left| left < LAST_CALL);
        let is_settled = self.hold(session).is_none() && now >= changed_at + SETTLE;
        if is_settled || is_last_call { self.take(session) } else { None }
    }

    /// The settings to send, if any are waiting and differ from the room's.
    pub(super) fn take(&mut self, session: &Session) -> Option<Setup> {
        let Self::Editing { setup, last, .. } = self else { return None };
        if *setup == session.roster().setup {
            *self = Self::None;
            return None;
        }
        let setup = setup.clone();
        *self = Self::Sent { setup: setup.clone(), last: *last };
        Some(setup)
    }

    /// Learns what became of the settings that were sent.
    pub(super) fn see(&mut self, event: &Event) {
        match (&*self, event) {
            (Self::Sent { setup, last }, Event::Denied(why)) if why.reason == Reason::BadSetup => {
                *self = Self::Refused { setup: setup.clone(), last: *last };
            }
            (Self::Sent { .. }, Event::Dealt | Event::Denied(_)) | (_, Event::Phase(Phase::Countdown)) => {
                *self = Self::None;
            }
            _ => {}
        }
    }

    /// Forgets settings that the room now has, or that are no longer this player's to change.
    pub(super) fn follow(&mut self, session: &Session) {
        let has_arrived = matches!(self, Self::Sent { setup, .. } if *setup == session.roster().setup);
        if has_arrived || !session.is_owner() {
            *self = Self::None;
        }
    }
}
