//! The player's folders, and reading and replacing files in them.

use directories::ProjectDirs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// The folder of the player's scores and replays, and of their own modes and maps.
pub(crate) fn data_folder() -> io::Result<PathBuf> {
    Ok(folders()?.data_dir().to_owned())
}

/// Whether a folder holds a build of the browser client.
pub(crate) fn has_page(folder: &Path) -> bool {
    ["index.html", "snake.wasm"].iter().all(|file| folder.join(file).is_file())
}

/// The browser client that came with this program: beside it in an archive, or where it is installed.
pub(crate) fn page_folder() -> Option<PathBuf> {
    let program = std::env::current_exe().ok()?.canonicalize().ok()?;
    let folder = program.parent()?;
    [folder.join("web"), folder.parent()?.join("share/snake/web")].into_iter().find(|folder| has_page(folder))
}

pub(super) fn settings_file() -> io::Result<PathBuf> {
    Ok(folders()?.config_dir().join("settings.toml"))
}

fn folders() -> io::Result<ProjectDirs> {
    ProjectDirs::from("", "", "snake").ok_or_else(|| io::Error::other("this account has no home folder"))
}

/// Reads a file, and refuses one of over `limit` bytes without reading it all.
pub(crate) fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it is over the limit of {} KiB", limit / 1024)));
    }
    Ok(bytes)
}

/// Writes beside `path` and then renames, so that a failure halfway leaves the old file whole.
pub(super) fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut std::fs::File) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming onto a link would replace the link, and not the file that it names.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    #[test]
    fn a_save_that_fails_halfway_leaves_the_old_file_and_no_litter() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("settings.toml");
        replace_file(&path, |file| file.write_all(b"old")).unwrap();
        let failed =
            replace_file(&path, |file| file.write_all(b"ne").and(Err(io::ErrorKind::StorageFull.into())));
        assert_eq!(failed.unwrap_err().kind(), io::ErrorKind::StorageFull);
        assert_eq!(read_at_most(&path, 3).unwrap(), b"old");
        assert!(read_at_most(&path, 2).is_err());
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
