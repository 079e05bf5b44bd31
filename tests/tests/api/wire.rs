//! `snake_protocol::wire` in release 1.

use serde::Serialize;
use serde::de::DeserializeOwned;
use snake_protocol::rules::{BadChange, Board, Change, Death, Direction, Grid, Rules, SeatId, Tick};
use snake_protocol::wire::{
    Ask, BadRoomCode, ClientMessage, DEFAULT_PORT, Deal, DecodeError, Diff, Encoding, Entry, Goodbye, Hello,
    Kind, Leaderboard, Listing, MAX_LOCAL_PLAYERS, MAX_SERVER_MESSAGE, Outcome, PROTOCOLS_HEADER, Phase,
    Player, Question, Reason, Replay, ReplayError, ReplayId, ReplayInfo, ReplayWriter, RoomCode, Roster,
    ServerMessage, Setup, Skill, Snapshot, Standing, Status, Totals, Welcome,
};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

const _: u16 = DEFAULT_PORT;
const _: usize = MAX_LOCAL_PLAYERS;
const _: usize = MAX_SERVER_MESSAGE;
const _: &str = PROTOCOLS_HEADER;

fields! { Ask { question: Question, key: Option<String>, password: Option<String> } }
implements! { Ask: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

const _: BadRoomCode = BadRoomCode;
implements! { BadRoomCode: Clone + Copy + Debug + Display + Eq + Error + PartialEq + Send + Sync }

variants! { ClientMessage {
    Hello(Hello),
    Ask(Ask),
    Turn { seat: SeatId, sequence: u8, tick: Tick, direction: Direction, seen: Tick },
    Probe { sequence: u8, seen: Tick },
    Resync,
    Ready(bool),
    SwitchTeam(SeatId),
    Pause(bool),
    Leave,
    Configure(Setup),
    Start,
    Kick(SeatId),
    ..
} }
implements! { ClientMessage: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

fields! { Deal { mode: String, rules: Rules, par: Option<u16>, board: Snapshot } }
implements! { Deal: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

implements! { DecodeError: Clone + Debug + Display + Eq + Error + PartialEq + Send + Sync }

fields! { Diff { number: u8, changes: Vec<Change> } }
implements! { Diff: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }
const _: fn(Tick, Vec<Change>) -> Diff = Diff::new;

fn diff_apply(diff: &Diff, board: &mut Board, watch: impl FnMut(&Board, &Change)) -> Result<(), BadChange> {
    Diff::apply(diff, board, watch)
}

fn diff_deaths(diff: &Diff) -> impl Iterator<Item = Death> {
    Diff::deaths(diff)
}

variants! { Encoding { Binary, Json, .. } }
implements! { Encoding: Clone + Copy + Debug + Eq + PartialEq + Send + Sync }
const _: &[Encoding] = Encoding::ALL;
const _: fn(Encoding, &[u8]) -> Result<ClientMessage, DecodeError> = Encoding::decode_client;
const _: fn(Encoding, &[u8]) -> Result<ServerMessage, DecodeError> = Encoding::decode_server;

const fn encoding_subprotocol(encoding: Encoding) -> &'static str {
    Encoding::subprotocol(encoding)
}

fn encoding_encode(encoding: Encoding, message: &impl Serialize) -> Vec<u8> {
    Encoding::encode(encoding, message)
}

fields! { Entry {
    name: String, score: u32, steps: u32, at: u64, replay: Option<ReplayId>, from_tick: Tick, yours: bool
} }
implements! { Entry: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

fields! { Goodbye { reason: Reason, retry: bool, detail: String } }
implements! {
    Goodbye: Clone + Debug + DeserializeOwned + Display + Eq + Error + PartialEq + Serialize + Send + Sync
}

fn goodbye_new(reason: Reason, detail: impl Into<String>) -> Goodbye {
    Goodbye::new(reason, detail)
}

fields! { Hello {
    names: Vec<String>, program: bool, key: Option<String>, password: Option<String>,
    resume: Option<String>, create: Option<Setup>
} }
implements! { Hello: Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync }

variants! { Kind { Person, Program, Bot, Unknown(u8), .. } }
implements! {
    Kind: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: &[Kind] = Kind::KNOWN;
const _: fn(Kind) -> u8 = Kind::code;
const _: fn(Kind) -> &'static str = Kind::name;

fields! { Leaderboard { mode: String, all_time: Vec<Entry>, week: Vec<Entry>, yours: Option<Totals> } }
implements! { Leaderboard: Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync }

fields! { Listing { code: RoomCode, name: String, mode: String, players: u8, seats: u8, playing: bool } }
implements! { Listing: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

fields! { Outcome { winners: Vec<SeatId>, standings: Vec<Standing> } }
implements! { Outcome: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

variants! { Phase { Lobby, Countdown, Playing, Paused, RoundOver, GameOver } }
implements! {
    Phase: Clone + Copy + Debug + Default + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync
}
const _: fn(Phase) -> bool = Phase::is_running;
const _: fn(Phase) -> bool = Phase::is_gathering;

fields! { Player {
    seat: SeatId, name: String, kind: Kind, team: Option<u8>, ready: bool, away: bool, owner: bool,
    wins: u16
} }
implements! { Player: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

variants! { Question { Rooms, Leaderboard { mode: String, programs: bool }, Replays, Replay(ReplayId), .. } }
implements! { Question: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

variants! { Reason {
    Done, Malformed, TooLarge, TooFast, TooSlow, Password, NoSuchRoom, RoomFull, ServerFull, Expired,
    Replaced, Kicked, Banned, Shutdown, Fault, BadSetup, NotYours, NotFound, Unavailable, WrongPassword,
    Unknown(u8), ..
} }
implements! {
    Reason: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: &[Reason] = Reason::KNOWN;
const _: fn(Reason) -> u8 = Reason::code;
const _: fn(Reason) -> &'static str = Reason::name;

fields! { Replay { messages: Vec<ServerMessage>, final_sum: Option<[u8; 4]>, .. } }
implements! { Replay: Clone + Debug + Send + Sync }
const _: fn(&Board, &Rules) -> u32 = Replay::step_us;
const _: fn(&[u8]) -> Result<Replay, ReplayError> = Replay::read;

variants! { ReplayError { NotAReplay, Newer(u8), Empty, TooLarge, .. } }
implements! { ReplayError: Clone + Copy + Debug + Display + Eq + Error + PartialEq + Send + Sync }

const _: fn(u64) -> ReplayId = ReplayId;
implements! {
    ReplayId: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + PartialEq + Serialize + Send + Sync
}

fields! { ReplayInfo { id: ReplayId, mode: String, at: u64, seconds: u32 } }
implements! { ReplayInfo: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

implements! { ReplayWriter: Debug + Default + Send + Sync }
const _: fn(&mut ReplayWriter, &ServerMessage) = ReplayWriter::push;
const _: fn(&mut ReplayWriter, usize) -> Option<Vec<u8>> = ReplayWriter::take_piece;
const _: fn(ReplayWriter, &Board) -> Vec<u8> = ReplayWriter::finish;

implements! {
    RoomCode: Clone + Copy + Debug + DeserializeOwned + Display + Eq + FromStr<Err = BadRoomCode> +
    Hash + Ord + PartialEq + PartialOrd + Serialize + TryFrom<String, Error = BadRoomCode> + Send + Sync
}
implements! { String: From<RoomCode> }
const _: fn(u64) -> RoomCode = RoomCode::from_number;

fields! { Roster { setup: Setup, players: Vec<Player>, watchers: u16 } }
implements! { Roster: Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync }
const _: fn(&Roster, SeatId) -> Option<&Player> = Roster::player;

variants! { ServerMessage {
    Tick(Diff),
    Answer { sequence: u8, early_ms: u32 },
    Pong { sequence: u8, time_us: u64 },
    Welcome(Welcome),
    Seats { seats: Vec<SeatId>, owner: bool },
    Roster(Roster),
    Snapshot(Box<Deal>),
    Status(Status),
    Saved { seat: SeatId, score: u32, best: bool },
    NotSaved,
    Denied(Goodbye),
    Goodbye(Goodbye),
    Rooms(Vec<Listing>),
    Leaderboard(Leaderboard),
    Replays(Vec<ReplayInfo>),
    Replay(Vec<u8>),
    Unknown,
    ..
} }
implements! { ServerMessage: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }

fields! { Setup {
    name: String, mode: String, map: Option<String>, speed: u16, bots: u8, skill: Skill, public: bool,
    solo: bool, autopilot: bool
} }
implements! { Setup: Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync }

variants! { Skill { Easy, Normal, Hard, Unknown(u8), .. } }
implements! {
    Skill: Clone + Copy + Debug + DeserializeOwned + Eq + Hash + Ord + PartialEq + PartialOrd +
    Serialize + Send + Sync
}
const _: &[Skill] = Skill::KNOWN;
const _: fn(Skill) -> u8 = Skill::code;
const _: fn(Skill) -> &'static str = Skill::name;

fields! { Snapshot { grid: Grid, tick: Tick, changes: Vec<Change> } }
implements! { Snapshot: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }
const _: fn(&Board) -> Snapshot = Snapshot::of;
const _: fn(&Snapshot) -> Result<Board, BadChange> = Snapshot::board;

fields! { Standing { seat: SeatId, score: u32, foods: u32, length: u32, steps: u32, wins: u16 } }
implements! { Standing: Clone + Copy + Debug + DeserializeOwned + Eq + PartialEq + Serialize + Send + Sync }

fields! { Status {
    phase: Phase, next_tick_us: Option<u64>, ends_us: Option<u64>, round: u16, outcome: Option<Outcome>
} }
implements! { Status: Clone + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync }

fields! { Totals { best: u32, games: u64, wins: u64, points: u64 } }
implements! {
    Totals: Clone + Copy + Debug + Default + DeserializeOwned + PartialEq + Serialize + Send + Sync
}

fields! { Welcome { room: RoomCode, token: String, time_us: u64, modes: Vec<String>, maps: Vec<String> } }
implements! { Welcome: Clone + Debug + DeserializeOwned + PartialEq + Serialize + Send + Sync }
