//! A room's settings, once they have been checked.

use super::Limits;
use super::policy::{Origin, Policy};
use crate::game::Mode;
use snake_protocol::wire::{Goodbye, Reason, Setup, Skill};

/// What was asked for, with the mode and the policy that follow from it.
pub(super) struct Settings {
    pub(super) setup: Setup,
    pub(super) mode: Mode,
    pub(super) policy: Policy,
}

impl Settings {
    pub(super) fn new(origin: Origin, limits: &Limits) -> Result<Self, Goodbye> {
        match origin {
            Origin::Player(setup) => Self::check(setup, limits),
            Origin::QuickPlay(setup) => {
                let settings = Self::check(Setup { public: true, solo: false, ..setup }, limits)?;
                Ok(Self { policy: Policy::quick_play(&settings.setup, limits), ..settings })
            }
        }
    }

    /// The settings of a saved room. Its mode is the one that it was playing, whatever is on offer now.
    pub(super) fn restore(setup: Setup, mode: Mode, is_quick_play: bool, limits: &Limits) -> Self {
        let policy =
            if is_quick_play { Policy::quick_play(&setup, limits) } else { Policy::owned(&setup, limits) };
        Self { setup, mode, policy }
    }

    /// The settings that the owner asks for in place of these. A solo room stays one, and so does a shared one.
    pub(super) fn changed_to(&self, setup: Setup, limits: &Limits) -> Result<Self, Goodbye> {
        Self::check(Setup { solo: self.setup.solo, ..setup }, limits)
    }

    /// What the host now wants a quick play room to play, if this is one and that is something else.
    pub(super) fn next_in_rotation(&self, limits: &Limits) -> Option<Self> {
        if self.policy.has_owner {
            return None;
        }
        let next = Self::new(Origin::QuickPlay(limits.quick_play.clone()?), limits).ok()?;
        (next.setup != self.setup || next.mode.rules != self.mode.rules).then_some(next)
    }

    /// Whether `other` plays the same game, and differs in the room's name or in whether it is listed.
    pub(super) fn is_relabelled_by(&self, other: &Self) -> bool {
        let labels_undone =
            Setup { name: self.setup.name.clone(), public: self.setup.public, ..other.setup.clone() };
        other.setup != self.setup && labels_undone == self.setup
    }

    /// Takes the name and the listing of `other`, and keeps the mode as it is being played.
    pub(super) fn relabel(&mut self, other: Self) {
        self.setup = other.setup;
        self.policy = other.policy;
    }

    /// Refuses a mode that is too small for those who want to play it.
    pub(super) fn check_seats_for(&self, people: usize) -> Result<(), Goodbye> {
        let seats = self.mode.rules.seats;
        if people > seats.into() {
            return Err(bad_setup(format!("that has {seats} seats, and {people} players are here")));
        }
        Ok(())
    }

    fn check(setup: Setup, limits: &Limits) -> Result<Self, Goodbye> {
        let mode = limits.catalog.resolve(&setup).map_err(|error| bad_setup(error.to_string()))?;
        let side = mode.rules.width.max(mode.rules.height);
        if side > limits.max_board_side {
            let most = limits.max_board_side;
            return Err(bad_setup(format!(
                "that board is {side} cells across, and this server allows {most}"
            )));
        }
        if !Skill::KNOWN.contains(&setup.skill) {
            return Err(bad_setup("the skill must be easy, normal or hard"));
        }
        let setup = Setup {
            name: limits.room_name(&setup.name),
            mode: mode.name.clone(),
            map: setup.map.and(mode.rules.map.clone()),
            bots: setup.bots.min(limits.max_bots).min(mode.rules.seats),
            public: setup.public && !setup.solo,
            autopilot: setup.autopilot && setup.solo,
            ..setup
        };
        Ok(Self { policy: Policy::owned(&setup, limits), setup, mode })
    }
}

fn bad_setup(detail: impl Into<String>) -> Goodbye {
    Goodbye::new(Reason::BadSetup, detail)
}
