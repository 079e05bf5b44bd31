//! Noticing that the database's files were deleted, replaced or overwritten while they are open.
//!
//! SQLite would go on writing to what nobody will ever open again, and report success.

use rusqlite::{Connection, OpenFlags};
use std::path::{Path, PathBuf};

/// What has happened to the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tampering {
    /// The open files are whole, but their names lead nowhere or to other files.
    Unlinked,
    /// Other contents were copied into the open file.
    Overwritten,
}

/// Which files a connection has open.
pub(super) struct Identity {
    path: PathBuf,
    files: [Option<FileId>; 2],
    /// The random number in the file's header, if it had reached the file when it was opened.
    mark: Option<i32>,
}

impl Identity {
    /// Marks the database if it has no mark. The mark is the header's `application_id`, which backups lack.
    pub(super) fn mark(db: &Connection) -> rusqlite::Result<()> {
        if read_mark(db)? == 0 {
            db.pragma_update(None, "application_id", rand::random_range(1..=i32::MAX))?;
        }
        Ok(())
    }

    /// The identity of the files that `db` has just opened at `path`.
    pub(super) fn of(db: &Connection, path: &Path) -> std::io::Result<Self> {
        let path = std::path::absolute(path)?;
        // This read also creates the write-ahead log, if there is none yet.
        let mark = read_mark(db).ok().filter(|&mark| mark_on_disk(&path) == Some(mark));
        Ok(Self { files: file_ids(&path), mark, path })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn tampering(&self) -> Option<Tampering> {
        if file_ids(&self.path) != self.files {
            return Some(Tampering::Unlinked);
        }
        match (self.mark, mark_on_disk(&self.path)) {
            (Some(ours), Some(found)) if ours != found => Some(Tampering::Overwritten),
            _ => None,
        }
    }
}

/// The path of one of the files that SQLite keeps beside a database, such as `-wal`.
pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn read_mark(db: &Connection) -> rusqlite::Result<i32> {
    db.pragma_query_value(None, "application_id", |row| row.get(0))
}

/// The mark in the file itself, whatever its write-ahead log says, or `None` if it cannot be read just now.
///
/// SQLite must be the one to open the file: closing any other handle to it would drop this process's locks.
fn mark_on_disk(path: &Path) -> Option<i32> {
    let escaped = path.to_str()?.replace('%', "%25").replace('?', "%3f").replace('#', "%23");
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let db = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags).ok()?;
    match read_mark(&db) {
        Ok(mark) => Some(mark),
        Err(error) if error.sqlite_error_code() == Some(rusqlite::ErrorCode::NotADatabase) => Some(0),
        Err(_) => None,
    }
}

#[derive(PartialEq, Eq)]
struct FileId {
    device: u64,
    inode: u64,
}

fn file_ids(path: &Path) -> [Option<FileId>; 2] {
    [file_id(path), file_id(&beside(path, "-wal"))]
}

#[cfg(unix)]
fn file_id(path: &Path) -> Option<FileId> {
    use std::os::unix::fs::MetadataExt;
    let metadata = path.metadata().ok()?;
    Some(FileId { device: metadata.dev(), inode: metadata.ino() })
}

/// Windows does not let a file be deleted or renamed while SQLite has it open.
#[cfg(not(unix))]
fn file_id(_: &Path) -> Option<FileId> {
    None
}
