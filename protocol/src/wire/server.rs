//! What a server says.

use super::{
    Company, Cup, Daily, Deal, DealNotes, Diff, Emote, Finisher, Handover, Leaderboard, Listing, MemberTag,
    Offers, Options, Outfit, Profile, Ranking, ReplayInfo, ReplayScore, RoomCode, Roster, SharedFile,
    Speaker, Title,
};
use crate::open_enum::open_enum;
use crate::rules::SeatId;
use serde::{Deserialize, Serialize};

/// A message to a client. Times are microseconds on the room's own clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ServerMessage {
    /// One step of the game.
    Tick(Diff),
    /// A turn or probe arrived. Sent just ahead of the next tick.
    Answer {
        /// Its number.
        sequence: u8,
        /// How long before that tick was due it arrived.
        early_ms: u32,
    },
    /// A probe arrived while no ticks were coming, or a turn that was ignored. Sent at once.
    Pong {
        /// Its number.
        sequence: u8,
        /// When it arrived.
        time_us: u64,
    },
    /// The reply to a hello.
    Welcome(Welcome),
    /// Which seats are this connection's, in the order of its names.
    Seats {
        /// Empty while it watches.
        seats: Vec<SeatId>,
        /// Whether it may configure, start and kick.
        owner: bool,
    },
    /// The room's settings and players.
    Roster(Roster),
    /// The whole board, which replaces any earlier one.
    Snapshot(Box<Deal>),
    /// What the room is doing, and when its next tick is due.
    Status(Status),
    /// One of this connection's results is safely on disk.
    Saved {
        /// Whose.
        seat: SeatId,
        /// Its score.
        score: u32,
        /// Whether it is their best in this mode.
        best: bool,
    },
    /// A result could not be saved.
    NotSaved,
    /// A request was not carried out. The connection stays open.
    Denied(Goodbye),
    /// Why the connection is about to close.
    Goodbye(Goodbye),
    /// The reply to `Question::Rooms`.
    Rooms(Vec<Listing>),
    /// The reply to `Question::Leaderboard`.
    Leaderboard(Leaderboard),
    /// The reply to `Question::Replays`.
    Replays(Vec<ReplayInfo>),
    /// The reply to `Question::Replay`: the bytes of the file.
    Replay(Vec<u8>),
    /// Follows the replies to a hello, and is the reply to `Question::Offers`.
    Offers(Offers),
    /// Who the standings are about. It follows the first status that a connection gets with a new outcome.
    Finishers(Vec<Finisher>),
    /// Whether one of this connection's results ranks. Until one comes, it does.
    Ranking(Ranking),
    /// This connection's players have pressed nothing for a long time, and are about to be taken out of the game.
    Idle {
        /// When that happens. With `None`, the warning is over.
        until_us: Option<u64>,
    },
    /// This connection was made a watcher for being idle. It can come back with `Sit`.
    Benched,
    /// A line from the server's host to everyone.
    Announcement(String),
    /// The reply to `Question::Rename`: the names as they will be shown.
    Renamed(Vec<String>),
    /// The reply to `Question::ReplayScores`.
    ReplayScores(Vec<ReplayScore>),
    /// The options that the owner has chosen.
    Options(Options),
    /// How the cup stands. With `None`, the room no longer plays one.
    Cup(Option<Box<Cup>>),
    /// The titles of the match that has ended. They are none once the next has been dealt.
    Titles(Vec<Title>),
    /// How each seat's snake looks.
    Outfits(Vec<(SeatId, Outfit)>),
    /// Who is here, watchers included.
    Company(Company),
    /// Which of the company this connection is.
    You(MemberTag),
    /// Somebody showed an emote.
    Emoted {
        /// Who.
        speaker: Speaker,
        /// Which.
        emote: Emote,
    },
    /// Somebody said a line.
    Said {
        /// Who.
        speaker: Speaker,
        /// What.
        text: String,
    },
    /// What is known of the game on the board, beyond its snapshot.
    DealNotes(DealNotes),
    /// A file that the owner has uploaded. It replaces any earlier one of its kind.
    File(SharedFile),
    /// The reply to `Question::Daily`.
    Daily(Box<Daily>),
    /// The reply to `Question::Profile`.
    Profile(Box<Profile>),
    /// The reply to `Question::Pair`.
    PairingCode {
        /// What to type on the second device.
        code: String,
        /// How long it works.
        seconds: u32,
    },
    /// The reply to `Question::Redeem`.
    Paired(Box<Handover>),
    /// A message from a later version, to be ignored. New messages go above this one.
    #[serde(other)]
    Unknown,
}

