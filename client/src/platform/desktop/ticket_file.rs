//! The file of tickets. It belongs to one running game at a time, so a second window never takes the first's seat.

use super::files::{read_at_most, replace_file};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const LARGEST: u64 = 64 * 1024;

pub(super) struct TicketFile {
    path: PathBuf,
    /// The system releases it when the process ends, however that happens.
    lock: Option<File>,
}

impl TicketFile {
    /// Takes the file in `folder`. If another window has it, this one reads nothing and writes nothing.
    pub(super) fn claim(folder: &Path) -> Self {
        Self { path: folder.join("tickets.toml"), lock: lock(folder).ok() }
    }

    pub(super) fn read(&self) -> Option<String> {
        self.lock.as_ref()?;
        String::from_utf8(read_at_most(&self.path, LARGEST).ok()?).ok()
    }

    pub(super) fn write(&self, text: &str) {
        if self.lock.is_some() {
            let _ = replace_file(&self.path, |file| file.write_all(text.as_bytes()));
        }
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    std::fs::create_dir_all(folder)?;
    let file = File::create(folder.join("tickets.lock"))?;
    file.try_lock()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_window_neither_sees_nor_changes_the_tickets_of_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let first = TicketFile::claim(folder.path());
        first.write("first");
        let second = TicketFile::claim(folder.path());
        second.write("second");
        assert_eq!(second.read(), None);
        drop(first);
        assert_eq!(TicketFile::claim(folder.path()).read().as_deref(), Some("first"));
    }
}
