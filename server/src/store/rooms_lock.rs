//! Which of the servers that share a data folder may save and restore its rooms, so that none runs twice.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "rooms.lock";

/// A lock on a file, which the system releases however the process ends.
pub(crate) enum RoomsLock {
    Held {
        _file: File,
    },
    /// The folder cannot be written, or has no locks. Nothing says that anyone else uses it.
    Unavailable,
    /// The rooms are kept in a shared database, which has leases instead.
    NotNeeded,
    HeldByAnother,
}

impl RoomsLock {
    pub(super) fn path(folder: &Path) -> PathBuf {
        folder.join(FILE_NAME)
    }

    pub(crate) fn take(folder: &Path) -> Self {
        let opened = std::fs::create_dir_all(folder).and_then(|()| File::create(Self::path(folder)));
        let Ok(file) = opened else { return Self::Unavailable };
        match file.try_lock() {
            Ok(()) => Self::Held { _file: file },
            Err(TryLockError::WouldBlock) => Self::HeldByAnother,
            Err(TryLockError::Error(_)) => Self::Unavailable,
        }
    }

    /// Whether a running server has this file as its database.
    #[cfg(feature = "postgres")]
    pub(super) fn is_in_use(file: &Path) -> bool {
        let is_locked = |lock: File| matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
        file.ends_with("snake.db") && File::open(file.with_file_name(FILE_NAME)).is_ok_and(is_locked)
    }

    pub(crate) fn may_keep_rooms(&self) -> bool {
        !matches!(self, Self::HeldByAnother)
    }
}
