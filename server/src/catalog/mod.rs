//! The modes and maps that a server offers, and the step from a room's settings to a playable [`Mode`].

mod files;
#[cfg(test)]
mod tests;

pub use files::LoadError;

use crate::game::{Layout, NoRoom};
use snake_protocol::rules::{Map, Rules, built_in_maps, built_in_modes};
use snake_protocol::wire::Setup;
use std::ops::RangeInclusive;
use std::sync::Arc;

const SPEEDS: RangeInclusive<u16> = 50..=200;

/// Rules and a board that are known to fit each other: it can be dealt for up to `rules.seats` players.
#[derive(Clone, Debug)]
pub struct Mode {
    /// The mode's name, in lower case.
    pub name: String,
    /// Its rules, at the chosen speed and with the size, seats and name of the chosen map.
    pub rules: Rules,
    /// Whether it is built in and unchanged, so that scores in it can be compared.
    pub is_preset: bool,
    pub(crate) layout: Arc<Layout>,
}

impl Mode {
    /// Fits rules to a map, or to their own empty board.
    pub fn new(name: &str, mut rules: Rules, map: Option<&Map>) -> Result<Self, NoRoom> {
        let layout = Arc::new(Layout::fit(&mut rules, map)?);
        Ok(Self { name: name.to_owned(), rules, is_preset: false, layout })
    }
}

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
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

/// Things by name: the built-in ones first, then a host's own.
#[derive(Clone, Debug)]
struct Shelf<T> {
    entries: Vec<(String, Arc<T>)>,
    built_in: usize,
}

impl<T: Clone> Shelf<T> {
    fn of(built_in: &[(&str, T)]) -> Self {
        let entries = built_in.iter().map(|(name, value)| (name.to_string(), Arc::new(value.clone())));
        Self { entries: entries.collect(), built_in: built_in.len() }
    }

    fn position(&self, name: &str) -> Option<usize> {
        let name = name.trim().to_lowercase();
        self.entries.iter().position(|entry| entry.0 == name)
    }

    fn get(&self, name: &str) -> Option<(&str, &T)> {
        let (name, value) = &self.entries[self.position(name)?];
        Some((name, value))
    }

    fn is_built_in(&self, name: &str) -> bool {
        self.position(name).is_some_and(|position| position < self.built_in)
    }

    fn names(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.0.clone()).collect()
    }

    /// Adds an entry and returns its name, which gains a prefix if a built-in one has it.
    fn put(&mut self, name: String, value: T) -> String {
        let name = if self.is_built_in(&name) { format!("my-{name}") } else { name };
        self.entries.retain(|entry| entry.0 != name);
        self.entries.push((name.clone(), Arc::new(value)));
        name
    }
}

/// The modes and maps on offer. The default holds the built-in ones.
#[derive(Clone, Debug)]
pub struct Catalog {
    modes: Shelf<Rules>,
    maps: Shelf<Map>,
}

impl Default for Catalog {
    fn default() -> Self {
        Self { modes: Shelf::of(built_in_modes()), maps: Shelf::of(built_in_maps()) }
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

    /// The mode that a room's settings ask for.
    pub fn resolve(&self, setup: &Setup) -> Result<Mode, SetupError> {
        let (name, own) = (self.modes.get(&setup.mode))
            .ok_or_else(|| SetupError::UnknownMode { name: setup.mode.clone(), known: self.mode_names() })?;
        if !SPEEDS.contains(&setup.speed) {
            return Err(SetupError::Speed(setup.speed));
        }
        let mut rules = own.clone().at_speed(setup.speed);
        if setup.map.is_some() {
            // A start cell belongs to the board that it was chosen for.
            (rules.map, rules.start_cell) = (setup.map.clone(), None);
        }
        let is_preset = self.modes.is_built_in(name) && rules == *own;
        Ok(Mode { is_preset, ..self.fit(name, rules)? })
    }

    fn fit(&self, name: &str, mut rules: Rules) -> Result<Mode, SetupError> {
        let find = |name: String| {
            self.maps.get(&name).ok_or_else(|| SetupError::UnknownMap { name, known: self.map_names() })
        };
        let map = rules.map.take().map(find).transpose()?;
        rules.map = map.map(|(name, _)| name.to_owned());
        Ok(Mode::new(name, rules, map.map(|(_, map)| map))?)
    }
}
