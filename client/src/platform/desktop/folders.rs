//! The player's own maps and rules, as plain files in the data folder.

use super::files::{read_at_most, replace_file};
use crate::platform::{Folders, LARGEST_FILE};
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

pub(super) struct DataFolders(pub PathBuf);

impl Folders for DataFolders {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(self.0.join(folder))?.flatten().filter(|entry| entry.path().is_file());
        Ok(entries.filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    fn read(&self, folder: &str, file: &str) -> io::Result<Vec<u8>> {
        read_at_most(&self.0.join(folder).join(file), LARGEST_FILE as u64)
    }

    fn write(&mut self, folder: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        replace_file(&self.0.join(folder).join(file), |file| file.write_all(bytes))
    }

    fn remove(&mut self, folder: &str, file: &str) -> io::Result<()> {
        fs::remove_file(self.0.join(folder).join(file))
    }

    fn place(&self, folder: &str) -> Option<String> {
        Some(self.0.join(folder).display().to_string())
    }
}
