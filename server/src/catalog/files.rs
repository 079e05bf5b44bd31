//! Adding a host's own rules and map files to a [`Catalog`].

use super::text_file::{LoadError, read_text};
use snake_protocol::rules::{FileError, Map, Rules, file_lines};
use snake_protocol::wire::Setup;
use snake_room::catalog::{Catalog, SetupError};
use snake_room::game::{Mode, NoRoom};
use std::io;
use std::path::{Path, PathBuf};

/// Room for the largest map, with plenty of comments.
const MAX_FILE_BYTES: usize = 64 * 1024;
const MAX_NAME_CHARS: usize = 32;
/// Every client is sent the list of names.
const MAX_FILES: usize = 200;

/// The modes and maps on offer, to which files can be added. The default holds the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct FileCatalog(Catalog);

impl AsRef<Catalog> for FileCatalog {
    fn as_ref(&self) -> &Catalog {
        &self.0
    }
}

impl FileCatalog {
    /// The names of the modes, built-in ones first.
    pub fn mode_names(&self) -> Vec<String> {
        self.0.mode_names()
    }

    /// The names of the maps, built-in ones first.
    pub fn map_names(&self) -> Vec<String> {
        self.0.map_names()
    }

    /// The mode that a room's settings ask for.
    pub fn resolve(&self, setup: &Setup) -> Result<Mode, SetupError> {
        self.0.resolve(setup)
    }

    /// Adds `maps/*.txt` and then `modes/*.toml` of a data folder, and returns what was wrong with the
    /// files that it left out.
    pub fn load_folder(&mut self, data_dir: impl AsRef<Path>) -> Vec<LoadError> {
        let mut errors = Vec::new();
        for file in list(&data_dir.as_ref().join("maps"), "txt", &mut errors) {
            if let Err(error) = admit(&file, &self.0.own_map_names()).and_then(|()| self.add_map_file(&file))
            {
                errors.push(error);
            }
        }
        for file in list(&data_dir.as_ref().join("modes"), "toml", &mut errors) {
            if let Err(error) =
                admit(&file, &self.0.own_mode_names()).and_then(|()| self.add_rules_file(&file))
            {
                errors.push(error);
            }
        }
        errors
    }

    /// Adds a mode and returns its name, which is the file's.
    pub fn add_rules_file(&mut self, file: &Path) -> Result<String, LoadError> {
        let (text, name) = (read_text(file, MAX_FILE_BYTES)?, name_of(file)?);
        let rules = Rules::parse(&text, |preset| self.0.rules(preset).cloned())
            .map_err(|error| LoadError::within(file, error))?;
        self.0.add_mode(&name, rules).map_err(|error| {
            let suspects: &[&str] = match error {
                SetupError::NoRoom(NoRoom::StartCell(_)) => &["start_cell", "map", "width", "height"],
                _ => &["map", "seats", "width", "height"],
            };
            let line = suspects.iter().find_map(|key| line_of_key(&text, key)).unwrap_or(1);
            let cause = match error {
                SetupError::UnknownMap { .. } => {
                    format!("{error}; your own belong in maps/ in the data folder")
                }
                _ => error.to_string(),
            };
            LoadError::within(file, FileError { line, cause })
        })?;
        Ok(name)
    }

    /// Adds a map and returns its name, which is the file's.
    pub fn add_map_file(&mut self, file: &Path) -> Result<String, LoadError> {
        let (text, name) = (read_text(file, MAX_FILE_BYTES)?, name_of(file)?);
        let map = Map::parse(&text).map_err(|error| LoadError::within(file, error))?;
        self.0.add_map(&name, &map).map_err(|error| {
            let row = if let NoRoom::Drawn(cell) = error { cell.y.into() } else { 0 };
            let lines = (1..).zip(file_lines(&text)).skip(map.first_line - 1);
            let mut rows = lines.filter(|(_, row)| !row.starts_with(';'));
            let line = rows.nth(row).map_or(map.first_line, |(line, _)| line);
            LoadError::within(file, FileError { line, cause: error.to_string() })
        })?;
        Ok(name)
    }
}

/// Checks that a file of the data folder may be offered under its own name, beside those that are `taken`.
fn admit(file: &Path, taken: &[&str]) -> Result<(), LoadError> {
    let name = name_of(file)?;
    if taken.contains(&name.as_str()) {
        return Err(LoadError::whole(file, format!("another file is already named {name:?}")));
    }
    if taken.len() >= MAX_FILES {
        return Err(LoadError::whole(file, format!("a folder may hold at most {MAX_FILES} files")));
    }
    Ok(())
}

/// The folder's files of one kind, in order. Hidden ones are left by editors and by macOS, and are passed over.
fn list(folder: &Path, extension: &str, errors: &mut Vec<LoadError>) -> Vec<PathBuf> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> = match listed {
        Ok(files) => files,
        Err(error) => {
            if error.kind() != io::ErrorKind::NotFound {
                errors.push(LoadError::whole(folder, error));
            }
            return Vec::new();
        }
    };
    files.retain(|file| file.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b".")));
    let is_other =
        |file: &mut PathBuf| !file.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension));
    for file in files.extract_if(.., is_other) {
        errors.push(LoadError::whole(&file, format!("only .{extension} files are read here")));
    }
    files.sort_by_cached_key(|file| (name_of(file).ok(), file.clone()));
    files
}

fn name_of(file: &Path) -> Result<String, LoadError> {
    let name = file.file_stem().unwrap_or_default().to_string_lossy().trim().to_lowercase();
    if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) || name.contains(char::is_control) {
        let cause = format!("the file's name must have 1 to {MAX_NAME_CHARS} printable characters");
        return Err(LoadError::whole(file, cause));
    }
    Ok(name)
}

fn line_of_key(text: &str, key: &str) -> Option<usize> {
    let sets_key =
        |line: &str| line.split_once('=').is_some_and(|(name, _)| name.trim().eq_ignore_ascii_case(key));
    file_lines(text).position(sets_key).map(|index| index + 1)
}
