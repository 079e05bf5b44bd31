//! Where a server in place keeps things.

use std::io;

/// A small store of bytes by key, as a browser has. Other tabs may change it between two calls.
pub(crate) trait Shelf {
    fn get(&self, key: &str) -> Option<Vec<u8>>;

    /// Replaces a value wholly, or else not at all.
    fn put(&mut self, key: &str, bytes: &[u8]) -> io::Result<()>;

    /// Removes every key that begins with `prefix`.
    fn remove_all(&mut self, prefix: &str);
}
