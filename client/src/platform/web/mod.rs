//! The browser: everything is asked of the page, whose half is in `client/web/page`.

mod elements;
mod pads;
mod page;

use super::{Folders, Platform, StoredTickets};
use crate::in_place::{InPlace, Shelf};
use crate::input::Input;
use crate::paint::Outline;
use crate::sound::SAMPLE_RATE;
use elements::Elements;
use pads::Pads;
use page::SocketEvent;
use snake_protocol::time::Moment;
use snake_protocol::wire::Encoding;
use snake_room::catalog::Catalog;
use snake_session::Failure;
use snake_session::net::{BadInvite, Dial, Incoming, Invite, Transport};
use std::io;
use std::sync::Arc;
use std::time::Duration;

/// The page that the game runs in.
pub(crate) struct Browser {
    in_place: InPlace,
    elements: Elements,
    pads: Pads,
}

impl Browser {
    pub(crate) fn new() -> Self {
        Self {
            in_place: InPlace::new(
                Catalog::default(),
                page::random(),
                page::now,
                Some(Box::new(LocalStorage)),
            ),
            elements: Elements::default(),
            pads: Pads::default(),
        }
    }

    /// The server and room that the page's address names. A page from a static host may name no server.
    pub(crate) fn address(&self) -> Result<Invite, BadInvite> {
        match page::address().as_str() {
            "" => Ok(InPlace::address()),
            address => address.parse(),
        }
    }

    /// The page's whole address.
    pub(crate) fn location(&self) -> String {
        page::location()
    }

    /// Shows a message in the browser's own dialog.
    pub(crate) fn alert(&self, text: &str) {
        page::alert(text);
    }
}

impl Platform for Browser {
    fn now(&self) -> Moment {
        page::now()
    }

    fn dial(&self) -> Box<dyn Dial> {
        self.in_place.clone().beside(|url: &str| -> Box<dyn Transport> {
            Box::new(Socket(page::open(url, Encoding::Binary.subprotocol())))
        })
    }

    fn home(&mut self) -> io::Result<Invite> {
        if page::is_static() {
            return Ok(InPlace::address());
        }
        Ok(self.address().map_err(io::Error::other)?.to_room(None))
    }

    fn in_place(&self) -> Option<&InPlace> {
        Some(&self.in_place)
    }

    fn load_tickets(&mut self) -> Option<StoredTickets> {
        Some(StoredTickets { text: page::load_tickets().ok()?, may_be_in_use: page::tickets_may_be_in_use() })
    }

    fn save_tickets(&mut self, text: &str) {
        page::save_tickets(text);
    }

    fn poll_back(&mut self) -> bool {
        page::poll_back()
    }

    fn claim_back(&mut self, is_claimed: bool) {
        page::claim_back(is_claimed);
    }

    fn is_browser(&self) -> bool {
        true
    }

    fn load_settings(&self) -> io::Result<Option<String>> {
        page::load_settings().map(|text| Some(text).filter(|text| !text.is_empty()))
    }

    fn save_settings(&mut self, text: &str) -> io::Result<()> {
        page::save_settings(text)
    }

    fn settings_place(&self) -> String {
        "localStorage".into()
    }

    fn play(&mut self, samples: &Arc<[f32]>, volume: f32) {
        page::play(samples, SAMPLE_RATE, volume);
    }

    fn locale(&self) -> String {
        page::locale()
    }

    fn random(&mut self) -> [u8; 32] {
        page::random()
    }

    fn copy(&mut self, text: &str) {
        page::copy(text);
    }

    fn paste(&mut self) -> Option<String> {
        // gl.js keeps the text of the page's latest paste event.
        macroquad::miniquad::window::clipboard_get()
    }

    fn can_share(&self) -> bool {
        page::can_share()
    }

    fn share(&mut self, text: &str, link: &str) {
        page::share(text, link);
    }

    fn can_vibrate(&self) -> bool {
        page::can_vibrate()
    }

    fn vibrate(&mut self, length: Duration) {
        page::vibrate(length.as_millis() as u32);
    }

