//! Windows, macOS and Linux: files in the usual folders, and real servers inside this process.

#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod pads;
mod speaker;

use super::{Hosted, Platform};
use crate::net::{Dial, Invite};
use directories::{ProjectDirs, UserDirs};
use snake_protocol::wire::DEFAULT_PORT;
use snake_server::catalog::Catalog;
use snake_server::{Config, Server};
use speaker::Speaker;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

const LARGEST_SETTINGS: u64 = 64 * 1024;

/// What the command line can change.
pub struct Options {
    /// The modes and maps for solo play and hosting.
    pub catalog: Catalog,
    /// Where to host. With none, on every interface, at the usual port if that is free.
    pub listen: Option<SocketAddr>,
    /// The most frames a second.
    pub max_fps: u32,
    /// Whether to print each change of screen or phase.
    pub trace: bool,
}

/// The desktop.
pub struct Desktop {
    options: Options,
    settings: PathBuf,
    data: PathBuf,
    started: Instant,
    frame_began: Instant,
    solo: Option<Server>,
    hosted: Option<Server>,
    speaker: Speaker,
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    pads: pads::Pads,
}

/// The folder of the player's scores and replays, and of their own modes and maps.
pub fn data_folder() -> io::Result<PathBuf> {
    Ok(folders()?.data_dir().to_owned())
}

fn folders() -> io::Result<ProjectDirs> {
    ProjectDirs::from("", "", "snake").ok_or_else(|| io::Error::other("this account has no home folder"))
}

impl Desktop {
    /// Finds the player's folders. Servers start when they are first needed.
    pub fn new(options: Options) -> io::Result<Self> {
        Ok(Self {
            options,
            settings: folders()?.config_dir().join("settings.toml"),
            data: data_folder()?,
            started: Instant::now(),
            frame_began: Instant::now(),
            solo: None,
            hosted: None,
            speaker: Speaker::open(),
            #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
            pads: pads::Pads::open(),
        })
    }

    fn serve(&self, listen: SocketAddr, data: PathBuf) -> io::Result<Server> {
        let catalog = self.options.catalog.clone();
        Server::start(Config { listen, data, catalog, ..Config::default() }).map_err(io::Error::other)
    }

    fn serve_others(&self) -> io::Result<Server> {
        // Guests' scores and replays stay apart from the player's own.
        let serve = |listen| self.serve(listen, self.data.join("hosted"));
        let everywhere = |port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
        match self.options.listen {
            Some(listen) => serve(listen),
            None => serve(everywhere(DEFAULT_PORT)).or_else(|_| serve(everywhere(0))),
        }
    }
}

impl Platform for Desktop {
    fn now_us(&self) -> u64 {
        self.started.elapsed().as_micros() as u64
    }

    fn dial(&self) -> Dial {
        crate::net::dial
    }

    fn home(&mut self) -> io::Result<Invite> {
        let server = match self.solo.take() {
            Some(server) => server,
            None => self.serve((Ipv4Addr::LOCALHOST, 0).into(), self.data.clone())?,
        };
        Ok(self.solo.insert(server).address().into())
    }

    fn is_browser(&self) -> bool {
        false
    }

    fn load_settings(&self) -> io::Result<Option<String>> {
        match read_at_most(&self.settings, LARGEST_SETTINGS) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            bytes => {
                String::from_utf8(bytes?).map(Some).map_err(|_| io::Error::other("it is not UTF-8 text"))
            }
        }
    }

    fn save_settings(&mut self, text: &str) -> io::Result<()> {
        replace_file(&self.settings, |file| file.write_all(text.as_bytes()))
    }

    fn settings_place(&self) -> String {
        self.settings.display().to_string()
    }

    fn play(&mut self, samples: &Arc<[f32]>, volume: f32) {
        self.speaker.play(samples.clone(), volume);
    }

    fn locale(&self) -> String {
        sys_locale::get_locale().unwrap_or_default()
    }

    fn random(&mut self) -> [u8; 32] {
        rand::random()
    }

    fn copy(&mut self, text: &str) {
        macroquad::miniquad::window::clipboard_set(text);
    }

    fn save_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let downloads = UserDirs::new().and_then(|user| user.download_dir().map(Path::to_owned));
        let path = downloads.unwrap_or_else(|| self.data.clone()).join(name);
        replace_file(&path, |file| file.write_all(bytes))?;
        Ok(path.display().to_string())
    }

    fn trace(&mut self, line: &str) {
        if self.options.trace {
            // A reader that has gone away is no reason to stop the game.
            let _ = writeln!(io::stdout(), "{line}");
        }
    }

    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    fn poll_pad(&mut self) -> Option<super::PadPress> {
        self.pads.poll()
    }

    fn host(&mut self) -> io::Result<Hosted> {
        let server = self.hosted.take().map_or_else(|| self.serve_others(), Ok)?;
        let mut own = self.hosted.insert(server).address();
        let shared = snake_server::reachable_addresses(own).into_iter().map(Invite::from).collect();
        if own.ip().is_unspecified() {
            own.set_ip(if own.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        Ok(Hosted { own: own.into(), shared })
    }

    fn stop_hosting(&mut self) {
        self.hosted = None;
    }

    fn pace(&mut self, frame_us: u64) {
        let frame = Duration::from_micros(frame_us).max(Duration::from_secs(1) / self.options.max_fps.max(1));
        std::thread::sleep(frame.saturating_sub(self.frame_began.elapsed()));
        self.frame_began = Instant::now();
    }
}

/// Reads a file, and refuses one of over `limit` bytes without reading it all.
pub fn read_at_most(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("it is over the limit of {} KiB", limit / 1024)));
    }
    Ok(bytes)
}

/// Writes beside `path` and then renames, so that a failure halfway leaves the old file whole.
fn replace_file(path: &Path, write: impl FnOnce(&mut std::fs::File) -> io::Result<()>) -> io::Result<()> {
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
