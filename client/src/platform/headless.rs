//! A platform with no window, files or sound, for tests and benchmarks.

use super::{Folders, Hosted, Lookout, NearbyGame, Platform, StoredTickets};
use crate::in_place::{InPlace, Shelf};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, ServerMessage};
use snake_room::catalog::Catalog;
use snake_session::Failure;
use snake_session::net::{Dial, Incoming, Invite, Transport};
use std::cell::RefCell;
use std::collections::{BTreeMap, VecDeque};
use std::io;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// What the game has done to its surroundings, and how they behave.
#[derive(Default)]
pub(crate) struct Surroundings {
    /// The server for solo play and hosting.
    pub server: Option<Invite>,
    pub lacks_page: bool,
    /// The games on the local network, this one's own among them.
    pub nearby: Vec<NearbyGame>,
    pub settings: Option<String>,
    pub tickets: Option<String>,
    /// Whether another window may be using them.
    pub tickets_in_use: bool,
    /// What a server in place has kept. With this there is one, and the platform counts as a browser.
    pub shelf: Option<BTreeMap<String, Vec<u8>>>,
    /// The player's own maps and rules, by folder and name.
    pub own_files: BTreeMap<(String, String), Vec<u8>>,
    pub disk_full: bool,
    /// Whether every connection fails.
    pub offline: bool,
    /// Messages for the next connection that is read, as if its server had sent them.
    pub scripted: VecDeque<ServerMessage>,
    /// Everything that the game has sent.
    pub sent: Vec<ClientMessage>,
    /// Added to the clock.
    pub skipped: Duration,
    /// The time at which the clock stands still, if it does.
    pub stopped_at: Option<Moment>,
    pub locale: String,
    pub clipboard: String,
    /// Whether the system takes the window out of full screen.
    pub ends_fullscreen: bool,
    pub files: Vec<Vec<u8>>,
    /// The links given to the share sheet, if there is one.
    pub shared: Option<Vec<String>>,
    pub vibrations: Vec<Duration>,
    pub is_kept_awake: bool,
    /// How long the latest frame was asked to last.
    pub frame: Duration,
    pub is_touch: bool,
    pub sounds: usize,
    pub traced: Vec<String>,
}

/// A real socket that goes dead while the surroundings are offline.
struct Cable {
    socket: Option<Box<dyn Transport>>,
    surroundings: Rc<RefCell<Surroundings>>,
}

impl Transport for Cable {
    fn send(&mut self, bytes: Vec<u8>) {
        if let Ok(message) = Encoding::Binary.decode_client(&bytes) {
            self.surroundings.borrow_mut().sent.push(message);
        }
        if !self.surroundings.borrow().offline
            && let Some(socket) = &mut self.socket
        {
            socket.send(bytes);
        }
    }

    fn poll(&mut self) -> Option<Incoming> {
        if self.surroundings.borrow().offline && self.socket.take().is_some() {
            return Some(Incoming::Closed(Failure::NoAnswer));
        }
        if let Some(message) = self.surroundings.borrow_mut().scripted.pop_front() {
            return Some(Incoming::Message { bytes: Encoding::Binary.encode(&message), age_us: 0 });
        }
        self.socket.as_mut()?.poll()
    }
}

impl Shelf for Rc<RefCell<Surroundings>> {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        self.borrow().shelf.as_ref()?.get(key).cloned()
    }

    fn put(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        let mut surroundings = self.borrow_mut();
        if surroundings.disk_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        surroundings.shelf.get_or_insert_default().insert(key.into(), bytes.into());
        Ok(())
    }

    fn remove_all(&mut self, prefix: &str) {
        self.borrow_mut().shelf.get_or_insert_default().retain(|key, _| !key.starts_with(prefix));
    }
}

impl Folders for Rc<RefCell<Surroundings>> {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        let files = &self.borrow().own_files;
        Ok(files.keys().filter(|(other, _)| other == folder).map(|(_, file)| file.clone()).collect())
    }

    fn read(&self, folder: &str, file: &str) -> io::Result<Vec<u8>> {
        self.borrow()
            .own_files
            .get(&(folder.into(), file.into()))
            .cloned()
            .ok_or(io::ErrorKind::NotFound.into())
    }

    fn write(&mut self, folder: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        if self.borrow().disk_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.borrow_mut().own_files.insert((folder.into(), file.into()), bytes.into());
        Ok(())
    }

    fn remove(&mut self, folder: &str, file: &str) -> io::Result<()> {
        self.borrow_mut().own_files.remove(&(folder.into(), file.into()));
        Ok(())
    }
}

impl Lookout for Rc<RefCell<Surroundings>> {
    fn games(&mut self) -> Vec<NearbyGame> {
        self.borrow().nearby.clone()
    }
}

#[derive(Clone)]
pub(crate) struct Headless {
    surroundings: Rc<RefCell<Surroundings>>,
    started: Instant,
    in_place: Option<InPlace>,
}

