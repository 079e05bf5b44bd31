//! What a client says.

use super::{Belongings, Emote, Help, MemberTag, Options, Outfit, Piece, ReplayId, Setup};
use crate::rules::{Direction, SeatId, Tick};
use serde::{Deserialize, Serialize};

/// A message to the server. The first must be `Hello`, `Ask` or `Spare`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ClientMessage {
    /// Joins a room.
    Hello(Hello),
    /// Asks one question instead of joining. The server replies and closes.
    Ask(Ask),
    /// Steers one of this connection's snakes.
    Turn {
        /// Which one.
        seat: SeatId,
        /// Comes back in the answer.
        #[serde(default)]
        sequence: u8,
        /// The step that should go the new way.
        tick: Tick,
        /// The new way.
        direction: Direction,
        /// The latest tick received.
        #[serde(default)]
        seen: Tick,
    },
    /// Asks when this message arrived, to steer a clock by.
    Probe {
        /// Comes back in the answer.
        sequence: u8,
        /// The latest tick received.
        seen: Tick,
    },
    /// Asks for the board afresh, after a gap or a wrong check sum.
    Resync,
    /// Marks this connection's players ready or not, in the lobby or for a rematch.
    Ready(bool),
    /// Moves one of this connection's players to the other team, in the lobby.
    SwitchTeam(SeatId),
    /// Pauses or resumes a solo room.
    Pause(bool),
    /// Gives up this connection's seats at once.
    Leave,
    /// The owner changes the room's settings, which returns it to the lobby unless only its name or
    /// listing changes.
    Configure(Setup),
    /// The owner starts the game without waiting for everyone.
    Start,
    /// The owner removes a player's connection from the room.
    Kick(SeatId),
    /// Gives this connection's players new names, in the order of their seats. It must be offered, as `rename`.
    Rename(Vec<String>),
    /// A watcher takes a seat for each name. It must be offered, as `sit`.
    Sit(Vec<String>),
    /// Presses or releases the boost key of one of this connection's snakes.
    Boost {
        /// Which one.
        seat: SeatId,
        /// Comes back in the answer.
        #[serde(default)]
        sequence: u8,
        /// The first tick at which the snake should be boosting, or no longer.
        tick: Tick,
        /// Whether the key is down.
        held: bool,
        /// The latest tick received.
        #[serde(default)]
        seen: Tick,
    },
    /// A turn that already applies to the dash before its tick's step, if the snake makes one.
    DashTurn {
        /// Which snake.
        seat: SeatId,
        /// Comes back in the answer.
        #[serde(default)]
        sequence: u8,
        /// The tick whose dash should go the new way.
        tick: Tick,
        /// The new way.
        direction: Direction,
        /// The latest tick received.
        #[serde(default)]
        seen: Tick,
    },
    /// The owner changes the mode's options, which returns the room to the lobby.
    Options(Options),
    /// Votes for one of the candidates for a cup's next round, counted from 0.
    Vote(u8),
    /// Asks for outfits for this connection's players, in the order of their seats.
    Dress(Vec<Outfit>),
    /// Shows an emote to the room.
    Emote(Emote),
    /// Says a line to the room.
    Say(String),
    /// Gives the name that this connection has while it watches.
    Watch(String),
    /// A watcher waits for a seat for each name. With no names, they stop waiting.
    Queue(Vec<String>),
    /// The owner removes a watcher from the room.
    KickWatcher(MemberTag),
    /// Greets on a spare connection, with the welcome's token. Turns and probes may then be sent on both.
    Spare(String),
    /// Asks for help with a solo puzzle.
    Puzzle(Help),
    /// The owner sends part of a map or rules file, which the next `Configure` can then name.
    Upload(Piece),
}

impl ClientMessage {
    /// The latest tick that the sender had received, if this is one of the small messages that steer or keep time.
    pub fn seen(&self) -> Option<Tick> {
        match *self {
            Self::Turn { seen, .. }
            | Self::Probe { seen, .. }
            | Self::Boost { seen, .. }
            | Self::DashTurn { seen, .. } => Some(seen),
            _ => None,
        }
    }

    /// The name under which a server must have offered this message. Those of version 1.0 need no offer.
    pub fn offer(&self) -> Option<&'static str> {
        match self {
            Self::Rename(_) => Some("rename"),
            Self::Sit(_) => Some("sit"),
            Self::Boost { .. } => Some("boost"),
            Self::DashTurn { .. } => Some("dash_turn"),
            Self::Options(_) => Some("options"),
            Self::Vote(_) => Some("vote"),
            Self::Dress(_) => Some("dress"),
            Self::Emote(_) => Some("emote"),
            Self::Say(_) => Some("say"),
            Self::Watch(_) => Some("watch"),
            Self::Queue(_) => Some("queue"),
            Self::KickWatcher(_) => Some("kick_watcher"),
            Self::Spare(_) => Some("spare"),
            Self::Puzzle(_) => Some("puzzle"),
            Self::Upload(_) => Some("upload"),
            // There is no wildcard, so that a new message cannot go without an offer.
            Self::Hello(_)
            | Self::Ask(_)
            | Self::Turn { .. }
            | Self::Probe { .. }
            | Self::Resync
            | Self::Ready(_)
            | Self::SwitchTeam(_)
            | Self::Pause(_)
            | Self::Leave
            | Self::Configure(_)
            | Self::Start
            | Self::Kick(_) => None,
        }
    }
}

/// Who is joining. Its secrets are left out of `Debug`, so that they cannot reach a log.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    /// One name for each seat wanted. None, to watch.
    pub names: Vec<String>,
    /// Whether a program plays these seats.
    pub program: bool,
    /// The secret that scores are kept under. Without one, none are kept.
    pub key: Option<String>,
    /// The server's password, if it has one.
    pub password: Option<String>,
    /// The token from an earlier welcome, to get the same seats back.
    pub resume: Option<String>,
    /// Settings for a new room, to create one. With a room in the address, they bring it back after a restart.
    pub create: Option<Setup>,
}

impl std::fmt::Debug for Hello {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Hello")
            .field("names", &self.names)
            .field("create", &self.create)
            .finish_non_exhaustive()
    }
}

/// A question, and who asks it. Its secrets are left out of `Debug`.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    /// What is wanted.
    pub question: Question,
    /// The asker's secret, for their own scores and private replays.
    pub key: Option<String>,
    /// The server's password, if it has one.
    pub password: Option<String>,
}

impl std::fmt::Debug for Ask {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Ask").field("question", &self.question).finish_non_exhaustive()
    }
}

/// Something that the server can be asked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Question {
    /// The public rooms.
    Rooms,
    /// The best scores in a mode.
    Leaderboard {
        /// The preset's name.
        mode: String,
        /// Whether to rank programs instead of people.
        programs: bool,
    },
    /// The latest games that the asker was in.
    Replays,
    /// One replay file.
    Replay(ReplayId),
    /// The modes, maps and later requests that the server offers.
    Offers,
    /// Puts these names on the asker's leaderboard entries, one for each player at their computer.
    Rename(Vec<String>),
    /// How the asker did in the games that [`Question::Replays`] lists.
    ReplayScores,
    /// Today's list of the daily game.
    Daily,
    /// The asker's own records.
    Profile,
    /// A short-lived code, for which a second device gets the asker's key and these belongings.
    Pair(Belongings),
    /// What such a code stands for. It works once.
    Redeem(String),
}