    fn keep_awake(&mut self, is_wanted: bool) {
        page::keep_awake(is_wanted);
    }

    /// The browser paces the frames, except that it would draw a still picture sixty times a second.
    fn pace(&mut self, frame: Duration) {
        if frame >= super::STILL_FRAME {
            page::rest(frame.as_millis() as u32);
        }
    }

    fn has_fullscreen(&self) -> bool {
        page::has_fullscreen()
    }

    fn follow_fullscreen(&mut self, wanted: bool) -> bool {
        page::follow_fullscreen(wanted)
    }

    fn folders(&self) -> Box<dyn Folders> {
        Box::new(LocalStorage)
    }

    fn pick_file(&mut self) {
        page::pick_file();
    }

    fn page_server(&self) -> Option<Invite> {
        if page::is_static() { None } else { Some(self.address().ok()?.to_room(None)) }
    }

    fn page_address(&self) -> Option<String> {
        self.location().split(['?', '#']).next().map(str::to_owned)
    }

    fn save_file(&mut self, name: &str, bytes: &[u8]) -> io::Result<String> {
        page::download(name, bytes);
        Ok(name.into())
    }

    fn trace(&mut self, line: &str) {
        page::show_state(line);
    }

    fn show_room(&mut self, invite: Option<&Invite>) {
        let code = invite.and_then(|invite| invite.room).map(String::from).unwrap_or_default();
        let server = invite.filter(|_| page::is_static()).map(|invite| invite.to_room(None).to_string());
        page::show_room(&code, &server.unwrap_or_default());
    }

    fn is_touch(&self) -> bool {
        page::is_touch()
    }

    fn show_outline(&mut self, outline: &Outline) {
        self.elements.show(outline, page::now());
    }

    fn announce(&mut self, text: &str) {
        page::announce(text);
    }

    fn poll_input(&mut self) -> Option<Input> {
        let picked = || page::poll_file().map(|(name, bytes)| Input::File { name, bytes });
        self.elements.poll().or_else(|| self.pads.poll()).or_else(picked)
    }
}

struct LocalStorage;

impl Shelf for LocalStorage {
    fn get(&self, key: &str) -> Option<Vec<u8>> {
        page::shelf_get(key)
    }

    fn put(&mut self, key: &str, bytes: &[u8]) -> io::Result<()> {
        page::shelf_put(key, bytes)
    }

    fn remove_all(&mut self, prefix: &str) {
        page::shelf_remove_all(prefix);
    }
}

impl Folders for LocalStorage {
    fn list(&self, folder: &str) -> io::Result<Vec<String>> {
        Ok(page::list_files(&format!("{folder}/"))?.lines().map(str::to_owned).collect())
    }

    fn read(&self, folder: &str, file: &str) -> io::Result<Vec<u8>> {
        page::read_file(&format!("{folder}/{file}")).map(String::into_bytes)
    }

    fn write(&mut self, folder: &str, file: &str, bytes: &[u8]) -> io::Result<()> {
        page::write_file(&format!("{folder}/{file}"), bytes)
    }

    fn remove(&mut self, folder: &str, file: &str) -> io::Result<()> {
        page::remove_file(&format!("{folder}/{file}"))
    }
}

/// One of the page's WebSockets, by its number.
struct Socket(u32);

impl Transport for Socket {
    fn send(&mut self, bytes: Vec<u8>) {
        page::send(self.0, &bytes);
    }

    fn poll(&mut self) -> Option<Incoming> {
        Some(match page::poll(self.0)? {
            SocketEvent::Opened => Incoming::Opened,
            SocketEvent::Message { bytes, at } => {
                Incoming::Message { bytes, age_us: page::now().since(at).as_micros() as u64 }
            }
            SocketEvent::Blocked => Incoming::Closed(Failure::Proxy),
            SocketEvent::Failed => Incoming::Closed(Failure::NoAnswer),
            SocketEvent::Closed => Incoming::Closed(Failure::Lost),
        })
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        page::close(self.0);
    }
}