impl Headless {
    pub(crate) fn new(surroundings: Rc<RefCell<Surroundings>>) -> Self {
        let mut headless =
            Self { surroundings: surroundings.clone(), started: Instant::now(), in_place: None };
        if surroundings.borrow().shelf.is_some() {
            let clock = headless.clone();
            let shelf: Box<dyn Shelf> = Box::new(surroundings.clone());
            headless.in_place =
                Some(InPlace::new(Catalog::default(), rand::random(), move || clock.now(), Some(shelf)));
        }
        headless
    }
}

impl Platform for Headless {
    fn now(&self) -> Moment {
        let surroundings = self.surroundings.borrow();
        surroundings.stopped_at.unwrap_or(Moment::START + self.started.elapsed() + surroundings.skipped)
    }

    fn in_place(&self) -> Option<&InPlace> {
        self.in_place.as_ref()
    }

    fn dial(&self) -> Box<dyn Dial> {
        let surroundings = self.surroundings.clone();
        let network = move |url: &str| -> Box<dyn Transport> {
            Box::new(Cable {
                socket: Some(snake_session::net::dial(url)),
                surroundings: surroundings.clone(),
            })
        };
        match self.in_place.clone() {
            Some(in_place) => in_place.beside(network),
            None => Box::new(network),
        }
    }

    fn home(&mut self) -> io::Result<Invite> {
        self.surroundings.borrow().server.clone().ok_or(io::ErrorKind::Unsupported.into())
    }

    fn host(&mut self) -> io::Result<Hosted> {
        self.home().map(|own| Hosted {
            shared: vec![own.clone()],
            own,
            password: None,
            lacks_page: self.surroundings.borrow().lacks_page,
        })
    }

    fn announce_hosting(&mut self, name: &str) {
        if let Ok(server) = self.home() {
            self.surroundings.borrow_mut().nearby.push(NearbyGame { name: name.into(), server });
        }
    }

    fn look_nearby(&self) -> Option<Box<dyn Lookout>> {
        Some(Box::new(self.surroundings.clone()))
    }

    fn load_tickets(&mut self) -> Option<StoredTickets> {
        let surroundings = self.surroundings.borrow();
        Some(StoredTickets {
            text: surroundings.tickets.clone()?,
            may_be_in_use: surroundings.tickets_in_use,
        })
    }

    fn save_tickets(&mut self, text: &str) {
        self.surroundings.borrow_mut().tickets = Some(text.to_owned());
    }

    fn is_browser(&self) -> bool {
        self.in_place.is_some()
    }

    fn load_settings(&self) -> io::Result<Option<String>> {
        Ok(self.surroundings.borrow().settings.clone())
    }

    fn save_settings(&mut self, text: &str) -> io::Result<()> {
        let mut surroundings = self.surroundings.borrow_mut();
        if surroundings.disk_full {
            return Err(io::ErrorKind::StorageFull.into());
        }
        surroundings.settings = Some(text.to_owned());
        Ok(())
    }

    fn settings_place(&self) -> String {
        "memory".into()
    }

    fn play(&mut self, _samples: &Arc<[f32]>, _volume: f32) {
        self.surroundings.borrow_mut().sounds += 1;
    }

    fn locale(&self) -> String {
        self.surroundings.borrow().locale.clone()
    }

    fn random(&mut self) -> [u8; 32] {
        rand::random()
    }

    fn copy(&mut self, text: &str) {
        self.surroundings.borrow_mut().clipboard = text.to_owned();
    }

    fn paste(&mut self) -> Option<String> {
        Some(self.surroundings.borrow().clipboard.clone())
    }

    fn is_touch(&self) -> bool {
        self.surroundings.borrow().is_touch
    }

    fn can_share(&self) -> bool {
        self.surroundings.borrow().shared.is_some()
    }

    fn share(&mut self, _text: &str, link: &str) {
        if let Some(shared) = &mut self.surroundings.borrow_mut().shared {
            shared.push(link.to_owned());
        }
    }

    fn can_vibrate(&self) -> bool {
        true
    }

    fn vibrate(&mut self, length: Duration) {
        self.surroundings.borrow_mut().vibrations.push(length);
    }

    fn pace(&mut self, frame: Duration) {
        self.surroundings.borrow_mut().frame = frame;
    }

    fn keep_awake(&mut self, is_wanted: bool) {
        self.surroundings.borrow_mut().is_kept_awake = is_wanted;
    }

    fn follow_fullscreen(&mut self, wanted: bool) -> bool {
        wanted && !self.surroundings.borrow().ends_fullscreen
    }

    fn folders(&self) -> Box<dyn Folders> {
        Box::new(self.surroundings.clone())
    }

    fn save_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<String> {
        self.surroundings.borrow_mut().files.push(bytes.to_owned());
        Ok(name.to_owned())
    }

    fn trace(&mut self, line: &str) {
        self.surroundings.borrow_mut().traced.push(line.to_owned());
    }
}
