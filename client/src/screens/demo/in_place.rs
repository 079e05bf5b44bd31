//! A room that runs inside the client, behind the same seam as a WebSocket.

use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, Goodbye, Hello, Reason, RoomCode, ServerMessage};
use snake_room::{BotPool, Joiner, Limits, LinkId, Origin, Output, Room};
use snake_session::Failure;
use snake_session::net::{Incoming, Transport};
use std::cell::Cell;
use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

/// The room's only connection.
const LINK: LinkId = LinkId(0);

/// A transport whose hello creates a room. The room lives as long as the transport, and saves nothing.
pub(super) struct InPlace {
    limits: Arc<Limits>,
    seed: u64,
    /// The time, which the owner of the connection keeps current.
    clock: Rc<Cell<Moment>>,
    room: Option<Room>,
    incoming: VecDeque<Incoming>,
}

impl InPlace {
    pub(super) fn new(limits: Arc<Limits>, seed: u64, clock: Rc<Cell<Moment>>) -> Self {
        Self { limits, seed, clock, room: None, incoming: [Incoming::Opened].into() }
    }

    fn create_room(&self, hello: Hello) -> Result<Room, Goodbye> {
        let setup =
            hello.create.clone().ok_or_else(|| Goodbye::new(Reason::NoSuchRoom, "there is no room yet"))?;
        let code = RoomCode::from_number(self.seed);
        let bots = BotPool::new(self.limits.max_bots.into());
        let mut room = Room::new(code, Origin::Player(setup), self.limits.clone(), bots, self.seed)?;
        room.join(Joiner::new(LINK, hello, String::new()), self.clock.get())?;
        Ok(room)
    }
}

impl Transport for InPlace {
    fn send(&mut self, bytes: Vec<u8>) {
        match (Encoding::Binary.decode_client(&bytes), &mut self.room) {
            (Ok(message), Some(room)) => room.handle(LINK, message, self.clock.get()),
            (Ok(ClientMessage::Hello(hello)), None) => match self.create_room(hello) {
                Ok(room) => self.room = Some(room),
                Err(why) => self.incoming.push_back(Incoming::Closed(Failure::Refused(why))),
            },
            _ => {}
        }
    }

    fn poll(&mut self) -> Option<Incoming> {
        if let Some(room) = &mut self.room {
            let now = self.clock.get();
            if room.deadline().is_some_and(|deadline| deadline <= now) {
                room.handle_timeout(now);
            }
            while let Some(output) = room.poll_output() {
                let message = match output {
                    Output::Send(_, message) | Output::Broadcast(message) => message,
                    Output::Close(_, why) => ServerMessage::Goodbye(why),
                    _ => continue,
                };
                self.incoming
                    .push_back(Incoming::Message { bytes: Encoding::Binary.encode(&message), age_us: 0 });
            }
        }
        self.incoming.pop_front()
    }
}
