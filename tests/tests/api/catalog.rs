//! `snake_server::catalog` in release 1.

use snake_protocol::rules::{Map, Rules};
use snake_protocol::wire::Setup;
use snake_server::catalog::{Catalog, LoadError, Mode, SetupError};
use snake_server::game::NoRoom;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};

implements! { Catalog: Clone + Debug + Default + Send + Sync }
const _: fn(&mut Catalog, &Path) -> Result<String, LoadError> = Catalog::add_rules_file;
const _: fn(&mut Catalog, &Path) -> Result<String, LoadError> = Catalog::add_map_file;
const _: fn(&Catalog) -> Vec<String> = Catalog::mode_names;
const _: fn(&Catalog) -> Vec<String> = Catalog::map_names;
const _: fn(&Catalog, &Setup) -> Result<Mode, SetupError> = Catalog::resolve;

fn catalog_load_folder(catalog: &mut Catalog, data_dir: impl AsRef<Path>) -> Vec<LoadError> {
    Catalog::load_folder(catalog, data_dir)
}

fields! { LoadError { file: PathBuf, line: Option<usize>, cause: String, .. } }
implements! { LoadError: Clone + Debug + Display + Eq + Error + PartialEq + Send + Sync }

fields! { Mode { name: String, rules: Rules, is_preset: bool, .. } }
implements! { Mode: Clone + Debug + Send + Sync }
const _: fn(&str, Rules, Option<&Map>) -> Result<Mode, NoRoom> = Mode::new;

variants! { SetupError {
    UnknownMode { name: String, known: Vec<String> },
    UnknownMap { name: String, known: Vec<String> },
    Speed(u16),
    NoRoom(NoRoom),
    ..
} }
implements! { SetupError: Clone + Debug + Display + Eq + Error + From<NoRoom> + PartialEq + Send + Sync }
