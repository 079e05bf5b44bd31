//! How the local players' latest games ended, whether they rank, and whether their scores were saved.

use super::ranking::Rankings;
use crate::context::Context;
use crate::lang::t;
use snake_protocol::rules::{Cause, Death, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::Phase;
use snake_session::{Event, Review, Session};

/// The death of a local player.
#[derive(Clone, Copy)]
pub(super) struct OwnDeath {
    pub death: Death,
    pub at: Moment,
}

#[derive(Default)]
pub(super) struct OwnResults {
    latest_death: Option<OwnDeath>,
    /// The seats whose latest score is their best.
    new_bests: Vec<SeatId>,
    saving_fails: bool,
    rankings: Rankings,
}

impl OwnResults {
    pub(super) fn see(&mut self, event: &Event, session: &Session, cx: &mut Context) {
        match *event {
            Event::Died { death, .. }
                if session.seats().contains(&death.seat) && death.cause != Cause::Left =>
            {
                cx.platform.trace(&format!("died {}", death.cause.name()));
                self.latest_death = Some(OwnDeath { death, at: cx.now });
                self.new_bests.retain(|&seat| seat != death.seat);
            }
            Event::Dealt => {
                self.new_bests.clear();
                for &seat in session.seats() {
                    self.rankings.forget_verdict(seat);
                }
            }
            Event::Spawned { seat, .. } => self.rankings.forget_verdict(seat),
            Event::Ranking(ranking) => {
                let before = self.rankings.warning(session.seats(), cx);
                self.rankings.see(ranking);
                // In the middle of play there is no lobby or start message that would say it.
                if session.status().phase == Phase::Playing
                    && before.is_none()
                    && let Some(warning) = self.rankings.warning(session.seats(), cx)
                {
                    cx.notify(warning);
                }
            }
            Event::Rejoined | Event::Restarted => self.rankings = Rankings::default(),
            Event::Saved { seat, best, score } => {
                cx.platform.trace(&format!("saved score={score} best={best}"));
                self.new_bests.retain(|&other| other != seat);
                if best && score > 0 {
                    self.new_bests.push(seat);
                }
                if std::mem::take(&mut self.saving_fails) {
                    cx.notify(t!(cx, "saved-again"));
                }
            }
            Event::NotSaved if !self.saving_fails => {
                self.saving_fails = true;
                cx.notify(t!(cx, "not-saved"));
            }
            _ => {}
        }
    }

    pub(super) fn rankings(&self) -> &Rankings {
        &self.rankings
    }

    pub(super) fn latest_death(&self) -> Option<OwnDeath> {
        self.latest_death
    }

    pub(super) fn forget_death(&mut self) {
        self.latest_death = None;
    }

    /// The last moments before the latest death.
    pub(super) fn review<'a>(&self, session: &'a Session) -> Option<&'a Review> {
        session.review(self.latest_death?.death.seat)
    }

    pub(super) fn has_new_best(&self) -> bool {
        !self.new_bests.is_empty()
    }

    pub(super) fn saving_fails(&self) -> bool {
        self.saving_fails
    }
}
