//! The player's own maps and rules, and the unsaved work on their maps.
//!
//! Nothing is cached, so that what another window or a text editor has changed is always seen.

use crate::platform::{Folders, LARGEST_FILE, Platform};
use snake_protocol::rules::{Map, Rules, built_in_maps, built_in_mode};
use snake_protocol::wire::{FileKind, OWN_PREFIX, Setup, SharedFile};
use snake_room::catalog::Catalog;
use std::io;

pub(crate) const LONGEST_FILE_NAME: usize = 24;
const MOST_FILES: usize = 200;
/// Windows keeps these names for devices, whatever their ending, and `com` and `lpt` with a digit too.
const DEVICES: [&str; 4] = ["con", "prn", "aux", "nul"];

/// One of the library's folders.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Maps,
    Rules,
    /// Maps as they were left in the editor. They may have faults, so no server reads them.
    Drafts,
}

impl Section {
    pub(crate) fn of(kind: FileKind) -> Self {
        if kind == FileKind::Rules { Self::Rules } else { Self::Maps }
    }

    fn folder(self) -> &'static str {
        match self {
            Self::Maps => "maps",
            Self::Rules => "modes",
            Self::Drafts => "drafts",
        }
    }

    /// What a file of this name is called in its folder, or when it is handed to the player.
    pub(crate) fn file_name(self, name: &str) -> String {
        format!("{name}.{}", if self == Self::Rules { "toml" } else { "txt" })
    }
}

pub(crate) struct Library(Box<dyn Folders>);

impl Library {
    pub(crate) fn of(platform: &dyn Platform) -> Self {
        Self(platform.folders())
    }

    /// Where the maps are, if the player can go there.
    pub(crate) fn place(&self) -> Option<String> {
        self.0.place(Section::Maps.folder())
    }

    /// The names in a section, in lower case and in order.
    pub(crate) fn names(&self, section: Section) -> Vec<String> {
        let mut names: Vec<_> = self.files(section).into_iter().map(|(name, _)| name).collect();
        names.dedup();
        names
    }

    pub(crate) fn has(&self, section: Section, name: &str) -> bool {
        self.file(section, name).is_some()
    }

    pub(crate) fn read(&self, section: Section, name: &str) -> io::Result<String> {
        let file = self.file(section, name).ok_or(io::ErrorKind::NotFound)?;
        text_of(self.0.read(section.folder(), &file)?)
    }

    /// Replaces a file, or adds one whose name has come from [`Library::free_name`].
    pub(crate) fn write(&mut self, section: Section, name: &str, text: &str) -> io::Result<()> {
        let existing = self.file(section, name);
        if existing.is_none() && self.files(section).len() >= MOST_FILES {
            return Err(io::Error::other(format!(
                "there are {MOST_FILES} files already, which is the limit"
            )));
        }
        check_size(text.len())?;
        self.0.write(section.folder(), &existing.unwrap_or_else(|| section.file_name(name)), text.as_bytes())
    }

    pub(crate) fn remove(&mut self, section: Section, name: &str) -> io::Result<()> {
        self.file(section, name).map_or(Ok(()), |file| self.0.remove(section.folder(), &file))
    }

    /// A name like `wanted` that is safe for a file anywhere, and that neither the player nor the game has used.
    pub(crate) fn free_name(&self, section: Section, wanted: &str) -> String {
        let taken = match section {
            Section::Rules => self.names(section),
            Section::Maps | Section::Drafts => {
                [self.names(Section::Maps), self.names(Section::Drafts)].concat()
            }
        };
        let base = safe_name(wanted)
            .unwrap_or_else(|| if section == Section::Rules { "rules" } else { "map" }.into());
        let mut name = base.clone();
        let mut number = 1;
        while taken.contains(&name) || is_reserved(section, &name) {
            number += 1;
            let start: String = base.chars().take(LONGEST_FILE_NAME - 4).collect();
            name = format!("{} {number}", start.trim_end());
        }
        name
    }

