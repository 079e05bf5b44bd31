//! `snake_server::room` in release 1.

use serde::Serialize;
use serde::de::DeserializeOwned;
use snake_protocol::rules::{Board, SeatId};
use snake_protocol::wire::{ClientMessage, Goodbye, Hello, RoomCode, ServerMessage, Setup};
use snake_server::Config;
use snake_server::room::{Joiner, LinkId, Note, Output, Room};
use snake_server::store::Write;
use std::fmt::Debug;
use std::sync::Arc;

implements! { Joiner: Send + Sync }
const _: fn(LinkId, Hello, String) -> Joiner = Joiner::new;

const _: fn(u64) -> LinkId = LinkId;
implements! { LinkId: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

variants! { Note {
    Ticked { late_us: u64 },
    Skipped,
    Turned { seat: SeatId, sequence: u8, late: bool },
    Resynced,
    Changed,
    ..
} }
implements! { Note: Clone + Copy + Debug + Eq + PartialEq + Send + Sync }

variants! { Output {
    Send(LinkId, ServerMessage), Broadcast(ServerMessage), Close(LinkId, Goodbye), Store(Write),
    Note(Note), ..
} }
implements! { Output: Debug + Send + Sync }

implements! { Room: Send + Sync }
const _: fn(&mut Room, Joiner, u64) -> Result<(), Goodbye> = Room::join;
const _: fn(&mut Room, LinkId, u64) = Room::dropped;
const _: fn(&mut Room, LinkId, ClientMessage, u64) = Room::handle;
const _: fn(RoomCode, Option<Setup>, Arc<Config>, u64) -> Result<Room, Goodbye> = Room::new;
const _: fn(&Room) -> &Board = Room::board;
const _: fn(&Room) -> Option<u64> = Room::deadline_us;
const _: fn(&mut Room, u64) = Room::handle_timeout;
const _: fn(&mut Room) -> Option<Output> = Room::poll_output;
