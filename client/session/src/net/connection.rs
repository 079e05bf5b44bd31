//! A session on a transport, redialled whenever the session asks.

use super::{Dial, Incoming, Invite, Transport};
use crate::cost;
use crate::{Failure, LinkState, Session, Spare};
use snake_protocol::rules::Direction;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Setup, SharedFile};
use std::time::Duration;

/// After this much work, as [`cost`] counts it, further messages wait for the next frame.
const WORK_PER_FRAME: usize = 600_000;
/// The work of any tick beyond its changes: the session copies the board for the review.
const WORK_PER_MESSAGE: usize = 100;

/// A stay in a room. Dropping it gives up the seats.
pub struct Connection {
    /// The session, to read from and to take events from.
    pub session: Session,
    server: Invite,
    dial: Box<dyn Dial>,
    transport: Option<Box<dyn Transport>>,
    spare: Spare,
    spare_transport: Option<Box<dyn Transport>>,
    bytes_received: u64,
    bytes_sent: u64,
}

impl Connection {
    /// Joins at the first [`Connection::update_at`].
    pub fn new(dial: impl Dial, invite: &Invite, hello: Hello) -> Self {
        Self {
            session: Session::new(hello, invite.room),
            server: invite.clone(),
            dial: Box::new(dial),
            transport: None,
            spare: Spare::default(),
            spare_transport: None,
            bytes_received: 0,
            bytes_sent: 0,
        }
    }

    /// The link that brings a friend to this room.
    pub fn invite(&self) -> Invite {
        self.server.to_room(self.session.room())
    }

    /// Payload bytes received and sent.
    pub fn bytes(&self) -> (u64, u64) {
        (self.bytes_received, self.bytes_sent)
    }

    /// [`Session::press_at`], sent at once.
    pub fn press_at(&mut self, player: usize, direction: Direction, now: Moment) -> Option<u8> {
        let sequence = self.session.press_at(player, direction, now);
        self.flush();
        sequence
    }

    /// [`Session::boost_at`], sent at once.
    pub fn boost_at(&mut self, player: usize, held: bool, now: Moment) {
        self.session.boost_at(player, held, now);
        self.flush();
    }

    /// [`Session::request`], sent at once.
    pub fn request(&mut self, message: ClientMessage) {
        self.session.request(message);
        self.flush();
    }

    /// [`Session::play_own`], sent at once.
    pub fn play_own(&mut self, setup: Setup, files: Vec<SharedFile>) {
        self.session.play_own(setup, files);
        self.flush();
    }

    /// Takes in what has arrived and brings the session to the present. Call it every frame, after the presses.
    pub fn update_at(&mut self, now: Moment) {
        let mut work = 0;
        while work < WORK_PER_FRAME
            && let Some(incoming) = self.transport.as_mut().and_then(|transport| transport.poll())
        {
            match incoming {
                Incoming::Opened => self.session.opened_at(now),
                Incoming::Message { bytes, age_us } => {
                    self.bytes_received += bytes.len() as u64;
                    match self.receive(&bytes, now - Duration::from_micros(age_us)) {
                        Ok(done) => work += done,
                        Err(error) => {
                            self.session.closed_at(Failure::Garbled(error.to_string()), now);
                            break;
                        }
                    }
                }
                Incoming::Closed(failure) => self.session.closed_at(failure, now),
            }
        }
        self.session.update_at(now);
        self.flush();
        if self.session.poll_dial_at(now) {
            self.hang_up();
            self.transport = Some((self.dial)(&self.invite().socket_url()));
        } else if matches!(self.session.state(), LinkState::Ended(_)) {
            self.hang_up();
        }
        self.update_spare(now);
    }

    fn update_spare(&mut self, now: Moment) {
        if self.transport.is_some() && self.spare.poll_dial(&self.session, now) {
            self.spare_transport = Some((self.dial)(&self.invite().socket_url()));
        }
        let Some(transport) = &mut self.spare_transport else { return };
        match transport.poll() {
            Some(Incoming::Opened) => {
                transport.send(Encoding::Binary.encode(&self.spare.opened(&self.session)))
            }
            // The only message that comes on a spare is a goodbye.
            Some(Incoming::Message { .. } | Incoming::Closed(_)) => {
                self.spare.closed(&self.session, now);
                self.spare_transport = None;
            }
            None => {}
        }
    }

    /// Hands a message to the session, unless it is garbled or too costly. Returns the work that it took.
    fn receive(&mut self, bytes: &[u8], arrived: Moment) -> Result<usize, Box<dyn std::error::Error>> {
        cost::check_length(bytes)?;
        let message = Encoding::Binary.decode_server(bytes)?;
        let mut work = cost::work_of(&message, self.session.confirmed().map(|(board, _)| board))?;
        self.session.receive_at(message, arrived);
        if let Some((board, _)) = self.session.confirmed() {
            cost::check_board(board)?;
            work += board.items().len() + board.hazards().len();
        }
        Ok(work + WORK_PER_MESSAGE + bytes.len())
    }

    /// Closes the connection without giving up the seats, which the server then holds for a while.
    pub fn hang_up(&mut self) {
        self.transport = None;
        self.spare_transport = None;
        self.spare = Spare::default();
    }

    fn flush(&mut self) {
        let Some(transport) = &mut self.transport else { return };
        while let Some(message) = self.session.poll_send() {
            let bytes = Encoding::Binary.encode(&message);
            if let Some(spare) = self.spare_transport.as_mut().filter(|_| self.spare.repeats(&message)) {
                self.bytes_sent += bytes.len() as u64;
                spare.send(bytes.clone());
            }
            self.bytes_sent += bytes.len() as u64;
            transport.send(bytes);
        }
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.request(ClientMessage::Leave);
    }
}
