//! The modes and maps that there are to choose from.

use crate::context::Context;
use crate::library::Section;
use snake_protocol::rules::{built_in_maps, built_in_modes};
use snake_protocol::wire::{FileKind, OWN_PREFIX, Offers, Welcome};
use snake_room::catalog::Catalog;
use snake_room::check_upload;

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

impl Choices {
    /// These with the player's own files, for a room that takes uploads.
    ///
    /// A server inside the game (`is_local`) also offers the files that it found at its start, as they were then.
    /// Those make way, unless they are too large or costly to upload.
    pub(super) fn with_own(mut self, is_local: bool, cx: &Context) -> Self {
        let library = cx.library();
        let catalog = cx.platform.catalog();
        for (kind, listed, loaded) in [
            (FileKind::Map, &mut self.maps, catalog.own_map_names()),
            (FileKind::Rules, &mut self.modes, catalog.own_mode_names()),
        ] {
            let mut own = Vec::new();
            for name in library.names(Section::of(kind)) {
                let setup_name = format!("{OWN_PREFIX}{name}");
                if is_local && loaded.contains(&name.as_str()) {
                    if library.shared(kind, &setup_name).is_none_or(|file| check_upload(&file).is_err()) {
                        continue;
                    }
                    listed.retain(|other| *other != name);
                }
                own.push(setup_name);
            }
            // One's own maps are a single step from "none".
            let place = if kind == FileKind::Map { 0 } else { listed.len() };
            listed.splice(place..place, own);
        }
        self
    }
}
