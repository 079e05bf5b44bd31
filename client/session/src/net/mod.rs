//! Reaching a server: addresses, the transport seam, and the shells that tie a transport to the client core.

mod connection;
mod invite;
mod query;
#[cfg(not(target_arch = "wasm32"))]
mod socket;

pub use connection::Connection;
pub use invite::{BadInvite, Invite};
pub use query::Query;
#[cfg(not(target_arch = "wasm32"))]
pub use socket::dial;

use crate::Failure;

/// Starts connecting to a `ws://` or `wss://` URL with the subprotocol `snake.v1`. It must not block.
pub trait Dial: Fn(&str) -> Box<dyn Transport> + 'static {}

impl<F: Fn(&str) -> Box<dyn Transport> + 'static> Dial for F {}

/// One WebSocket. Dropping it sends what is waiting, and closes it.
pub trait Transport {
    /// Sends a binary message.
    fn send(&mut self, bytes: Vec<u8>);

    /// The next thing that happened, without waiting.
    fn poll(&mut self) -> Option<Incoming>;
}

/// What a transport reports.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Incoming {
    /// The handshake is done.
    Opened,
    /// A binary message.
    Message {
        /// Its payload.
        bytes: Vec<u8>,
        /// How long ago it arrived.
        age_us: u64,
    },
    /// It could not be opened, or has closed. Nothing follows.
    Closed(Failure),
}
