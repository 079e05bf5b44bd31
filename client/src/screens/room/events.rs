//! What the room screen does about the session's events.

use super::RoomScreen;
use crate::context::Context;
use crate::lang::t;
use crate::sound::Sound;
use snake_protocol::rules::Cause;
use snake_protocol::wire::Phase;
use snake_session::Event;

impl RoomScreen {
    pub(super) fn notice(&mut self, event: &Event, cx: &mut Context) {
        // The server has had its say on the settings that were sent.
        self.asked.take_if(|_| self.ask_at.is_none() && matches!(event, Event::Dealt | Event::Denied(_)));
        let session = &self.connection.session;
        match *event {
            Event::Died { death, .. }
                if session.seats().contains(&death.seat) && death.cause != Cause::Left =>
            {
                cx.platform.trace(&format!("died {}", death.cause.name()));
                self.death = Some((death, cx.now()));
                self.saved.retain(|saved| saved.0 != death.seat);
            }
            Event::Phase(phase) => self.enter(phase, cx),
            Event::Dealt => self.saved.clear(),
            Event::Saved { seat, best, score } => {
                cx.platform.trace(&format!("saved score={score} best={best}"));
                self.saved.retain(|saved| saved.0 != seat);
                self.saved.push((seat, best && score > 0));
                self.not_saved = false;
            }
            Event::NotSaved if !std::mem::replace(&mut self.not_saved, true) => {
                cx.notify(t!(cx, "not-saved"))
            }
            Event::Denied(ref why) | Event::Interrupted(ref why) => cx.notify(cx.explain_refusal(why)),
            Event::Resumed => cx.notify(t!(cx, "resumed")),
            Event::Rejoined => cx.notify(t!(cx, "rejoined")),
            Event::Restarted => cx.notify(t!(cx, "restarted")),
            _ => {}
        }
    }

    fn enter(&mut self, phase: Phase, cx: &mut Context) {
        let session = &self.connection.session;
        self.phase_began = cx.now();
        let has_no_clock = session.view().is_some_and(|view| view.board.step_us() == 0);
        match phase {
            // A game without a clock has no countdown.
            _ if phase == Phase::Countdown || (phase == Phase::Playing && has_no_clock) => {
                // Whatever was open, the player is about to need the board.
                self.menu_open &= self.is_solo();
                (self.asked, self.ask_at) = (None, None);
                if !session.view().is_some_and(|view| view.rules.restarts) {
                    // Online it shrinks to a corner, since it takes longer than the wait between rounds.
                    if self.is_solo() {
                        self.review = None;
                    }
                    self.death = None;
                }
            }
            Phase::Playing if self.count > 0 => cx.play(Sound::Go),
            Phase::RoundOver | Phase::GameOver => {
                let winners = session.status().outcome.iter().flat_map(|outcome| &outcome.winners);
                if winners.into_iter().any(|seat| session.seats().contains(seat)) {
                    cx.play(Sound::Win);
                }
            }
            _ => {}
        }
    }

    /// Things to do once, on getting in.
    pub(super) fn arrive(&mut self, cx: &mut Context) {
        if self.is_solo() {
            return;
        }
        let invite = self.invites().remove(0);
        cx.platform.trace(&format!("invite {invite}"));
        cx.platform.show_room(Some(&invite));
        if self.hosted.is_none() {
            cx.settings.remember(invite.server());
            cx.save_settings();
        }
    }
}