/// The start of a stay in a room. The token is left out of `Debug`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Welcome {
    /// The room.
    pub room: RoomCode,
    /// The secret with which to resume after a drop.
    pub token: String,
    /// When the hello arrived.
    pub time_us: u64,
    /// The modes that this server offers.
    pub modes: Vec<String>,
    /// The maps that this server offers.
    pub maps: Vec<String>,
}

impl std::fmt::Debug for Welcome {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Welcome").field("room", &self.room).finish_non_exhaustive()
    }
}

/// What a room is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Waiting for players to be ready.
    #[default]
    Lobby,
    /// About to play. Turns are accepted.
    Countdown,
    /// Ticking.
    Playing,
    /// Stopped by its only player, or waiting for players to come back.
    Paused,
    /// Between two rounds.
    RoundOver,
    /// Showing the result, until a rematch.
    GameOver,
}

impl Phase {
    /// Whether turns are accepted.
    pub fn is_running(self) -> bool {
        matches!(self, Self::Countdown | Self::Playing)
    }

    /// Whether the room waits for its players to be ready.
    pub fn is_gathering(self) -> bool {
        matches!(self, Self::Lobby | Self::GameOver)
    }
}

/// A room's phase and schedule.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    /// What it is doing.
    pub phase: Phase,
    /// When the next tick is due. Each later one follows by the board's step time.
    pub next_tick_us: Option<u64>,
    /// When this phase ends by itself, if it will.
    pub ends_us: Option<u64>,
    /// The round, from 1.
    pub round: u16,
    /// How the round or game ended, if it has.
    pub outcome: Option<Outcome>,
}

/// How a round or game ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won. Empty for a draw, or a lone player's loss.
    pub winners: Vec<SeatId>,
    /// Everyone who played, best first.
    pub standings: Vec<Standing>,
}

/// One player's figures at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Standing {
    /// Whose.
    pub seat: SeatId,
    /// Points.
    pub score: u32,
    /// Foods eaten.
    pub foods: u32,
    /// The snake's final length.
    pub length: u32,
    /// Steps survived.
    pub steps: u32,
    /// Rounds won.
    pub wins: u16,
}

open_enum! {
    /// Why a connection or a request was turned away. The close code is 4000 plus the reason's code.
    Reason {
        /// The client left, or its question was answered.
        Done = 0 "done",
        /// A message could not be read, or came out of order.
        Malformed = 1 "malformed",
        /// A message was over the size limit.
        TooLarge = 2 "too-large",
        /// Messages, new rooms or wrong guesses came too fast.
        TooFast = 3 "too-fast",
        /// The client did not greet, or stopped reading.
        TooSlow = 4 "too-slow",
        /// The server needs a password.
        Password = 5 "password",
        /// No room has that code.
        NoSuchRoom = 6 "no-such-room",
        /// The room has too few free seats.
        RoomFull = 7 "room-full",
        /// The server is at a limit of rooms or connections.
        ServerFull = 8 "server-full",
        /// The seats of that token are gone.
        Expired = 9 "expired",
        /// A newer connection resumed these seats.
        Replaced = 10 "replaced",
        /// The room's owner or the host removed the player.
        Kicked = 11 "kicked",
        /// The host has banned this address.
        Banned = 12 "banned",
        /// The server is stopping.
        Shutdown = 13 "shutdown",
        /// The room ended through a fault in the server.
        Fault = 14 "fault",
        /// Those settings cannot be played.
        BadSetup = 15 "bad-setup",
        /// The seat or the room is somebody else's.
        NotYours = 16 "not-yours",
        /// There is no such replay, leaderboard or seat.
        NotFound = 17 "not-found",
        /// The server cannot read its scores and replays for now.
        Unavailable = 18 "unavailable",
        /// The password was wrong.
        WrongPassword = 19 "wrong-password",
        /// The host does not allow that: chat is off, or a line holds a word of their list.
        Blocked = 20 "blocked",
    }
}

/// A refusal: its reason, and whether trying again can help.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{detail}")]
pub struct Goodbye {
    /// For programs.
    pub reason: Reason,
    /// Whether the same request may succeed later.
    pub retry: bool,
    /// For people, in English.
    pub detail: String,
}

impl Goodbye {
    /// A refusal with the advice on retrying that belongs to its reason.
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        use Reason::{Fault, RoomFull, ServerFull, Shutdown, TooFast, TooSlow, Unavailable};
        let retry =
            matches!(reason, TooFast | TooSlow | RoomFull | ServerFull | Shutdown | Fault | Unavailable);
        Self { reason, retry, detail: detail.into() }
    }
}
