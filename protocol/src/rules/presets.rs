//! The built-in modes and maps: every file in `modes/` and `maps/`, in the order of their names.

use super::{Map, Rules};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static MODES: Dir = include_dir!("$CARGO_MANIFEST_DIR/modes");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// A built-in mode or map, before it is parsed.
struct Source {
    /// The file's name, without its ending and the number that orders it.
    name: &'static str,
    text: &'static str,
}

fn sources(folder: &'static Dir) -> impl Iterator<Item = Source> {
    let mut files: Vec<_> = folder.files().collect();
    files.sort_by_key(|file| file.path());
    files.into_iter().filter_map(|file| {
        let name =
            file.path().file_stem()?.to_str()?.trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        Some(Source { name, text: file.contents_utf8()? })
    })
}

fn find<'a>(modes: &'a [(&str, Rules)], wanted: &str) -> Option<&'a Rules> {
    modes.iter().find(|(name, _)| *name == wanted).map(|(_, rules)| rules)
}

/// The presets, by name. Each may start from one before it.
pub fn built_in_modes() -> &'static [(&'static str, Rules)] {
    static PARSED: LazyLock<Vec<(&str, Rules)>> = LazyLock::new(|| {
        let mut modes: Vec<(&str, Rules)> = Vec::new();
        for Source { name, text } in sources(&MODES) {
            let rules = Rules::parse(text, |base| find(&modes, base).cloned());
            modes.push((name, rules.unwrap_or_else(|error| panic!("built-in mode {name}: {error}"))));
        }
        modes
    });
    &PARSED
}

/// The preset of this name.
pub fn built_in_mode(name: &str) -> Option<&'static Rules> {
    find(built_in_modes(), name)
}

/// The maps that ship with the game, by name.
pub fn built_in_maps() -> &'static [(&'static str, Map)] {
    static PARSED: LazyLock<Vec<(&str, Map)>> = LazyLock::new(|| {
        let parse = |Source { name, text }| {
            (name, Map::parse(text).unwrap_or_else(|error| panic!("built-in map {name}: {error}")))
        };
        sources(&MAPS).map(parse).collect()
    });
    &PARSED
}
