//! Which part of the room screen has the player's attention.

use super::command::Command;
use super::cup::Interval;
use super::failed::Failed;
use super::joining::Joining;
use super::lobby::Lobby;
use super::results::Results;
use super::state::RoomState;
use super::stay::Stay;
use crate::context::Context;
use crate::input::{Input, Nav};
use crate::paint::{Canvas, Theme};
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

    pub(super) fn input(
        &mut self,
        input: &Input,
        stay: &mut Stay,
        state: &mut RoomState,
        cx: &mut Context,
    ) -> Option<Command> {
        match self {
            Self::Joining(joining) => {
                if input.nav() == Some(Nav::Accept) && !stay.allows().company {
                    state.game.skip_start_message();
                }
                joining.input(input, stay, cx)
            }
            Self::Failed(failed) => failed.input(input, stay, cx),
            Self::Lobby(lobby) => lobby.input(input, stay, state, cx),
            Self::Game | Self::Crash { .. } => state.game.input(input, stay, cx),
            Self::Interval(interval) => interval.input(input, stay, cx),
            Self::Results(results) => results.input(input, stay, state, cx),
        }
    }

    /// Draws what it adds to the game.
    pub(super) fn draw(
        &mut self,
        canvas: &mut Canvas,
        stay: &Stay,
        state: &RoomState,
        theme: &Theme,
        cx: &Context,
    ) {
        match self {
            Self::Joining(joining) => joining.draw(canvas, stay, theme, cx),
            Self::Failed(failed) => failed.draw(canvas, stay, theme, cx),
            Self::Lobby(lobby) => lobby.draw(canvas, stay, state, cx),
            Self::Game | Self::Crash { .. } => {}
            Self::Interval(interval) => interval.draw(canvas, stay, theme, cx),
            Self::Results(results) => results.draw(canvas, stay, state, theme, cx),
        }
    }

    /// Whether the room's shortcuts work in it.
    pub(super) fn takes_shortcuts(&self) -> bool {
        match self {
            Self::Lobby(lobby) => !lobby.is_typing(),
            stage => stage.is_inside(),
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
