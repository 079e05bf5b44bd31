//! The modes and maps that a server offers, with a host's own read from files.

mod files;
#[cfg(test)]
mod tests;
pub(crate) mod text_file;

pub use files::FileCatalog as Catalog;
pub use snake_room::catalog::SetupError;
pub use snake_room::game::Mode;
pub use text_file::LoadError;
