//! Which part of the room screen has the player's attention.

use super::cup::{Interval, PlaylistPage};
use super::failed::Failed;
use super::invitation::Invitation;
use super::joining::Joining;
use super::lobby::Lobby;
use super::menu::GameMenu;
use super::question::Question;
use super::results::Results;
use super::solo::DealPrompt;
use super::stay::Stay;
use super::talk::TalkPage;
use crate::context::Context;
use snake_protocol::time::Moment;
use snake_protocol::wire::Phase;
use std::time::Duration;

/// The crash is shown for this long before the results cover it, so that late key presses do nothing.
const RESULTS_DELAY: Duration = Duration::from_millis(800);

/// Where the stay has got to. It follows the session, and each stage starts with a state of its own.
pub(super) enum Stage {
    Joining(Joining),
    Failed(Failed),
    Lobby(Lobby),
    /// The game has the whole window. Its state is kept outside, since it shows under the other stages too.
    Game,
    /// The same, just after the game or a cup's round has ended.
    Crash {
        since: Moment,
    },
    /// Between two rounds of a cup.
    Interval(Interval),
    Results(Results),
}

/// What the player has opened over the stage.
pub(super) enum Cover {
    Menu(GameMenu),
    Question(Question),
    Invitation(Invitation),
    Talk(TalkPage),
    Playlist(PlaylistPage),
    Deal(DealPrompt),
}

impl Stage {
    /// The stage to move to, if the session has left this one behind.
    pub(super) fn next(&self, stay: &Stay, cx: &mut Context) -> Option<Self> {
        if let Some(failure) = stay.failure() {
            return (!matches!(self, Self::Failed(_)))
                .then(|| Self::Failed(Failed::new(failure.clone(), stay, cx)));
        }
        let Some(game) = stay.game() else {
            return (!matches!(self, Self::Joining(_))).then(|| Self::Joining(Joining::new(cx)));
        };
        match stay.phase() {
            Phase::Lobby if stay.allows().company => {
                (!matches!(self, Self::Lobby(_))).then(|| Self::Lobby(Lobby::default()))
            }
            Phase::GameOver if !game.view.rules.restarts => match *self {
                Self::Results(_) => None,
                Self::Crash { since } => {
                    (cx.now >= since + RESULTS_DELAY).then(|| Self::Results(Results::default()))
                }
                _ => Some(Self::Crash { since: cx.now }),
            },
            Phase::RoundOver if stay.session().party().cup.is_some() => match *self {
                Self::Interval(_) => None,
                Self::Crash { since } => {
                    (cx.now >= since + RESULTS_DELAY).then(|| Self::Interval(Interval::new(cx.now)))
                }
                _ => Some(Self::Crash { since: cx.now }),
            },
            // The table stays under a pause.
            Phase::Paused if matches!(self, Self::Interval(_)) => None,
            _ => (!matches!(self, Self::Game)).then_some(Self::Game),
        }
    }

    /// Whether the player is in the room.
    pub(super) fn is_inside(&self) -> bool {
        !matches!(self, Self::Joining(_) | Self::Failed(_))
    }

    /// Whether the board is in front.
    pub(super) fn is_game(&self) -> bool {
        matches!(self, Self::Game | Self::Crash { .. })
    }
}
