//! Where the player's own maps and rules, and the passwords of servers, are kept.

use std::io;

/// As for a server's own files.
pub(crate) const LARGEST_FILE: usize = 64 * 1024;

/// Small files in named folders. Another window may change them between two calls.
pub(crate) trait Folders {
    /// The names of a folder's files, in any order.
    fn list(&self, folder: &str) -> io::Result<Vec<String>>;

    fn read(&self, folder: &str, file: &str) -> io::Result<Vec<u8>>;

    /// Replaces a file wholly, or else not at all.
    fn write(&mut self, folder: &str, file: &str, bytes: &[u8]) -> io::Result<()>;

    fn remove(&mut self, folder: &str, file: &str) -> io::Result<()>;

    /// Where a folder is, if the player can go there.
    fn place(&self, _folder: &str) -> Option<String> {
        None
    }
}
