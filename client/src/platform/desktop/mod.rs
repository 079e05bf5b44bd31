//! Windows, macOS and Linux: files in the usual folders, and real servers inside this process.

mod clipboard;
mod files;
mod folders;
mod fullscreen;
mod nearby;
#[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
mod pads;
mod speaker;
mod ticket_file;

pub(crate) use files::{data_folder, has_page, page_folder, read_at_most};

use super::{Folders, Hosted, Lookout, Platform, StoredTickets};
use clipboard::Clipboard;
use directories::UserDirs;
use files::{replace_file, settings_file};
use folders::DataFolders;
use fullscreen::Fullscreen;
use nearby::{Announcement, Search};
use snake_protocol::time::Moment;
use snake_protocol::wire::DEFAULT_PORT;
use snake_server::catalog::Catalog;
use snake_server::store::{Database, KeyHash};
use snake_server::{Config, Server, local_address, reachable_addresses};
use snake_session::net::{Dial, Invite};
use speaker::Speaker;
use std::io::{self, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};
use ticket_file::TicketFile;

/// Hosted games are kept in this part of the data folder, so that guests' scores stay apart from the player's.
const HOSTED: &str = "hosted";
const LARGEST_SETTINGS: u64 = 64 * 1024;

/// What the command line can change.
pub(crate) struct Options {
    /// The modes and maps for solo play and hosting.
    pub catalog: Catalog,
    /// Where to host. With none, on every interface, at the usual port if that is free.
    pub listen: Option<SocketAddr>,
    /// What guests must give.
    pub password: Option<String>,
    /// The browser client to serve to them.
    pub page: Option<PathBuf>,
    /// Whether to announce hosted games to the local network, and to look for those of others.
    pub discovers: bool,
    /// The most frames a second.
    pub max_fps: u32,
    /// Whether to print each change of screen or phase.
    pub trace: bool,
}

/// The desktop.
pub(crate) struct Desktop {
    options: Options,
    settings: PathBuf,
    data: PathBuf,
    started: Instant,
    frame_began: Instant,
    solo: Option<Server>,
    hosted: Option<Server>,
    announcement: Option<Announcement>,
    tickets: TicketFile,
    /// Whether the player's results in hosted games have all been copied home.
    has_gathered: bool,
    speaker: Speaker,
    clipboard: Clipboard,
    fullscreen: Fullscreen,
    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    pads: pads::Pads,
}

impl Desktop {
    /// Finds the player's folders. Servers start when they are first needed.
    pub(crate) fn new(options: Options) -> io::Result<Self> {
        Ok(Self {
            options,
            settings: settings_file()?,
            data: data_folder()?,
            started: Instant::now(),
            frame_began: Instant::now(),
            solo: None,
            hosted: None,
            announcement: None,
            tickets: TicketFile::claim(&data_folder()?),
            has_gathered: false,
            speaker: Speaker::open(),
            clipboard: Clipboard::default(),
            fullscreen: Fullscreen::default(),
            #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
            pads: pads::Pads::open(),
        })
    }

    fn serve(&self, listen: SocketAddr, data: PathBuf, password: Option<String>) -> io::Result<Server> {
        let mut config = Config::default();
        config.listen = listen;
        config.data = data;
        config.password = password;
        config.catalog = self.options.catalog.clone();
        config.web.clone_from(&self.options.page);
        config.embedded = true;
        Server::start(config).map_err(io::Error::other)
    }

    fn serve_others(&self) -> io::Result<Server> {
        let serve = |listen| self.serve(listen, self.data.join(HOSTED), self.options.password.clone());
        let everywhere = |port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port));
        match self.options.listen {
            Some(listen) => serve(listen),
            None => serve(everywhere(DEFAULT_PORT)).or_else(|_| serve(everywhere(0))),
        }
    }
}

impl Platform for Desktop {
    fn now(&self) -> Moment {
        Moment::START + self.started.elapsed()
    }

    fn dial(&self) -> Box<dyn Dial> {
        Box::new(snake_session::net::dial)
    }

    fn home(&mut self) -> io::Result<Invite> {
        let server = match self.solo.take() {
            Some(server) => server,
            None => self.serve((Ipv4Addr::LOCALHOST, 0).into(), self.data.clone(), None)?,
        };
        Ok(self.solo.insert(server).address().into())
    }

    fn catalog(&self) -> snake_room::catalog::Catalog {
        self.options.catalog.as_ref().clone()
    }

    fn load_tickets(&mut self) -> Option<StoredTickets> {
        Some(StoredTickets { text: self.tickets.read()?, may_be_in_use: false })
    }

    fn save_tickets(&mut self, text: &str) {
        self.tickets.write(text);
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
        if let Err(error) = self.clipboard.copy(text) {
            self.complain(&format!("cannot copy: {error}"));
        }
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.paste().ok()
    }

    fn follow_fullscreen(&mut self, wanted: bool) -> bool {
        self.fullscreen.follow(wanted)
    }

    fn folders(&self) -> Box<dyn Folders> {
        Box::new(DataFolders(self.data.clone()))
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

    fn complain(&mut self, line: &str) {
        let _ = writeln!(io::stderr(), "snake: {}", line.replace(char::is_control, " "));
    }

    #[cfg(any(feature = "gamepad", windows, target_os = "macos"))]
    fn poll_input(&mut self) -> Option<crate::input::Input> {
        self.pads.poll()
    }

    fn host(&mut self) -> io::Result<Hosted> {
        let server = self.hosted.take().map_or_else(|| self.serve_others(), Ok)?;
        let listen = self.hosted.insert(server).address();
        let shared = reachable_addresses(listen).into_iter().map(Invite::from).collect();
        Ok(Hosted {
            own: local_address(listen).into(),
            shared,
            password: self.options.password.clone(),
            lacks_page: self.options.page.is_none(),
        })
    }

    fn announce_hosting(&mut self, name: &str) {
        let Some(listen) = self.hosted.as_ref().map(Server::address) else { return };
        if self.options.discovers && !listen.ip().is_loopback() {
            match Announcement::start(listen, name) {
                Ok(announcement) => self.announcement = Some(announcement),
                Err(error) => {
                    self.complain(&format!("cannot announce the game to the local network: {error}"))
                }
            }
        }
    }

    fn look_nearby(&self) -> Option<Box<dyn Lookout>> {
        if !self.options.discovers {
            return None;
        }
        Some(Box::new(Search::start().ok()?))
    }

    fn gather_hosted_records(&mut self, hosted_key: &str, home_key: &str) -> io::Result<()> {
        let hosted = self.data.join(HOSTED);
        if self.has_gathered || !hosted.exists() {
            return Ok(());
        }
        self.has_gathered = true;
        let mut home = Database::open(&self.data, u64::MAX).map_err(io::Error::other)?;
        home.import(&hosted, KeyHash::of(hosted_key), KeyHash::of(home_key)).map_err(io::Error::other)
    }

    fn stop_hosting(&mut self) {
        self.has_gathered = false;
        self.announcement = None;
        self.hosted = None;
    }

    fn pace(&mut self, frame: Duration) {
        let frame = frame.max(Duration::from_secs(1) / self.options.max_fps.max(1));
        std::thread::sleep(frame.saturating_sub(self.frame_began.elapsed()));
        self.frame_began = Instant::now();
    }
}
