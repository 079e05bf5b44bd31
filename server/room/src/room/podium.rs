//! Who finished the latest round or match. It is fixed at that moment, whoever leaves or joins afterwards.

use super::members::Member;
use super::reports::Reports;
use crate::records::KeyHash;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Finisher, ServerMessage, Title};

#[derive(Serialize, Deserialize)]
struct Place {
    finisher: Finisher,
    /// The hash of the token of the member who played, unless a bot did.
    token: Option<KeyHash>,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Podium {
    places: Vec<Place>,
    #[serde(default)]
    titles: Vec<Title>,
}

impl Podium {
    /// Notes who sits in the seats of the match's outcome.
    pub(super) fn of(room: Reports) -> Self {
        let mut places = Vec::new();
        for standing in room.contest.outcome().map_or(&[][..], |outcome| &outcome.standings) {
            let Some(seat) = room.seats.get(standing.seat) else { continue };
            let finisher = Finisher {
                seat: standing.seat,
                name: seat.shown_name().to_owned(),
                kind: seat.kind(),
                team: seat.team(&room.settings.mode.rules),
                yours: false,
            };
            places.push(Place { finisher, token: room.member_in(standing.seat).map(Member::token) });
        }
        Self { places, titles: room.contest.titles() }
    }

    pub(super) fn titles(&self) -> &[Title] {
        &self.titles
    }

    pub(super) fn has_seat(&self, seat: SeatId) -> bool {
        self.places.iter().any(|place| place.finisher.seat == seat)
    }

    pub(super) fn message_for(&self, member: &Member) -> ServerMessage {
        let finisher =
            |place: &Place| Finisher { yours: place.token == Some(member.token()), ..place.finisher.clone() };
        ServerMessage::Finishers(self.places.iter().map(finisher).collect())
    }
}
