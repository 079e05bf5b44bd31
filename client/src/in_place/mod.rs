//! A server for one player that runs inside the client, behind the same seam as a WebSocket.
//!
//! The bots behind the menus play on one. So does a page that no server answers, and it gives its own a [`Shelf`] on
//! which to keep scores, replays and the game under way.

mod archive;
mod history;
mod host;
mod records;
mod shelf;

pub(crate) use shelf::Shelf;

use archive::Archive;
use host::Host;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Encoding, RoomCode};
use snake_room::LinkId;
use snake_room::catalog::Catalog;
use snake_session::net::{Dial, Incoming, Invite, Transport};
use std::cell::RefCell;
use std::rc::Rc;

/// No real host has a name that ends in `.invalid`.
const ADDRESS: &str = "this-device.invalid";

/// A handle on the server. It has one room at a time, which runs only while a connection is polled.
#[derive(Clone)]
pub(crate) struct InPlace {
    host: Rc<RefCell<Host>>,
    clock: Rc<dyn Fn() -> Moment>,
}

impl InPlace {
    /// Without a shelf, it saves nothing.
    pub(crate) fn new(
        catalog: Catalog,
        random: [u8; 32],
        clock: impl Fn() -> Moment + 'static,
        shelf: Option<Box<dyn Shelf>>,
    ) -> Self {
        let seed = random.into_iter().fold(0, |seed, byte| seed << 8 | u64::from(byte));
        let host = Host::new(catalog, seed, shelf.map(Archive::new));
        Self { host: Rc::new(RefCell::new(host)), clock: Rc::new(clock) }
    }

    /// What to dial to reach it.
    pub(crate) fn address() -> Invite {
        ADDRESS.parse().expect("it is a host's name")
    }

    /// Whether a room is here to go back to, be it from before a reload.
    pub(crate) fn has_room(&self, code: RoomCode) -> bool {
        self.host.borrow_mut().has_room(code, (self.clock)())
    }

    pub(crate) fn connect(&self) -> Box<dyn Transport> {
        let id = self.host.borrow_mut().connect();
        Box::new(Link { id, server: self.clone() })
    }

    /// Dials this server at its address, and any other by `network`.
    pub(crate) fn beside(self, network: impl Dial) -> Box<dyn Dial> {
        let own = Self::address().socket_url();
        Box::new(move |url: &str| if url.starts_with(&own) { self.connect() } else { network(url) })
    }
}

struct Link {
    id: LinkId,
    server: InPlace,
}

impl Transport for Link {
    fn send(&mut self, bytes: Vec<u8>) {
        if let Ok(message) = Encoding::Binary.decode_client(&bytes) {
            self.server.host.borrow_mut().handle(self.id, message, (self.server.clock)());
        }
    }

    fn poll(&mut self) -> Option<Incoming> {
        self.server.host.borrow_mut().poll(self.id, (self.server.clock)())
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.server.host.borrow_mut().disconnect(self.id, (self.server.clock)());
    }
}
