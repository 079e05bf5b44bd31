//! What a room says beside its roster: who is here, how their snakes look, and how a cup stands.

use snake_protocol::rules::{MAX_SEATS, SeatId};
use snake_protocol::wire::{
    COLOURS, Cup, DealNotes, MemberTag, Options, Outfit, PATTERNS, Person, ServerMessage, SharedFile, Title,
};
use std::sync::Arc;

/// What a room says beside its roster. A server of release 1 says none of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Party {
    /// The options that the owner has chosen.
    pub options: Options,
    /// How the cup stands, if the room plays one.
    pub cup: Option<Cup>,
    /// The titles of the match that has ended.
    pub titles: Vec<Title>,
    /// Everyone but the bots, in the order that they came.
    pub people: Vec<Person>,
    /// Which of them this client is.
    pub me: Option<MemberTag>,
    /// Whether they may chat.
    pub has_chat: bool,
    /// The daily game's date, or a puzzle's number and route.
    pub deal: DealNotes,
    /// The map and the rules that the owner has uploaded, of which anyone may keep a copy.
    pub files: Vec<SharedFile>,
    pub(crate) outfits: Outfits,
}

impl Party {
    /// How a seat's snake looks.
    pub fn outfit(&self, seat: SeatId) -> Outfit {
        self.outfits.of(seat)
    }

    /// Those who have no seat.
    pub fn watchers(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().filter(|person| person.seats.is_empty())
    }

    /// This client's place in the queue for seats, from 1.
    pub fn place_in_queue(&self) -> Option<u16> {
        self.people.iter().find(|person| Some(person.id) == self.me)?.queued
    }

    /// Takes a message, if it is one of its own.
    pub(crate) fn follow(&mut self, message: ServerMessage) {
        match message {
            ServerMessage::Options(options) => self.options = options,
            ServerMessage::Cup(cup) => self.cup = cup.map(|cup| *cup),
            ServerMessage::Titles(titles) => self.titles = titles,
            ServerMessage::Outfits(outfits) => self.outfits = Outfits::new(outfits),
            ServerMessage::Company(company) => {
                self.people = company.people;
                self.has_chat = company.has_chat;
            }
            ServerMessage::DealNotes(notes) => self.deal = notes,
            ServerMessage::File(file) if file.text.len() <= file.kind.max_bytes() => {
                self.files.retain(|earlier| earlier.kind != file.kind);
                self.files.push(file);
            }
            ServerMessage::You(me) => self.me = Some(me),
            _ => {}
        }
    }
}

/// The outfits that a room has named. Every frame of a review shares them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outfits(Arc<[(SeatId, Outfit)]>);

impl Outfits {
    /// Keeps those that this version can draw.
    fn new(outfits: Vec<(SeatId, Outfit)>) -> Self {
        let is_known = |(_, outfit): &(SeatId, Outfit)| outfit.colour < COLOURS && outfit.pattern < PATTERNS;
        Self(outfits.into_iter().filter(is_known).take(MAX_SEATS.into()).collect())
    }

    pub(crate) fn of(&self, seat: SeatId) -> Outfit {
        let named = self.0.iter().find(|(wearer, _)| *wearer == seat);
        named.map_or(Outfit::of_seat(seat), |&(_, outfit)| outfit)
    }
}
