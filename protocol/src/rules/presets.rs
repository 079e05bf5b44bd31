//! The built-in modes and maps: every file in `modes/` and `maps/`, in the order of their names.

use super::{Map, Rules};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static MODES: Dir = include_dir!("$CARGO_MANIFEST_DIR/modes");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// Each file's text and name, less the number that orders it.
fn files(folder: &'static Dir) -> impl Iterator<Item = (&'static str, &'static str)> {
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());
    files.into_iter().filter_map(|file| {
        let name =
            file.path().file_stem()?.to_str()?.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        Some((name, file.contents_utf8()?))
    })
}

/// The presets, by name. Each may start from one before it.
pub fn built_in_modes() -> &'static [(&'static str, Rules)] {
    static PARSED: LazyLock<Vec<(&str, Rules)>> = LazyLock::new(|| {
        let mut modes: Vec<(&str, Rules)> = Vec::new();
        for (name, text) in files(&MODES) {
            let rules = Rules::parse(text, |base| {
                modes.iter().find(|mode| mode.0 == base).map(|mode| mode.1.clone())
            });
            modes.push((name, rules.unwrap_or_else(|error| panic!("built-in mode {name}: {error}"))));
        }
        modes
    });
    &PARSED
}

/// The preset of this name.
pub fn built_in_mode(name: &str) -> Option<&'static Rules> {
    built_in_modes().iter().find(|mode| mode.0 == name).map(|mode| &mode.1)
}

/// The maps that ship with the game, by name.
pub fn built_in_maps() -> &'static [(&'static str, Map)] {
    static PARSED: LazyLock<Vec<(&str, Map)>> = LazyLock::new(|| {
        let parse = |(name, text)| {
            (name, Map::parse(text).unwrap_or_else(|error| panic!("built-in map {name}: {error}")))
        };
        files(&MAPS).map(parse).collect()
    });
    &PARSED
}
