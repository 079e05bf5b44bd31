//! The modes and maps that a server offers, with a host's own read from files.

mod files;
#[cfg(test)]
mod tests;

pub use files::{FileCatalog as Catalog, LoadError};
pub use snake_room::catalog::SetupError;
pub use snake_room::game::Mode;
