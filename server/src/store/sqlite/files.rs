//! The database as files: checking one, creating one privately, backing up and restoring.

use super::identity::{Tampering, beside};
use super::{FILE_NAME, MIGRATIONS, version};
use crate::store::policy::unix_seconds;
use crate::store::{RoomsLock, StoreError};
use anyhow::{Context, bail, ensure};
use rusqlite::config::DbConfig;
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use tempfile::TempPath;

/// The suffixes of the files that make up a database.
const PARTS: [&str; 4] = ["", "-wal", "-shm", "-journal"];

/// Creates an empty file that only its owner can read, unless there is one. SQLite's other files copy its mode.
pub(super) fn create_private(path: &Path) -> io::Result<()> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    match options.write(true).create_new(true).open(path) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(error),
        _ => Ok(()),
    }
}

/// Checks a file without the right to change it.
pub(super) fn inspect(path: &Path) -> Result<(), StoreError> {
    let Err(error) = check_soundness(&open_to_read(path)?) else { return Ok(()) };
    let StoreError::Sqlite(cause) = &error else { return Err(error) };
    match cause.downcast_ref().and_then(rusqlite::Error::sqlite_error_code) {
        Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
            Err(StoreError::Damaged(cause.to_string()))
        }
        // A crash left a journal behind, which only a writer can roll back.
        Some(ErrorCode::ReadOnly) => Ok(()),
        _ => Err(error),
    }
}

fn check_soundness(db: &Connection) -> Result<(), StoreError> {
    let version = version(db)?;
    if version as usize > MIGRATIONS.len() {
        return Err(StoreError::Newer(version));
    }
    let verdict: String = db.pragma_query_value(None, "quick_check", |row| row.get(0))?;
    if verdict != "ok" {
        return Err(StoreError::Damaged(verdict.lines().take(2).collect::<Vec<_>>().join(" ")));
    }
    Ok(())
}

fn open_to_read(path: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)
}

/// Writes a consistent copy of a data folder's database to a new file, whether or not a server is using it.
/// The file gets its name only once it is complete.
pub(crate) fn backup(folder: &Path, to: &Path) -> anyhow::Result<()> {
    let source = folder.join(FILE_NAME);
    ensure!(source.is_file(), "there is no {FILE_NAME} there");
    copy(&open_to_read(&source)?, to)?.persist_noclobber(to)?;
    Ok(())
}

/// Makes a backup the data folder's database. Returns where the one that it replaced was put, if there was one.
pub(crate) fn restore(folder: &Path, from: &Path) -> anyhow::Result<Option<PathBuf>> {
    let source = open_backup(from)?;
    let lock = RoomsLock::take(folder);
    ensure!(lock.may_keep_rooms(), "a server is using that folder: stop it first");
    let path = folder.join(FILE_NAME);
    let restored = copy(&source, &path)?;
    drop(source);
    forget_rooms(&restored)?;
    for file in [&*restored, &RoomsLock::path(folder)] {
        give_to_owner_of(folder, file).context("cannot give the files to the folder's owner")?;
    }
    let had_one = path.exists();
    let aside = unused_name(folder, "replaced");
    for part in PARTS {
        if beside(&path, part).exists() {
            fs::rename(beside(&path, part), beside(&aside, part))?;
        }
    }
    restored.persist_noclobber(&path)?;
    Ok(had_one.then_some(aside))
}

/// Opens a database that a host has named, to be read, if it is sound and is a Snake server's.
pub(in crate::store) fn open_backup(path: &Path) -> anyhow::Result<Connection> {
    ensure!(path.is_file(), "there is no such file");
    match inspect(path) {
        Err(StoreError::Damaged(cause)) => bail!("it is damaged, or is no database: {cause}"),
        Err(StoreError::Newer(format)) => bail!("it has format {format}, from a newer version"),
        other => other?,
    }
    let db = open_to_read(path)?;
    ensure!(version(&db)? > 0 && db.table_exists(None, "bests")?, "it is not a backup of a Snake server");
    Ok(db)
}