    /// Keeps somebody's file beside the player's own, unless the same text is there, and returns its name here.
    pub(crate) fn keep(&mut self, section: Section, wanted: &str, text: &str) -> io::Result<String> {
        if let Some(name) = self.name_of_text(section, text) {
            return Ok(name);
        }
        let name = self.free_name(section, wanted);
        self.write(section, &name, text)?;
        Ok(name)
    }

    /// Keeps somebody's rules. If they name a map, that line is made to name the copy of it that is here.
    pub(crate) fn keep_rules(&mut self, rules: &SharedFile, map: Option<&SharedFile>) -> io::Result<String> {
        let named = parse_rules(&rules.text).ok().and_then(|rules| rules.map).map(|name| map_name(&name));
        let Some(map) = map.filter(|map| named.as_ref() == Some(&map.name)) else {
            return self.keep(Section::Rules, &rules.name, &rules.text);
        };
        let kept = self.keep(Section::Maps, &map.name, &map.text)?;
        let mut text = String::new();
        for line in rules.text.split_inclusive('\n') {
            let key =
                line.split('=').next().unwrap_or_default().trim_matches(['\u{feff}', ' ', '\t', '"', '\'']);
            if kept != map.name && key.eq_ignore_ascii_case("map") {
                text += &format!("map = {}\n", toml::Value::from(kept.as_str()));
            } else {
                text += line;
            }
        }
        self.keep(Section::Rules, &rules.name, &text)
    }

    pub(crate) fn name_of_text(&self, section: Section, text: &str) -> Option<String> {
        let has_text =
            |file: &str| self.0.read(section.folder(), file).is_ok_and(|bytes| bytes == text.as_bytes());
        self.files(section).into_iter().find(|(_, file)| has_text(file)).map(|(name, _)| name)
    }

    /// The file that a setup asks for by this name, if it is one of the player's.
    pub(crate) fn shared(&self, kind: FileKind, setup_name: &str) -> Option<SharedFile> {
        let name = setup_name.strip_prefix(OWN_PREFIX)?;
        Some(SharedFile { kind, name: name.to_owned(), text: self.read(Section::of(kind), name).ok()? })
    }

    /// The player's files that a room needs for a setup. Rules bring along the map that they name.
    pub(crate) fn files_for(&self, setup: &Setup) -> Vec<SharedFile> {
        let rules = self.shared(FileKind::Rules, &setup.mode);
        let map_of_rules = || {
            let map = parse_rules(&rules.as_ref()?.text).ok()?.map?;
            Some(format!("{OWN_PREFIX}{}", map_name(&map)))
        };
        let map = setup.map.clone().or_else(map_of_rules).and_then(|name| self.shared(FileKind::Map, &name));
        map.into_iter().chain(rules).collect()
    }

    /// A catalog with any sound files of the player's that a setup names.
    pub(crate) fn added_to(&self, mut catalog: Catalog, setup: &Setup) -> Catalog {
        // A file that is at fault is left out. The editor shows a map's faults, and a room reports any.
        for file in self.files_for(setup) {
            if file.kind == FileKind::Map {
                if let Ok(map) = Map::parse(&file.text) {
                    let _ = catalog.add_map(&file.setup_name(), &map);
                    let _ = catalog.add_map(&file.name, &map);
                }
            } else if let Ok(rules) = parse_rules(&file.text) {
                let _ = catalog.add_mode(&file.setup_name(), rules);
            }
        }
        catalog
    }

    fn file(&self, section: Section, name: &str) -> Option<String> {
        self.files(section).into_iter().find(|(other, _)| other == name).map(|(_, file)| file)
    }

    /// Each file's name in the game, with its name in the folder. A folder that cannot be read counts as empty.
    fn files(&self, section: Section) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for file in self.0.list(section.folder()).unwrap_or_default() {
            if let Some(name) = file.to_lowercase().strip_suffix(&section.file_name(""))
                && !file.starts_with('.')
            {
                files.push((name.trim().to_owned(), file));
            }
        }
        tiny_sort::stable::sort(&mut files);
        files
    }
}

/// A map's name in the library, from the way in which rules name it.
fn map_name(written: &str) -> String {
    written.trim().to_lowercase().trim_end_matches(".txt").to_owned()
}

