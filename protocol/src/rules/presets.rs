//! The built-in modes, maps and stages: every file in `modes/`, `maps/` and `journey/`, in the order of their names.

use super::{Map, Rules};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static MODES: Dir = include_dir!("$CARGO_MANIFEST_DIR/modes");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");
static JOURNEY: Dir = include_dir!("$CARGO_MANIFEST_DIR/journey");

/// The built-in mode that has a leaderboard for each date, and streaks.
pub const DAILY_MODE: &str = "daily";

/// A built-in mode or map, before it is parsed.
struct Source {
    /// The file's name, without its ending and the number that orders it.
    name: &'static str,
    text: &'static str,
}

fn sources(folder: &'static Dir, ending: &str) -> impl Iterator<Item = Source> + use<> {
    let mut files: Vec<_> =
        folder.files().filter(|file| file.path().extension() == Some(ending.as_ref())).collect();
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
        for Source { name, text } in sources(&MODES, "toml") {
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
        sources(&MAPS, "txt").map(parse).collect()
    });
    &PARSED
}

/// One stage of the journey.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct JourneyStage {
    /// The name that a room's setup gives as its mode. It begins with `journey-`, to keep clear of people's own modes.
    pub name: &'static str,
    /// Its rules, with its goal and medals.
    pub rules: Rules,
    /// Its board.
    pub map: Map,
}

/// The stages of the journey, in their order. Each is a rules file and a map of the same name.
pub fn journey() -> &'static [JourneyStage] {
    static PARSED: LazyLock<Vec<JourneyStage>> = LazyLock::new(|| {
        let parse = |(Source { name, text }, map): (Source, Source)| {
            assert_eq!(name, map.name, "each stage has a map of its name");
            let rules = Rules::parse(text, |base| built_in_mode(base).cloned());
            let rules = rules.unwrap_or_else(|error| panic!("stage {name}: {error}"));
            let map = Map::parse(map.text).unwrap_or_else(|error| panic!("map of stage {name}: {error}"));
            JourneyStage { name: format!("journey-{name}").leak(), rules, map }
        };
        sources(&JOURNEY, "toml").zip(sources(&JOURNEY, "txt")).map(parse).collect()
    });
    &PARSED
}
