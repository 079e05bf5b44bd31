//! The player's best in the mode that is being played, as the room's server has it.

use crate::asking::Asking;
use crate::context::Context;
use crate::screens::room::stay::Stay;
use snake_protocol::rules::DAILY_MODE;
use snake_protocol::wire::{Daily, Question, ReplayId, ServerMessage};

#[derive(Default)]
pub(super) struct Bests {
    /// Whether the server has been asked since the last result was saved.
    has_asked: bool,
    /// The date of the daily game at that time.
    day: Option<u32>,
    query: Asking,
    daily: Option<Box<Daily>>,
    replay: Option<ReplayId>,
}

impl Bests {
    /// Today's list, in the daily game.
    pub(super) fn daily(&self) -> Option<&Daily> {
        self.daily.as_deref()
    }

    /// The replay of the best, which in the daily game is today's.
    pub(super) fn replay(&self) -> Option<ReplayId> {
        self.replay
    }

    /// Has the server asked again.
    pub(super) fn forget(&mut self) {
        self.has_asked = false;
    }

    /// Outside the daily game, the server is asked only if a ghost `is_wanted`.
    pub(super) fn update(&mut self, stay: &Stay, is_wanted: bool, cx: &mut Context) {
        let Some(game) = stay.game().filter(|_| !stay.allows().company) else { return };
        let day = stay.session().party().deal.day.filter(|_| game.view.mode == DAILY_MODE);
        if day != self.day {
            *self = Self { day, ..Self::default() };
        }
        if !self.has_asked && (day.is_some() || (is_wanted && !game.view.rules.daily)) {
            self.has_asked = true;
            self.query =
                cx.ask(&stay.account, if day.is_some() { Question::Daily } else { Question::Profile });
        }
        let Some(reply) = self.query.poll(&mut cx.passwords) else { return };
        match reply {
            Ok(ServerMessage::Daily(daily)) if Some(daily.day) == day => {
                self.replay = daily.yours.as_ref().and_then(|own| own.entry.replay);
                self.daily = Some(daily);
            }
            Ok(ServerMessage::Profile(profile)) => {
                self.replay =
                    profile.modes.iter().find(|it| it.mode == game.view.mode).and_then(|it| it.replay);
            }
            // The game goes on without a ghost or a standing.
            _ => {}
        }
    }
}