/// Reads rules as any server would, with only the built-in modes as presets.
pub(crate) fn parse_rules(text: &str) -> Result<Rules, snake_protocol::rules::FileError> {
    Rules::parse(text, |preset| built_in_mode(preset).cloned())
}

/// The text of a file, or why it is not one that the game reads.
pub(crate) fn text_of(bytes: Vec<u8>) -> io::Result<String> {
    check_size(bytes.len())?;
    String::from_utf8(bytes).map_err(|_| io::Error::other("this is not UTF-8: save the file as UTF-8"))
}

fn check_size(bytes: usize) -> io::Result<()> {
    if bytes > LARGEST_FILE {
        return Err(io::Error::other(format!("the file is larger than {} KiB", LARGEST_FILE / 1024)));
    }
    Ok(())
}

/// Somebody's name for a file, with only its letters, digits, spaces and hyphens, unless that leaves nothing.
pub(crate) fn safe_name(wanted: &str) -> Option<String> {
    let wanted = wanted.to_lowercase();
    let words = wanted.split(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter));
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    let name: String = words.join(" ").chars().take(LONGEST_FILE_NAME).collect();
    (!name.is_empty()).then(|| name.trim_end().to_owned())
}

/// A file with a built-in name would take the place of the built-in mode or map at the next start.
fn is_reserved(section: Section, name: &str) -> bool {
    let is_built_in = match section {
        Section::Rules => built_in_mode(name).is_some(),
        Section::Maps | Section::Drafts => built_in_maps().iter().any(|&(other, _)| other == name),
    };
    let is_port = name.strip_suffix(char::is_numeric).is_some_and(|start| ["com", "lpt"].contains(&start));
    is_built_in || is_port || DEVICES.contains(&name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::headless::Headless;

    fn library() -> Library {
        Library::of(&Headless::new(Default::default()))
    }

    #[test]
    fn a_strangers_name_for_a_file_is_no_path_and_replaces_nothing() {
        let mut library = library();
        for (number, (wanted, kept)) in [
            ("Yard", "yard"),
            ("yard", "yard 2"),
            ("../../.config/Snake", "config snake"),
            ("C:\\Pátio\0", "c pátio"),
            ("cross", "cross 2"),
            ("NUL", "nul 2"),
            ("com1", "com1 2"),
            ("...", "map"),
            (&"long".repeat(99), "longlonglonglonglonglong"),
        ]
        .into_iter()
        .enumerate()
        {
            assert_eq!(library.keep(Section::Maps, wanted, &number.to_string()).unwrap(), kept);
        }
        assert_eq!(library.read(Section::Maps, "yard").unwrap(), "0");
        assert_eq!(library.keep(Section::Maps, "again", "1").unwrap(), "yard 2");
    }

    #[test]
    fn a_friends_rules_go_on_naming_the_friends_map() {
        let mut library = library();
        library.write(Section::Maps, "my map", "mine").unwrap();
        let file = |kind, name: &str, text: &str| SharedFile { kind, name: name.into(), text: text.into() };
        let rules = file(FileKind::Rules, "fast", "# Quick\nmap = \"My map\"\nfood = 2\n");
        library.keep_rules(&rules, Some(&file(FileKind::Map, "my map", "theirs"))).unwrap();
        let files = library.files_for(&Setup { mode: "@fast".into(), ..Setup::default() });
        let texts: Vec<_> = files.iter().map(|file| &file.text).collect();
        assert_eq!(texts, ["theirs", "# Quick\nmap = \"my map 2\"\nfood = 2\n"]);
    }

    #[test]
    fn rules_bring_along_the_map_that_they_name() {
        let mut library = library();
        library.write(Section::Maps, "yard", "...").unwrap();
        library.write(Section::Rules, "duel", "map = \"Yard.txt\"").unwrap();
        let names = |map: Option<&str>| {
            let setup = Setup { mode: "@duel".into(), map: map.map(Into::into), ..Setup::default() };
            library.files_for(&setup).iter().map(SharedFile::setup_name).collect::<Vec<_>>()
        };
        assert_eq!(names(None), ["@yard", "@duel"]);
        assert_eq!(names(Some("cross")), ["@duel"]);
    }
}
