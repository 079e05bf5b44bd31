//! The modes and maps that a server offers, and the step from a room's settings to a playable [`Mode`].

use crate::game::{Mode, NoRoom};
use snake_protocol::rules::{Closing, Format, Leg, Map, Rules, built_in_maps, built_in_modes, journey};
use snake_protocol::wire::{MapOffer, ModeOffer, Setup};
use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

const SPEEDS: RangeInclusive<u16> = 50..=200;

/// Why a room's settings cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("there is no mode {name:?}; the modes are {}", known.join(", "))]
    UnknownMode { name: String, known: Vec<String> },
    #[error("there is no map {name:?}; the maps are {}", known.join(", "))]
    UnknownMap { name: String, known: Vec<String> },
    #[error("the speed is {0}%, but must be from 50 to 200")]
    Speed(u16),
    #[error("a cup cannot play {0}: it needs a mode for rivals, with a steady clock and no teams")]
    NoLeg(String),
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

/// Things by name: the built-in ones first, then a host's own.
#[derive(Clone, Debug)]
struct Shelf<T>(Vec<Entry<T>>);

#[derive(Clone, Debug)]
struct Entry<T> {
    name: String,
    value: Arc<T>,
    is_built_in: bool,
}

impl<T: Clone> Shelf<T> {
    fn of(built_in: &[(&str, T)]) -> Self {
        let entry = |(name, value): &(&str, T)| Entry {
            name: name.to_string(),
            value: value.clone().into(),
            is_built_in: true,
        };
        Self(built_in.iter().map(entry).collect())
    }

    fn get(&self, name: &str) -> Option<&Entry<T>> {
        let name = name.trim().to_lowercase();
        self.0.iter().find(|entry| entry.name == name)
    }

    fn names(&self) -> Vec<String> {
        self.0.iter().map(|entry| entry.name.clone()).collect()
    }

    fn own_names(&self) -> Vec<&str> {
        self.0.iter().filter(|entry| !entry.is_built_in).map(|entry| entry.name.as_str()).collect()
    }

    /// A host's own takes the place of a built-in one, so a later version's additions never hide a host's files.
    fn put(&mut self, name: &str, value: T) {
        let entry = Entry { name: name.to_owned(), value: value.into(), is_built_in: false };
        match self.0.iter_mut().find(|entry| entry.name == name) {
            Some(old) => *old = entry,
            None => self.0.push(entry),
        }
    }
}

/// The modes that have been asked for just as they are written. Most rooms play one, and so share its empty board.
#[derive(Clone, Debug, Default)]
struct PlainModes(Arc<Mutex<Vec<Mode>>>);

impl PlainModes {
    fn get_or_fit(
        &self,
        name: &str,
        fit: impl FnOnce() -> Result<Mode, SetupError>,
    ) -> Result<Mode, SetupError> {
        let mut modes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(mode) = modes.iter().find(|mode| mode.name == name) {
            return Ok(mode.clone());
        }
        let mode = fit()?;
        modes.push(mode.clone());
        Ok(mode)
    }
}

/// The modes and maps on offer. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Catalog {
    modes: Shelf<Rules>,
    maps: Shelf<Map>,
    plain: PlainModes,
}

impl Default for Catalog {
    fn default() -> Self {
        Self {
            modes: Shelf::of(built_in_modes()),
            maps: Shelf::of(built_in_maps()),
            plain: PlainModes::default(),
        }
    }
}

impl Catalog {
    /// The names of the modes, built-in ones first.
    pub fn mode_names(&self) -> Vec<String> {
        self.modes.names()
    }

    /// The names of the maps, built-in ones first.
    pub fn map_names(&self) -> Vec<String> {
        self.maps.names()
    }

    /// The modes, as a client is told of them.
    pub(crate) fn mode_offers(&self) -> Vec<ModeOffer> {
        let offer = |entry: &Entry<Rules>| ModeOffer {
            name: entry.name.clone(),
            built_in: entry.is_built_in,
            respawns: entry.value.format == Format::Respawn,
        };
        self.modes.0.iter().map(offer).collect()
    }

    /// The maps, as a client is told of them.
    pub(crate) fn map_offers(&self) -> Vec<MapOffer> {
        self.maps
            .0
            .iter()
            .map(|entry| MapOffer { name: entry.name.clone(), built_in: entry.is_built_in })
            .collect()
    }

    /// The names of the modes that a host has added.
    pub fn own_mode_names(&self) -> Vec<&str> {
        self.modes.own_names()
    }

    /// The names of the maps that a host has added.
    pub fn own_map_names(&self) -> Vec<&str> {
        self.maps.own_names()
    }

