//! The seam between the game and what differs from a desktop to a browser.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
mod folders;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod headless;
#[cfg(any(feature = "gamepad", windows, target_os = "macos", target_arch = "wasm32", test))]
mod stick;
#[cfg(target_arch = "wasm32")]
pub(crate) mod web;

pub(crate) use folders::{Folders, LARGEST_FILE};

use crate::in_place::InPlace;
use crate::input::Input;
use crate::paint::Outline;
use snake_protocol::time::Moment;
use snake_room::catalog::Catalog;
use snake_session::net::{Dial, Invite};
use std::io;
use std::sync::Arc;
use std::time::Duration;

/// The window library reads input only between frames, so even a still picture is shown again this often.
pub(crate) const STILL_FRAME: Duration = Duration::from_millis(120);

/// What the game needs from its surroundings. What has a default is something that a browser lacks or needn't do.
pub(crate) trait Platform {
    /// The time on a clock that never runs backwards.
    fn now(&self) -> Moment;

    /// Seconds since 1970.
    fn date(&self) -> u64 {
        macroquad::miniquad::date::now() as u64
    }

    /// How to open a WebSocket.
    fn dial(&self) -> Box<dyn Dial>;

    /// The server for solo play: one inside this process, or the one that served the page. A page from a static
    /// host has only the server in place.
    fn home(&mut self) -> io::Result<Invite>;

    /// The server that stands in when home does not answer. [`Platform::dial`] reaches it too.
    fn in_place(&self) -> Option<&InPlace> {
        None
    }

    /// The modes and maps that can be played on this device.
    fn catalog(&self) -> Catalog {
        Catalog::default()
    }

    /// The tickets that the last run, or the page before a reload, left behind.
    fn load_tickets(&mut self) -> Option<StoredTickets>;

    /// Replaces them. A failure is not reported, since it costs only the offer to go back.
    fn save_tickets(&mut self, text: &str);

    /// Whether this is a web page, which can neither host nor quit, and shares its home with other people.
    fn is_browser(&self) -> bool;

    /// The saved settings, or `None` if there are none yet.
    fn load_settings(&self) -> io::Result<Option<String>>;

    /// Replaces the saved settings wholly, or else not at all.
    fn save_settings(&mut self, text: &str) -> io::Result<()>;

    /// Where the settings are, for telling the player.
    fn settings_place(&self) -> String;

    /// Plays one channel of samples at [`SAMPLE_RATE`](crate::sound::SAMPLE_RATE) and a volume from 0 to 1. An effect's samples never move.
    fn play(&mut self, samples: &Arc<[f32]>, volume: f32);

    /// The system's locale, such as `pt-BR`.
    fn locale(&self) -> String;

    /// Bytes fit for a secret.
    fn random(&mut self) -> [u8; 32];

    /// Puts text on the clipboard.
    fn copy(&mut self, text: &str);

    /// The text on the clipboard, if there is any.
    fn paste(&mut self) -> Option<String>;

    /// Whether the system has a share sheet.
    fn can_share(&self) -> bool {
        false
    }

    /// Opens it with a link and a line to go with it. Browsers allow that only just after a key or a finger's lifting.
    fn share(&mut self, _text: &str, _link: &str) {}

    /// Whether the device may be able to vibrate.
    fn can_vibrate(&self) -> bool {
        false
    }

    fn vibrate(&mut self, _length: Duration) {}

    /// Says whether the screen must stay on without being touched. It may be said in every frame.
    fn keep_awake(&mut self, _is_wanted: bool) {}

    /// Learns what the frame says and offers, for screen readers and on-screen keyboards.
    fn show_outline(&mut self, _outline: &Outline) {}

    /// Has a screen reader say something now.
    fn announce(&mut self, _text: &str) {}

    /// Whether there is such a thing as full screen here.
    fn has_fullscreen(&self) -> bool {
        true
    }

    /// Enters or leaves full screen as `wanted`, and returns whether it is on. The system may refuse it or end it.
    fn follow_fullscreen(&mut self, wanted: bool) -> bool;

    /// Where the player's own maps and rules, and the passwords of servers, are kept.
    fn folders(&self) -> Box<dyn Folders>;

    /// Lets the player choose a file, which then comes as [`Input::File`].
    fn pick_file(&mut self) {}

    /// The server that served the page, unless a static host did.
    fn page_server(&self) -> Option<Invite> {
        None
    }

    /// The address of the page that the game runs in, without its query.
    fn page_address(&self) -> Option<String> {
        None
    }

    /// Gives the player a file, and says where it went.
    fn save_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<String>;

    /// Reports a change of screen or phase, if the player asked for that.
    fn trace(&mut self, line: &str);

    /// Says in the terminal, too, why a game could not be joined.
    fn complain(&mut self, _line: &str) {}

    /// Learns which shared room the player is in, if any, so that a page's address can be its invite.
    fn show_room(&mut self, _invite: Option<&Invite>) {}

    /// Whether the device is mainly used by touch, which words the hints until the first input.
    fn is_touch(&self) -> bool {
        false
    }

    /// Whether the browser's Back button has been pressed since the last call.
    fn poll_back(&mut self) -> bool {
        false
    }

    /// Says whether that button belongs to the game. While it does not, it leaves the page.
    fn claim_back(&mut self, _is_claimed: bool) {}

    /// The next input that does not come through the window: from a gamepad, or from the page around the game.
    fn poll_input(&mut self) -> Option<Input> {
        None
    }

    /// Opens a server to the local network, unless one is open already.
    fn host(&mut self) -> io::Result<Hosted> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Tells the local network of that server, under the host's name, until it closes.
    fn announce_hosting(&mut self, _name: &str) {}

    /// Starts looking for games that others on the local network host.
    fn look_nearby(&self) -> Option<Box<dyn Lookout>> {
        None
    }

    /// Copies the results that `hosted_key` has on that server to `home_key` at home, if there may be new ones.
    fn gather_hosted_records(&mut self, _hosted_key: &str, _home_key: &str) -> io::Result<()> {
        Ok(())
    }

    /// Closes that server.
    fn stop_hosting(&mut self) {}

    /// Sleeps, so that frames are at least `frame` apart.
    fn pace(&mut self, _frame: Duration) {}
}

/// The text that was last given to [`Platform::save_tickets`].
pub(crate) struct StoredTickets {
    pub text: String,
    /// Whether the window that saved them may still be open, as when a tab is duplicated.
    pub may_be_in_use: bool,
}

/// A server that this process has opened to others.
#[derive(Clone, Debug)]
pub(crate) struct Hosted {
    /// How this computer reaches it.
    pub own: Invite,
    /// How others may, the likeliest first.
    pub shared: Vec<Invite>,
    /// What everyone must give, the host too.
    pub password: Option<String>,
    /// Whether it has no browser client to serve, so that guests need the program.
    pub lacks_page: bool,
}

/// A search of the local network, which goes on until it is dropped.
pub(crate) trait Lookout {
    /// The games that are there now. Call it every frame.
    fn games(&mut self) -> Vec<NearbyGame>;
}

/// A server that somebody on the local network has opened.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct NearbyGame {
    /// What its host calls themselves.
    pub name: String,
    pub server: Invite,
}
