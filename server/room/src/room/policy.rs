//! All that differs between solo, private, public and quick play rooms. No other code asks which a room is.

use super::Limits;
use snake_protocol::wire::Setup;
use std::time::Duration;

const HOLD: Duration = Duration::from_secs(30);
/// Long enough for an owner to go and send the invite, on a phone that then cuts the game's connection.
const OWNER_HOLD: Duration = Duration::from_secs(600);
/// Long enough for a short phone call, which should not cost the points of many rounds.
const CUP_HOLD: Duration = Duration::from_secs(180);
const LINGER: Duration = Duration::from_secs(90);

/// Who asked for a room, and with which settings.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Origin {
    /// A player, who will own it.
    Player(Setup),
    /// The server, for players who name no room. Nobody owns it, and it is public.
    QuickPlay(Setup),
}

/// How many bots a room wants.
#[derive(Clone, Copy, Debug)]
pub(super) enum Bots {
    Exactly(usize),
    /// As many as it takes to have this many snakes.
    FillTo(usize),
}

/// What happens to a player who presses nothing for a minute.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum WhenIdle {
    /// Nothing, since nobody waits for them.
    Stays,
    /// Their snake leaves a round that it holds up. The seat stays theirs.
    LosesRound,
    /// They become a watcher, once a game is on.
    LosesSeat,
    /// They become a watcher, in the lobby too.
    LosesSeatAnywhere,
}

/// What a kind of room allows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Policy {
    /// How long the seats of a dropped connection are held.
    pub(super) hold: Duration,
    /// The same for an owner whose absence spoils no game.
    pub(super) owner_hold: Duration,
    /// The same for a player in a cup that is under way.
    pub(super) cup_hold: Duration,
    /// How long the room keeps its code once it is empty, so that an invite outlives its sender's stay.
    pub(super) linger: Option<Duration>,
    pub(super) has_owner: bool,
    /// Whether it is in the room list, and its replays are public.
    pub(super) is_listed: bool,
    /// Whether anyone besides the first connection may join.
    pub(super) admits_guests: bool,
    pub(super) can_pause: bool,
    /// Whether its members may chat, if the host allows that. Strangers may not.
    pub(super) has_chat: bool,
    /// Whether a match needs two sides before the players' votes can start it.
    pub(super) needs_rival: bool,
    /// Whether the server steers the players' own snakes.
    pub(super) has_autopilot: bool,
    pub(super) bots: Bots,
    pub(super) when_idle: WhenIdle,
    /// Whether the server decides who plays whom, so that everyone meets the same conditions.
    pub(super) chooses_rivals: bool,
}

impl Policy {
    /// The policy of a room that a player asked for.
    pub(super) fn owned(setup: &Setup, limits: &Limits) -> Self {
        let shared = Self {
            hold: HOLD,
            owner_hold: OWNER_HOLD,
            cup_hold: CUP_HOLD,
            linger: Some(LINGER),
            has_owner: true,
            is_listed: setup.public,
            admits_guests: true,
            can_pause: false,
            has_chat: !setup.public,
            needs_rival: true,
            has_autopilot: false,
            bots: Bots::Exactly(setup.bots.into()),
            when_idle: if setup.public { WhenIdle::LosesSeat } else { WhenIdle::LosesRound },
            chooses_rivals: false,
        };
        if !setup.solo {
            return shared;
        }
        let hold = if setup.autopilot { HOLD } else { limits.solo_hold };
        Self {
            hold,
            owner_hold: hold,
            cup_hold: hold,
            when_idle: WhenIdle::Stays,
            linger: None,
            admits_guests: false,
            can_pause: true,
            has_chat: false,
            needs_rival: false,
            has_autopilot: setup.autopilot,
            ..shared
        }
    }

    pub(super) fn quick_play(setup: &Setup, limits: &Limits) -> Self {
        let snakes = limits.quick_snakes.min(limits.max_bots.saturating_add(1));
        Self {
            cup_hold: HOLD,
            linger: None,
            has_owner: false,
            bots: Bots::FillTo(snakes.into()),
            when_idle: WhenIdle::LosesSeatAnywhere,
            chooses_rivals: true,
            ..Self::owned(setup, limits)
        }
    }

    /// How many bots should play beside so many people.
    pub(super) fn bots_wanted(&self, people: usize) -> usize {
        match self.bots {
            Bots::Exactly(bots) => bots,
            Bots::FillTo(snakes) => snakes.saturating_sub(people.max(1)),
        }
    }
}
