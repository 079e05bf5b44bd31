//! A room's settings, once they have been checked.

use super::Limits;
use super::policy::{Origin, Policy};
use super::uploads::{self, LARGEST_GROWN_SIDE, OwnFiles};
use crate::catalog::SetupError;
use crate::game::Mode;
use snake_protocol::rules::{Format, Leg, MAX_LEGS, MAX_ROUNDS, MAX_SIDE, Rivals};
use snake_protocol::wire::{Goodbye, Options, Reason, Setup, SharedFile, Skill};

/// What was asked for, with the mode and the policy that follow from it.
pub(super) struct Settings {
    pub(super) setup: Setup,
    pub(super) options: Options,
    pub(super) files: OwnFiles,
    pub(super) mode: Mode,
    pub(super) policy: Policy,
}

impl Settings {
    pub(super) fn new(origin: Origin, limits: &Limits) -> Result<Self, Goodbye> {
        match origin {
            Origin::Player(setup) => Self::check(setup, OwnFiles::default(), limits),
            Origin::QuickPlay(setup) => {
                let settings =
                    Self::check(Setup { public: true, solo: false, ..setup }, OwnFiles::default(), limits)?;
                Ok(Self { policy: Policy::quick_play(&settings.setup, limits), ..settings })
            }
        }
    }

    /// The settings of a saved room. Its mode is the one that it was playing, whatever is on offer now.
    pub(super) fn restore(
        setup: Setup,
        options: Options,
        files: OwnFiles,
        mode: Mode,
        is_quick_play: bool,
        limits: &Limits,
    ) -> Self {
        let policy =
            if is_quick_play { Policy::quick_play(&setup, limits) } else { Policy::owned(&setup, limits) };
        Self { setup, options, files, mode, policy }
    }

    /// The settings that the owner asks for in place of these. A solo room stays one, and so does a shared one.
    pub(super) fn changed_to(
        &self,
        setup: Setup,
        uploaded: &[SharedFile],
        limits: &Limits,
    ) -> Result<Self, Goodbye> {
        let settings =
            Self::check(Setup { solo: self.setup.solo, ..setup }, self.files.with(uploaded), limits)?;
        if settings.setup.mode != self.setup.mode {
            return Ok(settings);
        }
        settings.apply(self.options.clone(), limits)
    }

    /// These settings with other options.
    pub(super) fn with_options(&self, options: Options, limits: &Limits) -> Result<Self, Goodbye> {
        Self::check(self.setup.clone(), self.files.clone(), limits)?.apply(options, limits)
    }

    /// The list that a cup plays. It is empty in any other mode.
    pub(super) fn legs(&self) -> Vec<Leg> {
        if self.options.playlist.is_empty() { self.mode.rules.legs() } else { self.options.playlist.clone() }
    }

    /// What a cup's round plays. If the leg's map has too few seats it goes without, and if the host has since
    /// withdrawn the leg, the cup's own board takes its place.
    pub(super) fn round_of(&self, leg: &Leg, players: usize, limits: &Limits) -> Mode {
        let without_map = Leg { map: None, ..leg.clone() };
        let mut modes = [leg, &without_map].into_iter().filter_map(|leg| self.resolve_leg(leg, limits).ok());
        modes.find(|mode| usize::from(mode.rules.seats) >= players).unwrap_or_else(|| self.mode.clone())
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
            return Err(bad_setup(format!(
                "{people} players are here, and that mode on that map seats only {seats}"
            )));
        }
        Ok(())
    }

    fn check(mut setup: Setup, files: OwnFiles, limits: &Limits) -> Result<Self, Goodbye> {
        if uploads::is_named_in(&setup) && !limits.uploads {
            return Err(bad_setup("this server takes no maps or rules from its players"));
        }
        let mode = within_limits(files.catalog(&setup, limits)?.resolve(&setup), &setup, limits)?;
        if let Some(rivals) = mode.rules.bots {
            setup.bots = mode.rules.seats - 1;
            setup.skill = match rivals {
                Rivals::Easy => Skill::Easy,
                Rivals::Hard => Skill::Hard,
                _ => Skill::Normal,
            };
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
        Ok(Self { policy: Policy::owned(&setup, limits), setup, options: Options::default(), files, mode })
    }

    /// Changes a mode that has no options yet. Those that mean nothing in it are dropped.
    fn apply(mut self, mut options: Options, limits: &Limits) -> Result<Self, Goodbye> {
        if options.rounds.is_some_and(|rounds| !(1..=MAX_ROUNDS).contains(&rounds)) {
            return Err(bad_setup(format!("the rounds must be from 1 to {MAX_ROUNDS}")));
        }
        if options.playlist.len() > MAX_LEGS {
            return Err(bad_setup(format!("a cup's list has at most {MAX_LEGS} entries")));
        }
        let rules = &mut self.mode.rules;
        let own_rules = rules.clone();
        options.rounds = options.rounds.filter(|_| rules.format == Format::Rounds);
        if !rules.is_cup() {
            options = Options { playlist: Vec::new(), vote: false, ..options };
        }
        rules.rounds_to_win = options.rounds.unwrap_or(rules.rounds_to_win);
        rules.items = options.items.unwrap_or(rules.items);
        let changes_legs =
            rules.is_cup() && (options.items.is_some() || options.vote || !options.playlist.is_empty());
        self.mode.is_preset &= *rules == own_rules && !changes_legs;
        for leg in &mut options.playlist {
            leg.mode = leg.mode.trim().to_lowercase();
            leg.map = leg.map.as_deref().map(|map| map.trim().to_lowercase());
            self.resolve_leg(leg, limits)?;
        }
        Ok(Self { options, ..self })
    }

    fn resolve_leg(&self, leg: &Leg, limits: &Limits) -> Result<Mode, Goodbye> {
        // The cup's rules are in the mode already, so of the owner's files only a map is read again.
        let map_alone = Setup { map: self.setup.map.clone(), ..Setup::default() };
        let mode =
            self.files.catalog(&map_alone, limits)?.resolve_leg(&self.mode.name, &self.mode.rules, leg);
        let mut mode = within_limits(mode, &self.setup, limits)?;
        mode.rules.items = self.options.items.unwrap_or(mode.rules.items);
        Ok(mode)
    }
}

/// Refuses a mode whose board is too large for this server, and keeps any other from growing so.
fn within_limits(mode: Result<Mode, SetupError>, setup: &Setup, limits: &Limits) -> Result<Mode, Goodbye> {
    let mut mode = mode.map_err(|error| bad_setup(error.to_string()))?;
    let (side, most) = (mode.rules.width.max(mode.rules.height), limits.max_board_side);
    if side > most {
        return Err(bad_setup(format!("that board is {side} cells across, and this server allows {most}")));
    }
    mode.max_side = most.min(if uploads::is_named_in(setup) { LARGEST_GROWN_SIDE } else { MAX_SIDE });
    Ok(mode)
}

fn bad_setup(detail: impl Into<String>) -> Goodbye {
    Goodbye::new(Reason::BadSetup, detail)
}