/// A private database with today's tables, through which records pass to or from PostgreSQL. It is deleted when dropped.
#[cfg(feature = "postgres")]
pub(in crate::store) struct Scratch {
    pub(in crate::store) db: Connection,
    path: TempPath,
}

#[cfg(feature = "postgres")]
impl Scratch {
    /// A copy of `source`, in the folder of the file `beside`.
    pub(in crate::store) fn copy_of(source: &Connection, beside: &Path) -> anyhow::Result<Self> {
        let path = copy(source, beside)?;
        let db = Connection::open(&path)?;
        super::migrate(&db)?;
        Ok(Self { db, path })
    }

    /// Keeps it as a new file.
    pub(in crate::store) fn keep_as(self, path: &Path) -> anyhow::Result<()> {
        drop(self.db);
        Ok(self.path.persist_noclobber(path)?)
    }
}

/// The rooms in a backup have since gone on or ended. A backup from before rooms were saved has no such table.
fn forget_rooms(path: &Path) -> rusqlite::Result<()> {
    let db = Connection::open(path)?;
    if db.table_exists(None, "rooms")? {
        db.execute("DELETE FROM rooms", [])?;
    }
    Ok(())
}

/// Lets go of a database whose files were tampered with, so that nothing is lost that can be kept, and so that
/// its write-ahead log is never applied to whatever now has its name.
pub(super) fn abandon(db: &Connection, path: &Path, tampering: Tampering) -> anyhow::Result<()> {
    let folder = path.parent().context("the database has no folder")?;
    match tampering {
        Tampering::Unlinked => {
            db.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)")?;
            let rescued = unused_name(folder, "rescued");
            copy(db, &rescued)?.persist_noclobber(&rescued)?;
            tracing::warn!(file = ?rescued, "what the database held has been copied");
        }
        Tampering::Overwritten => {
            db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
            let aside = unused_name(folder, "overwritten");
            for part in ["-wal", "-shm"] {
                fs::rename(beside(path, part), beside(&aside, part))?;
            }
        }
    }
    Ok(())
}

/// Copies a database to a private temporary file beside `destination`, and syncs it to the disk.
fn copy(db: &Connection, destination: &Path) -> anyhow::Result<TempPath> {
    let destination = std::path::absolute(destination)?;
    let folder = destination.parent().context("that is not a file's name")?;
    let partial =
        tempfile::Builder::new().prefix(".snake-").suffix(".partial").tempfile_in(folder)?.into_temp_path();
    db.execute("VACUUM INTO ?", [partial.to_str().context("the path is not UTF-8")?])?;
    Connection::open(&partial)?.pragma_update(None, "application_id", 0)?;
    OpenOptions::new().write(true).open(&partial)?.sync_all()?;
    Ok(partial)
}

/// A name such as `snake-replaced-1797811200.db`.
fn unused_name(folder: &Path, adjective: &str) -> PathBuf {
    let mut number = unix_seconds(SystemTime::now());
    loop {
        let path = folder.join(format!("snake-{adjective}-{number}.db"));
        if !path.exists() {
            return path;
        }
        number += 1;
    }
}

/// A restore is often run by root, for a server that is not.
#[cfg(unix)]
fn give_to_owner_of(folder: &Path, file: &Path) -> io::Result<()> {
    use std::os::unix::fs::MetadataExt;
    let owner = folder.metadata()?;
    if file.metadata()?.uid() != 0 {
        return Ok(());
    }
    std::os::unix::fs::chown(file, Some(owner.uid()), Some(owner.gid()))
}

#[cfg(not(unix))]
fn give_to_owner_of(_: &Path, _: &Path) -> io::Result<()> {
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use crate::store::Database;
    use std::os::unix::fs::PermissionsExt;

    #[test]
    fn a_new_database_is_for_its_owner_alone() {
        let folder = tempfile::tempdir().unwrap();
        let _open = Database::open(folder.path(), 1 << 20).unwrap();
        for name in ["snake.db", "snake.db-wal", "snake.db-shm"] {
            let mode = folder.path().join(name).metadata().unwrap().permissions().mode();
            assert_eq!(mode & 0o777, 0o600, "{name}");
        }
    }
}
