//! A session on a transport, redialled whenever the session asks.

use super::{Dial, Incoming, Invite, Transport};
use crate::session::{Failure, LinkState, Session};
use snake_protocol::rules::Direction;
use snake_protocol::wire::{ClientMessage, Encoding, Hello};

/// A stay in a room. Dropping it gives up the seats.
pub struct Connection {
    /// The session, to read from and to take events from.
    pub session: Session,
    server: Invite,
    dial: Box<dyn Dial>,
    transport: Option<Box<dyn Transport>>,
    bytes: (u64, u64),
}

impl Connection {
    /// Joins at the first [`Connection::update`].
    pub fn new(dial: impl Dial, invite: &Invite, hello: Hello) -> Self {
        Self {
            session: Session::new(hello, invite.room),
            server: invite.clone(),
            dial: Box::new(dial),
            transport: None,
            bytes: (0, 0),
        }
    }

    /// The link that brings a friend to this room.
    pub fn invite(&self) -> Invite {
        self.server.to_room(self.session.room())
    }

    /// Payload bytes received and sent.
    pub fn bytes(&self) -> (u64, u64) {
        self.bytes
    }

    /// [`Session::press`], sent at once.
    pub fn press(&mut self, player: usize, direction: Direction, now_us: u64) -> Option<u8> {
        let sequence = self.session.press(player, direction, now_us);
        self.flush();
        sequence
    }

    /// [`Session::request`], sent at once.
    pub fn request(&mut self, message: ClientMessage) {
        self.session.request(message);
        self.flush();
    }

    /// Takes in what has arrived and brings the session to the present. Call it every frame, after the presses.
    pub fn update(&mut self, now_us: u64) {
        while let Some(incoming) = self.transport.as_mut().and_then(|transport| transport.poll()) {
            match incoming {
                Incoming::Opened => self.session.opened(now_us),
                Incoming::Message { bytes, age_us } => {
                    self.bytes.0 += bytes.len() as u64;
                    match Encoding::Binary.decode_server(&bytes) {
                        Ok(message) => self.session.receive(message, now_us.saturating_sub(age_us)),
                        Err(error) => self.session.closed(Failure::Garbled(error.to_string()), now_us),
                    }
                }
                Incoming::Closed(failure) => self.session.closed(failure, now_us),
            }
        }
        self.session.update(now_us);
        self.flush();
        if self.session.poll_dial(now_us) {
            self.transport = Some((self.dial)(&self.invite().socket_url()));
        } else if matches!(self.session.state(), LinkState::Ended(_)) {
            self.transport = None;
        }
    }

    fn flush(&mut self) {
        while let (Some(transport), Some(message)) = (&mut self.transport, self.session.poll_send()) {
            let bytes = Encoding::Binary.encode(&message);
            self.bytes.1 += bytes.len() as u64;
            transport.send(bytes);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.request(ClientMessage::Leave);
    }
}
