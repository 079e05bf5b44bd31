//! `snake_client::session` in release 1.

use snake_client::session::{
    Event, Failure, LinkState, LinkStats, Playback, Pose, Press, Review, Session, View,
};
use snake_protocol::rules::{Board, Cell, Death, Direction, Item, Rules, SeatId, Tick};
use snake_protocol::wire::{
    ClientMessage, Goodbye, Hello, Phase, ReplayError, RoomCode, Roster, ServerMessage, Status, Welcome,
};
use std::error::Error;
use std::fmt::{Debug, Display};

variants! { Event {
    Ate { seat: SeatId, item: Item, cell: Cell, points: u16 },
    Died { death: Death, body: Vec<Cell> },
    Spawned { seat: SeatId, cell: Cell },
    Portal { seat: SeatId, entry: Cell },
    Dealt,
    Phase(Phase),
    Saved { seat: SeatId, score: u32, best: bool },
    NotSaved,
    Denied(Goodbye),
    Interrupted(Goodbye),
    Resumed,
    Rejoined,
    Restarted,
    ..
} }
implements! { Event: Clone + Debug + PartialEq + Send + Sync }

variants! { Failure {
    NameNotFound, NothingListening, NoAnswer, NotSnake, Proxy, OtherVersion(String), Insecure(String),
    Garbled(String), Lost, Refused(Goodbye), ..
} }
implements! { Failure: Clone + Debug + Display + Eq + Error + PartialEq + Send + Sync }

variants! { LinkState { Joining, Joined, Reconnecting, Ended(Failure), .. } }
implements! { LinkState: Clone + Debug + Eq + PartialEq + Send + Sync }

fields! { LinkStats {
    ping_ms: u32, jitter_ms: u32, lead_ms: u32, turns: u32, late_turns: u32, resyncs: u32, poor: bool, ..
} }
implements! { LinkStats: Clone + Copy + Debug + Default + PartialEq + Send + Sync }

fields! { Playback { paused: bool, speed: f32, .. } }
implements! { Playback: Send + Sync }
const _: fn(&[u8]) -> Result<Playback, ReplayError> = Playback::open;
const _: fn(&Playback) -> bool = Playback::is_whole;
const _: fn(&Playback) -> (usize, usize) = Playback::position;
const _: fn(&Playback) -> &View = Playback::view;
const _: fn(&Playback) -> &Roster = Playback::roster;
const _: fn(&Playback) -> &Status = Playback::status;
const _: fn(&mut Playback, usize) = Playback::seek;
const _: fn(&mut Playback, u64) -> Vec<Event> = Playback::advance;

fields! { Pose { facing: Direction, unconfirmed: usize, drift: (f32, f32), .. } }
implements! { Pose: Clone + Copy + Debug + PartialEq + Send + Sync }

fields! { Press {
    sequence: u8, direction: Direction, pressed_in: Cell, tick: Tick, applied_in: Option<Cell>,
    late_ms: Option<u32>, ..
} }
implements! { Press: Clone + Copy + Debug + PartialEq + Send + Sync }

fields! { Review { death: Death, frames: Vec<View>, presses: Vec<Press>, .. } }
implements! { Review: Clone + Debug + Send + Sync }

implements! { Session: Send + Sync }
const _: fn(Hello, Option<RoomCode>) -> Session = Session::new;
const _: fn(Session) -> Session = Session::without_prediction;
const _: fn(&mut Session, u64) -> bool = Session::poll_dial;
const _: fn(&mut Session, u64) = Session::opened;
const _: fn(&mut Session, Failure, u64) = Session::closed;
const _: fn(&mut Session, ServerMessage, u64) = Session::receive;
const _: fn(&mut Session, usize, Direction, u64) -> Option<u8> = Session::press;
const _: fn(&mut Session, ClientMessage) = Session::request;
const _: fn(&mut Session, u64) = Session::update;
const _: fn(&mut Session) -> Option<ClientMessage> = Session::poll_send;
const _: fn(&mut Session) -> Option<Event> = Session::poll_event;
const _: fn(&Session) -> &LinkState = Session::state;
const _: fn(&Session) -> Option<RoomCode> = Session::room;
const _: fn(&Session) -> Option<&Welcome> = Session::welcome;
const _: fn(&Session) -> &Roster = Session::roster;
const _: fn(&Session) -> &[SeatId] = Session::seats;
const _: fn(&Session) -> bool = Session::is_owner;
const _: fn(&Session) -> &Status = Session::status;
const _: fn(&Session) -> Option<&View> = Session::view;
const _: fn(&Session) -> Option<(&Board, &Rules)> = Session::confirmed;
const _: fn(&Session, SeatId) -> Option<&Review> = Session::review;
const _: fn(&Session) -> LinkStats = Session::stats;
const _: fn(&Session) -> u64 = Session::lead_time_us;

fields! { View { mode: String, rules: Rules, par: Option<u16>, board: Board, slide: f32, frozen: bool, .. } }
implements! { View: Clone + Debug + Send + Sync }
const _: fn(String, Rules, Option<u16>, Board) -> View = View::new;
const _: fn(&View, SeatId) -> Pose = View::pose;
