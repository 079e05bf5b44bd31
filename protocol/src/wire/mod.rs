//! The messages of `snake.v1`, their two encodings, and replay files. `docs/protocol.md` is the manual.
//!
//! bincode has no field names, so within a version no message gains, loses or reorders a field, and the
//! two message enums gain variants only at the end.

mod client;
mod codec;
mod company;
mod cup;
mod deal;
mod diff;
mod files;
mod offers;
mod profile;
mod records;
mod replay;
mod results;
mod room;
mod server;
mod solo;
mod steps;

pub use client::{Ask, ClientMessage, Hello, Question};
pub use codec::{DecodeError, Encoding, MAX_SERVER_MESSAGE};
pub use company::{COLOURS, Company, Emote, MAX_LINE, MemberTag, Outfit, PATTERNS, Person, Speaker};
pub use cup::{Candidate, Cup, CupRow, Feat, Options, Title};
pub use deal::Deal;
pub use diff::{Diff, Snapshot};
pub use files::{FileKind, OWN_PREFIX, Piece, SharedFile};
pub use offers::{MapOffer, ModeOffer, Offers};
pub use profile::{Belongings, Daily, Handover, ModeRecord, PastGame, Placing, Profile, Streak};
pub use records::{Entry, Leaderboard, ReplayId, ReplayInfo, ReplayScore, Totals};
pub use replay::{Replay, ReplayError, ReplayFrames, ReplayWriter};
pub use results::{Finisher, Ranking, Unranked};
pub use room::{BadRoomCode, Kind, Listing, Player, RoomCode, Roster, Setup, Skill};
pub use server::{Goodbye, Outcome, Phase, Reason, ServerMessage, Standing, Status, Welcome};
pub use solo::{DealNotes, Help, MAX_DEAL};

/// The port that a server listens on unless told otherwise.
pub const DEFAULT_PORT: u16 = 7625;
/// The most people who can share one connection.
pub const MAX_LOCAL_PLAYERS: usize = 4;
/// The header, on every HTTP reply of a Snake server, that lists the subprotocols it speaks.
pub const PROTOCOLS_HEADER: &str = "snake-protocols";
