//! What a room says beside its roster and status: the options, the cup, the titles, the outfits, the notes on
//! the deal, and the company.
//!
//! Each is sent whole, whenever it differs from the last that was sent, so no code that changes one has to know of it.

use super::podium::Podium;
use super::reports::Reports;
use snake_protocol::wire::{Encoding, Phase, ServerMessage};

#[derive(Default)]
pub(super) struct Bulletins {
    /// The last of each, encoded, which takes a fraction of the memory.
    sent: Vec<Box<[u8]>>,
    /// Whether anything has happened that can change one. A plain tick cannot.
    may_differ: bool,
}

impl Bulletins {
    pub(super) fn review(&mut self) {
        self.may_differ = true;
    }

    /// Has all of them sent again, for a connection or a replay that has none.
    pub(super) fn repeat(&mut self) {
        *self = Self { sent: Vec::new(), may_differ: true };
    }

    /// Those that have to be sent now.
    pub(super) fn take_news(&mut self, room: Reports, podium: &Podium) -> Vec<ServerMessage> {
        if !std::mem::take(&mut self.may_differ) {
            return Vec::new();
        }
        let titles = if room.contest.phase() == Phase::GameOver { podium.titles() } else { &[] };
        let current = [
            ServerMessage::Options(room.settings.options.clone()),
            ServerMessage::Cup(room.contest.cup_report(room.seats.ids().into_iter()).map(Box::new)),
            ServerMessage::Titles(titles.to_vec()),
            ServerMessage::Outfits(room.seats.outfits().collect()),
            ServerMessage::DealNotes(room.contest.provenance().notes()),
            ServerMessage::Company(room.company()),
        ];
        let encoded = current.iter().map(|message| Encoding::Binary.encode(message).into()).collect();
        let earlier = std::mem::replace(&mut self.sent, encoded);
        let changed = current.into_iter().zip(&self.sent).filter(|(_, bytes)| !earlier.contains(bytes));
        changed.map(|(message, _)| message).collect()
    }
}
