//! `snake_client::net` in release 1.

use snake_client::net::{BadInvite, Connection, Dial, Incoming, Invite, Query, Transport, dial};
use snake_client::session::{Failure, Session};
use snake_protocol::rules::Direction;
use snake_protocol::wire::{Ask, BadRoomCode, ClientMessage, Hello, RoomCode, ServerMessage};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::net::SocketAddr;
use std::str::FromStr;

const _: fn(&str) -> Box<dyn Transport> = dial;

variants! { BadInvite { Empty, Unreadable, Scheme(String), Port, Room(BadRoomCode), .. } }
implements! { BadInvite: Clone + Debug + Display + Eq + Error + From<BadRoomCode> + PartialEq + Send + Sync }

fields! { Connection { session: Session, .. } }
const _: fn(&Connection) -> Invite = Connection::invite;
const _: fn(&Connection) -> (u64, u64) = Connection::bytes;
const _: fn(&mut Connection, usize, Direction, u64) -> Option<u8> = Connection::press;
const _: fn(&mut Connection, ClientMessage) = Connection::request;
const _: fn(&mut Connection, u64) = Connection::update;

fn connection_new(dial: impl Dial, invite: &Invite, hello: Hello) -> Connection {
    Connection::new(dial, invite, hello)
}

variants! { Incoming { Opened, Message { bytes: Vec<u8>, age_us: u64 }, Closed(Failure), .. } }
implements! { Incoming: Clone + Debug + PartialEq + Send + Sync }

fields! { Invite { room: Option<RoomCode>, .. } }
implements! {
    Invite: Clone + Debug + Display + Eq + From<SocketAddr> + FromStr<Err = BadInvite> + PartialEq +
    Send + Sync
}
const _: fn(&Invite, Option<RoomCode>) -> Invite = Invite::to_room;
const _: fn(&Invite) -> String = Invite::server;
const _: fn(&Invite) -> String = Invite::socket_url;

const _: fn(&mut Query) -> Option<Result<ServerMessage, Failure>> = Query::poll;

/// A program can bring its own transport, and any function that makes one is a `Dial`.
struct OwnTransport;

impl Transport for OwnTransport {
    fn send(&mut self, _bytes: Vec<u8>) {}

    fn poll(&mut self) -> Option<Incoming> {
        None
    }
}

fn as_dial(function: impl Fn(&str) -> Box<dyn Transport> + 'static) -> impl Dial {
    function
}

fn as_function(dial: impl Dial) -> impl Fn(&str) -> Box<dyn Transport> + 'static {
    dial
}

fn query_new(dial: impl Dial, server: &Invite, ask: Ask) -> Query {
    Query::new(dial, server, ask)
}
