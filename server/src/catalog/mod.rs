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

    /// A host's own takes the place of a built-in one, so a later version's additions never hide a host's files.
    fn put(&mut self, name: &str, value: T) {
        let entry = Entry { name: name.to_owned(), value: value.into(), is_built_in: false };
        match self.0.iter_mut().find(|entry| entry.name == name) {
            Some(old) => *old = entry,
            None => self.0.push(entry),
        }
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
        let Entry { name, value: own, is_built_in } = (self.modes.get(&setup.mode))
            .ok_or_else(|| SetupError::UnknownMode { name: setup.mode.clone(), known: self.mode_names() })?;
        if !SPEEDS.contains(&setup.speed) {
            return Err(SetupError::Speed(setup.speed));
        }
        let mut rules = Rules::clone(own).at_speed(setup.speed);
        if setup.map.is_some() {
            // A start cell belongs to the board that it was chosen for.
            (rules.map, rules.start_cell) = (setup.map.clone(), None);
        }
        let own_map =
            rules.map.as_deref().and_then(|map| self.maps.get(map)).is_some_and(|map| !map.is_built_in);
        let is_preset = *is_built_in && !own_map && rules == **own;
        Ok(Mode { is_preset, ..self.fit(name, rules)? })
    }

    fn fit(&self, name: &str, mut rules: Rules) -> Result<Mode, SetupError> {
        let find = |name: String| {
            let by_file_name = || self.maps.get(name.trim().strip_suffix(".txt")?);
            self.maps
                .get(&name)
                .or_else(by_file_name)
                .ok_or_else(|| SetupError::UnknownMap { name, known: self.map_names() })
        };
        let map = rules.map.take().map(find).transpose()?;
        rules.map = map.map(|map| map.name.clone());
        Ok(Mode::new(name, rules, map.map(|map| &*map.value))?)
    }
}
