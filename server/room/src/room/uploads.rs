//! The map and the rules that a room's owner brings along: receiving them, and checking them as a host's files are.
//!
//! Pieces are only collected. The setup that names a file has it read, so a fault gets one refusal and changes nothing.

use super::Limits;
use crate::catalog::Catalog;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Clock, Map, Rules, SHORTEST_STEP_US};
use snake_protocol::wire::{FileKind, Goodbye, OWN_PREFIX, Piece, Reason, Setup, SharedFile};
use std::borrow::Cow;
use std::fmt::Display;

// What is uploaded may cost about as much as `crowd`, the costliest built-in mode, before the room's speed and boost.
/// The largest board that a room's owner may upload.
pub const MOST_UPLOADED_CELLS: usize = 6600;
const MOST_MOVES_A_SECOND: u32 = 640;
/// A board that grows stays within those cells if it gets no further across than this.
pub(super) const LARGEST_GROWN_SIDE: u8 = 80;

/// The files that are on their way. They are not saved, since a client sends them again on a new connection.
#[derive(Default)]
pub(super) struct Uploads {
    texts: Vec<(FileKind, String)>,
}

impl Uploads {
    pub(super) fn add(&mut self, Piece { kind, offset, text }: Piece) -> Result<(), Goodbye> {
        let earlier = self.take(kind).filter(|_| offset > 0).unwrap_or_default();
        if !FileKind::KNOWN.contains(&kind) || earlier.len() != offset as usize {
            return Err(Goodbye::new(Reason::Malformed, "that piece does not follow the one before"));
        }
        if earlier.len() + text.len() > kind.max_bytes() {
            return Err(kind.too_large());
        }
        self.texts.push((kind, earlier + &text));
        Ok(())
    }

    /// The files that a setup names, of those that have come. Their names are made fit to show, in the setup too.
    pub(super) fn claim(&mut self, setup: &mut Setup, limits: &Limits) -> Vec<SharedFile> {
        let mut files = Vec::new();
        for (kind, asked) in [(FileKind::Map, setup.map.as_mut()), (FileKind::Rules, Some(&mut setup.mode))] {
            if let Some(text) = self.take(kind)
                && let Some(asked) = asked
                && let Some(name) = asked.strip_prefix(OWN_PREFIX)
            {
                let name = limits.room_name(&name.to_lowercase());
                let file =
                    SharedFile { kind, name: if name.is_empty() { kind.name().into() } else { name }, text };
                *asked = file.setup_name();
                files.push(file);
            }
        }
        files
    }

    fn take(&mut self, kind: FileKind) -> Option<String> {
        let position = self.texts.iter().position(|(other, _)| *other == kind)?;
        Some(self.texts.swap_remove(position).1)
    }
}

/// The files that a room has accepted: at most one of each kind.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct OwnFiles(Vec<SharedFile>);

impl OwnFiles {
    pub(super) fn iter(&self) -> impl Iterator<Item = &SharedFile> {
        self.0.iter()
    }

    /// These files, with newer ones in place of those of their kinds.
    pub(super) fn with(&self, newer: &[SharedFile]) -> Self {
        let kept = self.iter().filter(|file| newer.iter().all(|new| new.kind != file.kind));
        Self(kept.chain(newer).cloned().collect())
    }

    /// The host's catalog, with those of the files in it that a setup names.
    pub(super) fn catalog<'a>(&self, setup: &Setup, limits: &'a Limits) -> Result<Cow<'a, Catalog>, Goodbye> {
        let mut catalog = Cow::Borrowed(&limits.catalog);
        let named =
            |kind, name: &str| self.iter().find(|file| file.kind == kind && file.setup_name() == name);
        if let Some(file) = setup.map.as_deref().and_then(|name| named(FileKind::Map, name)) {
            let map = Map::parse(&file.text).map_err(|error| fault(file, error))?;
            check_cells(file, map.grid.area())?;
            catalog.to_mut().add_map(&file.setup_name(), &map).map_err(|error| fault(file, error))?;
        }
        if let Some(file) = named(FileKind::Rules, &setup.mode) {
            let preset = |name: &str| limits.catalog.rules(name).cloned();
            let mut rules = Rules::parse(&file.text, preset).map_err(|error| fault(file, error))?;
            check_cells(file, usize::from(rules.width) * usize::from(rules.height))?;
            check_pace(file, &rules)?;
            if setup.map.is_some() {
                rules.map.clone_from(&setup.map);
                rules.start_cell = None;
            }
            catalog.to_mut().add_mode(&file.setup_name(), rules).map_err(|error| fault(file, error))?;
        }
        Ok(catalog)
    }
}

/// Whether a server that has only the built-in modes and maps would take a file.
pub fn check_upload(file: &SharedFile) -> Result<(), Goodbye> {
    if file.text.len() > file.kind.max_bytes() {
        return Err(file.kind.too_large());
    }
    let setup = match file.kind {
        FileKind::Map => Setup { map: Some(file.setup_name()), ..Setup::default() },
        _ => Setup { mode: file.setup_name(), ..Setup::default() },
    };
    OwnFiles(vec![file.clone()]).catalog(&setup, &Limits::default()).map(drop)
}

/// Whether a setup asks for anything that was uploaded.
pub(super) fn is_named_in(setup: &Setup) -> bool {
    setup.map.iter().chain([&setup.mode]).any(|name| name.starts_with(OWN_PREFIX))
}

fn check_cells(file: &SharedFile, cells: usize) -> Result<(), Goodbye> {
    if cells > MOST_UPLOADED_CELLS {
        return Err(fault(
            file,
            format!("the board has {cells} cells, and an uploaded one may have {MOST_UPLOADED_CELLS}"),
        ));
    }
    Ok(())
}

fn check_pace(file: &SharedFile, rules: &Rules) -> Result<(), Goodbye> {
    let fastest_us = if rules.clock == Clock::Steady { rules.step_us(u32::MAX) } else { SHORTEST_STEP_US };
    let moves = u32::from(rules.seats) * 1_000_000 / fastest_us.max(SHORTEST_STEP_US);
    if moves > MOST_MOVES_A_SECOND {
        let cause = format!(
            "its seats make {moves} moves a second, and uploaded rules may have {MOST_MOVES_A_SECOND}"
        );
        return Err(fault(file, cause));
    }
    Ok(())
}

fn fault(file: &SharedFile, cause: impl Display) -> Goodbye {
    Goodbye::new(Reason::BadSetup, format!("{} {}: {cause}", file.kind.name(), file.name))
}
