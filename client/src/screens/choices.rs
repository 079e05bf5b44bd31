//! The modes and maps that there are to choose from.

use snake_protocol::rules::{built_in_maps, built_in_modes};
use snake_protocol::wire::{Offers, Welcome};
use snake_room::catalog::Catalog;

/// Their names, in the order of the menus. The default holds the built-in ones.
pub(super) struct Choices {
    pub modes: Vec<String>,
    pub maps: Vec<String>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            modes: built_in_modes().iter().map(|(name, _)| name.to_string()).collect(),
            maps: built_in_maps().iter().map(|(name, _)| name.to_string()).collect(),
        }
    }
}

impl From<&Catalog> for Choices {
    fn from(catalog: &Catalog) -> Self {
        Self { modes: catalog.mode_names(), maps: catalog.map_names() }
    }
}

impl From<&Welcome> for Choices {
    fn from(welcome: &Welcome) -> Self {
        Self { modes: welcome.modes.clone(), maps: welcome.maps.clone() }
    }
}

impl From<&Offers> for Choices {
    fn from(offers: &Offers) -> Self {
        Self {
            modes: offers.modes.iter().map(|mode| mode.name.clone()).collect(),
            maps: offers.maps.iter().map(|map| map.name.clone()).collect(),
        }
    }
}
