//! Reading a text file that a host has written, and saying what is wrong with one.

use snake_protocol::rules::FileError;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

pub(crate) const NOT_UTF_8: &str = "this is not UTF-8: save the file as UTF-8";

/// A host's file that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{}: {cause}", file.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
#[non_exhaustive]
pub struct LoadError {
    /// The file.
    pub file: PathBuf,
    /// The line, from 1, unless the file as a whole is at fault.
    pub line: Option<usize>,
    /// The cause, in words.
    pub cause: String,
}

impl LoadError {
    pub(super) fn whole(file: &Path, cause: impl ToString) -> Self {
        Self { file: file.to_owned(), line: None, cause: cause.to_string() }
    }

    pub(super) fn within(file: &Path, FileError { line, cause }: FileError) -> Self {
        Self { file: file.to_owned(), line: Some(line), cause }
    }
}

/// The text of a file that is in UTF-8 and has at most so many bytes.
pub(crate) fn read_text(file: &Path, most_bytes: usize) -> Result<String, LoadError> {
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|opened| opened.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
        .map_err(|error| LoadError::whole(file, error))?;
    if bytes.len() > most_bytes {
        return Err(LoadError::whole(file, format!("the file is larger than {} KiB", most_bytes / 1024)));
    }
    String::from_utf8(bytes).map_err(|error| {
        let offset = error.utf8_error().valid_up_to();
        LoadError::within(file, FileError::at(error.as_bytes(), offset, NOT_UTF_8))
    })
}