    /// The rules of a mode, as they were written.
    pub fn rules(&self, name: &str) -> Option<&Rules> {
        self.modes.get(name).map(|entry| &*entry.value)
    }

    /// Adds a host's own mode, if it can be played. Its name must be in lower case.
    pub fn add_mode(&mut self, name: &str, rules: Rules) -> Result<(), SetupError> {
        self.fit(name, rules.clone())?;
        for leg in rules.legs() {
            self.resolve_leg(name, &rules, &leg)?;
        }
        self.modes.put(name, rules);
        self.plain = PlainModes::default();
        Ok(())
    }

    /// Adds a host's own map, if a snake can start on it. Its name must be in lower case.
    pub fn add_map(&mut self, name: &str, map: &Map) -> Result<(), NoRoom> {
        Mode::new(name, Rules::default(), Some(map))?;
        self.maps.put(name, map.clone());
        self.plain = PlainModes::default();
        Ok(())
    }

    /// The mode that a room's settings ask for.
    pub fn resolve(&self, setup: &Setup) -> Result<Mode, SetupError> {
        // The journey's stages are in no list, and are played only as they are written.
        if let Some(stage) = journey().iter().find(|stage| stage.name.eq_ignore_ascii_case(setup.mode.trim()))
        {
            let mut rules = stage.rules.clone();
            rules.map = None;
            return Ok(Mode::new(stage.name, rules, Some(&stage.map))?);
        }
        let Entry { name, value: own, is_built_in } = (self.modes.get(&setup.mode))
            .ok_or_else(|| SetupError::UnknownMode { name: setup.mode.clone(), known: self.mode_names() })?;
        if !SPEEDS.contains(&setup.speed) {
            return Err(SetupError::Speed(setup.speed));
        }
        let mut rules = Rules::clone(own).at_speed(setup.speed);
        if setup.map.is_some() {
            // A start cell belongs to the board that it was chosen for.
            rules.start_cell = None;
            rules.map = setup.map.clone();
        }
        let own_map =
            rules.map.as_deref().and_then(|map| self.find_map(map)).is_some_and(|map| !map.is_built_in);
        let is_plain = rules == **own;
        let is_preset = *is_built_in && !own_map && is_plain;
        // Whoever draws a map chooses its size, and with its starts how many it is for.
        if own_map {
            rules.cells_per_player = 0;
        }
        let fit = || self.fit(name, rules);
        let mut mode = if is_plain { self.plain.get_or_fit(name, fit)? } else { fit()? };
        mode.is_preset = is_preset;
        Ok(mode)
    }

    /// What one round of a cup plays: the leg's food, growth, edges and dangers, at the cup's size and pace.
    pub(crate) fn resolve_leg(&self, name: &str, cup: &Rules, leg: &Leg) -> Result<Mode, SetupError> {
        let unknown = || SetupError::UnknownMode { name: leg.mode.clone(), known: self.mode_names() };
        let own = self.rules(&leg.mode).ok_or_else(unknown)?;
        if !own.can_be_leg() {
            return Err(SetupError::NoLeg(leg.mode.clone()));
        }
        let mut rules = cup.clone();
        rules.map = cup.map.clone().or(leg.map.clone()).or(own.map.clone());
        rules.edges = own.edges;
        rules.start_length = own.start_length;
        rules.food = own.food.min(cup.food);
        rules.food_from_dead = own.food_from_dead;
        rules.items = own.items;
        rules.growth = own.growth;
        rules.head_on = own.head_on;
        rules.head_swap = own.head_swap;
        rules.solid_tails = own.solid_tails;
        rules.health = own.health.max(cup.health);
        rules.hazard_damage = own.hazard_damage;
        rules.boost = own.boost;
        rules.boost_steps = own.boost_steps;
        if own.closing != Closing::Never {
            rules.close_after = own.close_after.min(cup.close_after);
        }
        self.fit(name, rules)
    }

    /// The map of this name, or of this file's name.
    fn find_map(&self, name: &str) -> Option<&Entry<Map>> {
        self.maps.get(name).or_else(|| self.maps.get(name.trim().strip_suffix(".txt")?))
    }

    fn fit(&self, name: &str, mut rules: Rules) -> Result<Mode, SetupError> {
        let find = |name: String| {
            self.find_map(&name).ok_or_else(|| SetupError::UnknownMap { name, known: self.map_names() })
        };
        let map = rules.map.take().map(find).transpose()?;
        rules.map = map.map(|map| map.name.clone());
        Ok(Mode::new(name, rules, map.map(|map| &*map.value))?)
    }
}
