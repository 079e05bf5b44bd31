//! Telling the room which colour and pattern the player has chosen.

use super::stay::Stay;
use crate::context::Context;
use crate::screens::outfit_rows::Garment;
use snake_protocol::rules::SeatId;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Outfit};
use std::time::Duration;

/// Someone who runs through the colours sends at most one of them in this time.
const PAUSE: Duration = Duration::from_millis(400);

#[derive(Default)]
pub(super) struct Dressing {
    sent: Option<(Outfit, Moment)>,
}

impl Dressing {
    pub(super) fn update(&mut self, stay: &mut Stay, cx: &Context) {
        let Some(wish) = cx.settings.outfit else { return };
        if self.sent.is_none_or(|(sent, at)| sent != wish && cx.now >= at + PAUSE) {
            self.sent = Some((wish, cx.now));
            stay.request(ClientMessage::Dress(vec![wish]));
        }
    }

    /// The outfit that the rows show: the wish while the room has yet to answer it, and then what the room has given.
    pub(super) fn shown(&self, stay: &Stay, cx: &Context) -> Outfit {
        let is_answered =
            |wish: &Outfit| self.sent.is_some_and(|(sent, at)| sent == *wish && cx.now >= at + PAUSE);
        let seat = stay.session().seats().first().copied().unwrap_or(SeatId(0));
        cx.settings.outfit.filter(|wish| !is_answered(wish)).unwrap_or(stay.session().party().outfit(seat))
    }

    /// Chooses the next colour or pattern that no other person wears. Bots give theirs up.
    pub(super) fn step(&self, garment: Garment, by: isize, stay: &Stay, cx: &mut Context) {
        let session = stay.session();
        let others = stay.people().filter(|player| session.seats().first() != Some(&player.seat));
        let taken: Vec<_> = others.map(|player| session.party().outfit(player.seat)).collect();
        cx.settings.outfit = Some(garment.step(self.shown(stay, cx), by, &taken));
    }
}
