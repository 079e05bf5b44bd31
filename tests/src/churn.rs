//! Seeded comings and goings for one room: joins, turns, drops, resumes, kicks and changes of settings.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use snake_protocol::rules::{Direction, SeatId, Tick, built_in_maps, built_in_modes};
use snake_protocol::wire::{ClientMessage, Emote, Hello, Options, Outfit, ServerMessage, Setup, Skill};
use snake_room::{LinkId, Output};
use std::time::Duration;

/// Something that a client does to a room.
#[derive(Clone, Debug)]
pub enum Action {
    /// A new connection greets, and is offered this token.
    Join(LinkId, Hello, String),
    /// A connection sends a message.
    Say(LinkId, ClientMessage),
    /// A connection breaks.
    Drop(LinkId),
}

/// Someone who has been welcomed at least once.
struct Guest {
    link: Option<LinkId>,
    token: String,
    seats: Vec<SeatId>,
}

/// Invents what the clients of one room do, from a seed and from what the room tells them.
pub struct Churn {
    rng: Xoshiro256PlusPlus,
    guests: Vec<Guest>,
    links: u64,
}

impl Churn {
    /// The same seed gives the same actions, as long as the room answers in the same way.
    pub fn new(seed: u64) -> Self {
        Self { rng: Xoshiro256PlusPlus::seed_from_u64(seed), guests: Vec::new(), links: 0 }
    }

    /// Settings for a room, in any built-in mode.
    pub fn setup(&mut self) -> Setup {
        let rng = &mut self.rng;
        let mode = built_in_modes()[rng.random_range(0..built_in_modes().len())].0;
        let map = built_in_maps()[rng.random_range(0..built_in_maps().len())].0;
        Setup {
            name: format!("Room {}", rng.random_range(0..3)),
            mode: mode.to_owned(),
            map: rng.random_bool(0.3).then(|| map.to_owned()),
            speed: if rng.random_bool(0.8) { 100 } else { 150 },
            bots: rng.random_range(0..4),
            skill: Skill::KNOWN[rng.random_range(0..Skill::KNOWN.len())],
            public: rng.random(),
            solo: rng.random_bool(0.2),
            autopilot: rng.random_bool(0.3),
        }
    }

    /// How long nothing happens. Now and then it is long enough for held seats to expire.
    pub fn pause(&mut self) -> Duration {
        let longest_ms = match self.rng.random_range(0..100) {
            0 => 50_000,
            1..10 => 5000,
            _ => 300,
        };
        Duration::from_millis(self.rng.random_range(0..longest_ms))
    }

    /// The next action, for a room whose board is at `tick`.
    pub fn act(&mut self, tick: Tick) -> Action {
        let connected: Vec<usize> =
            (0..self.guests.len()).filter(|&index| self.guests[index].link.is_some()).collect();
        let roll = self.rng.random_range(0..100);
        let Some(&index) = connected.choose(&mut self.rng) else {
            return if roll < 50 { self.resume() } else { self.join() };
        };
        let link = self.guests[index].link.expect("the guest is connected");
        match roll {
            0..4 => self.join(),
            4..8 => self.resume(),
            8..11 => {
                self.guests[index].link = None;
                Action::Drop(link)
            }
            11..35 => Action::Say(link, self.request()),
            35..45 => Action::Say(link, ClientMessage::Probe { sequence: self.rng.random(), seen: tick }),
            _ => Action::Say(link, self.turn(index, tick)),
        }
    }

    /// Takes note of something that the room said.
    pub fn hear(&mut self, output: &Output) {
        match output {
            Output::Send(link, ServerMessage::Welcome(welcome)) => {
                self.guests.retain(|guest| guest.token != welcome.token);
                self.guests.push(Guest {
                    link: Some(*link),
                    token: welcome.token.clone(),
                    seats: Vec::new(),
                });
            }
            Output::Send(link, ServerMessage::Seats { seats, .. }) => {
                if let Some(guest) = self.guest_on(*link) {
                    guest.seats.clone_from(seats);
                }
            }
            Output::Close(link, _) => {
                if let Some(guest) = self.guest_on(*link) {
                    guest.link = None;
                }
            }
            _ => {}
        }
    }

    /// Takes note that the server has stopped, and every connection with it.
    pub fn lose_connections(&mut self) {
        for guest in &mut self.guests {
            guest.link = None;
        }
    }

    fn guest_on(&mut self, link: LinkId) -> Option<&mut Guest> {
        self.guests.iter_mut().find(|guest| guest.link == Some(link))
    }

    fn greet(&mut self, hello: Hello) -> Action {
        self.links += 1;
        Action::Join(LinkId(self.links), hello, format!("token {}", self.links))
    }

    fn join(&mut self) -> Action {
        let seats = [0, 1, 1, 1, 1, 2][self.rng.random_range(0..6)];
        let person = self.rng.random_range(0..6);
        let hello = Hello {
            names: (0..seats).map(|slot| format!("Guest {person}.{slot}")).collect(),
            program: self.rng.random_bool(0.1),
            key: (person > 0).then(|| format!("key {person}")),
            ..Hello::default()
        };
        self.greet(hello)
    }

    /// Comes back with one of the latest tokens, which may have expired or still be in use.
    fn resume(&mut self) -> Action {
        let latest = &self.guests[self.guests.len().saturating_sub(4)..];
        match latest.choose(&mut self.rng).map(|guest| guest.token.clone()) {
            Some(token) => self.greet(Hello { resume: Some(token), ..Hello::default() }),
            None => self.join(),
        }
    }

    fn request(&mut self) -> ClientMessage {
        let seat = SeatId(self.rng.random_range(0..5));
        match self.rng.random_range(0..34) {
            0..10 => ClientMessage::Ready(self.rng.random_bool(0.9)),
            10..13 => ClientMessage::Start,
            13..17 => ClientMessage::Pause(self.rng.random_bool(0.3)),
            17..19 => ClientMessage::SwitchTeam(seat),
            19 => ClientMessage::Configure(self.setup()),
            20 => ClientMessage::Kick(seat),
            21 => ClientMessage::Leave,
            22 => ClientMessage::Sit(vec!["Sitter".into()]),
            23 => ClientMessage::Rename(vec!["Renamed".into()]),
            24 => ClientMessage::Options(Options {
                rounds: Some(self.rng.random_range(0..4)),
                items: Some(self.rng.random()),
                vote: self.rng.random(),
                ..Options::default()
            }),
            25 => ClientMessage::Vote(self.rng.random_range(0..4)),
            26 => {
                ClientMessage::Dress(vec![Outfit { colour: self.rng.random(), pattern: self.rng.random() }])
            }
            27 => ClientMessage::Emote(Emote::Wow),
            28 => ClientMessage::Say("Hello".into()),
            29 => ClientMessage::Watch("Onlooker".into()),
            30 => ClientMessage::Queue(vec!["Next".into(); self.rng.random_range(0..3)]),
            _ => ClientMessage::Resync,
        }
    }

    fn turn(&mut self, guest: usize, seen: Tick) -> ClientMessage {
        let seat = self.guests[guest].seats.choose(&mut self.rng).copied().unwrap_or(SeatId(0));
        let sequence = self.rng.random();
        let tick = seen.after(self.rng.random_range(0..3));
        let direction = Direction::ALL[self.rng.random_range(0..4)];
        match self.rng.random_range(0..8) {
            0 => ClientMessage::Boost { seat, sequence, tick, held: self.rng.random(), seen },
            1 => ClientMessage::DashTurn { seat, sequence, tick, direction, seen },
            _ => ClientMessage::Turn { seat, sequence, tick, direction, seen },
        }
    }
}
