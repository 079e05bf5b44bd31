//! Who is in the room: joining, dropping, resuming, leaving, and who owns it.

use super::{LinkId, Output, Room, names, too_few_seats};
use crate::secret::same_secret;
use crate::store::KeyHash;
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{Goodbye, Hello, Kind, MAX_LOCAL_PLAYERS, Phase, Reason, ServerMessage, Welcome};

const RESUME_US: u64 = 30_000_000;
/// Nobody waits for a solo player, whose phone may have put a paused game to sleep.
const SOLO_RESUME_US: u64 = 600_000_000;
const LINGER_US: u64 = 90_000_000;

/// A connection that has greeted.
pub struct Joiner {
    link: LinkId,
    hello: Hello,
    token: String,
}

impl Joiner {
    /// A connection, what it said, and a fresh secret with which it may resume.
    pub fn new(link: LinkId, hello: Hello, token: String) -> Self {
        Self { link, hello, token }
    }
}

/// One client's stay, which outlasts its connections.
pub(super) struct Member {
    pub(super) link: Option<LinkId>,
    token: String,
    pub(super) key: Option<KeyHash>,
    pub(super) seats: Vec<SeatId>,
    pub(super) owner: bool,
    pub(super) ready: bool,
    pub(super) away_until_us: Option<u64>,
}

pub(crate) fn expired() -> Goodbye {
    Goodbye::new(Reason::Expired, "those seats are no longer held")
}

impl Member {
    pub(super) fn seats_message(&self) -> ServerMessage {
        ServerMessage::Seats { seats: self.seats.clone(), owner: self.owner }
    }
}

impl Room {
    /// Lets a connection in, or says why not.
    pub fn join(&mut self, joiner: Joiner, now_us: u64) -> Result<(), Goodbye> {
        let link = joiner.link;
        let index = match &joiner.hello.resume {
            Some(token) => self.resume(token, link)?,
            None => self.admit(joiner)?,
        };
        self.choose_owner();
        let (modes, maps) = (self.config.catalog.mode_names(), self.config.catalog.map_names());
        let welcome = Welcome {
            room: self.code,
            token: self.members[index].token.clone(),
            time_us: now_us,
            modes,
            maps,
        };
        self.send(link, ServerMessage::Welcome(welcome));
        self.send(link, self.members[index].seats_message());
        if self.status.phase == Phase::Lobby {
            self.open_lobby(now_us);
        } else {
            self.seat_bots();
            self.publish_roster();
            self.send_board(link);
        }
        self.settle(now_us);
        Ok(())
    }

    /// A connection dropped. Its seats are held for a while, and a bot steers them.
    pub fn dropped(&mut self, link: LinkId, now_us: u64) {
        let Some(index) = self.member_on(link) else { return };
        let held_us = if self.setup.solo && !self.setup.autopilot { SOLO_RESUME_US } else { RESUME_US };
        let member = &mut self.members[index];
        (member.link, member.ready, member.away_until_us) = (None, false, Some(now_us + held_us));
        self.choose_steering(index);
        self.publish_roster();
        self.settle(now_us);
    }

    /// A connection is gone for good.
    pub(crate) fn left(&mut self, link: LinkId, now_us: u64) {
        if let Some(index) = self.member_on(link) {
            self.remove_member(index, now_us);
        }
    }

    /// The names that play on a connection.
    pub(crate) fn names_on(&self, link: LinkId) -> Vec<String> {
        let seats = self.member_on(link).map_or(&[][..], |index| &self.members[index].seats);
        self.seated().filter(|(id, _)| seats.contains(id)).map(|(_, seat)| seat.name.clone()).collect()
    }

    pub(super) fn member_on(&self, link: LinkId) -> Option<usize> {
        self.members.iter().position(|member| member.link == Some(link))
    }

    pub(super) fn member_in(&self, seat: SeatId) -> Option<&Member> {
        self.members.iter().find(|member| member.seats.contains(&seat))
    }

    /// Whether anyone is connected.
    pub(super) fn has_company(&self) -> bool {
        self.members.iter().any(|member| member.link.is_some())
    }

    pub(super) fn expire_members(&mut self, now_us: u64) {
        while let Some(index) =
            self.members.iter().position(|member| member.away_until_us.is_some_and(|until| until <= now_us))
        {
            self.remove_member(index, now_us);
        }
    }

    pub(super) fn dismiss(&mut self, index: usize, why: Goodbye, now_us: u64) {
        self.outputs.extend(self.members[index].link.take().map(|link| Output::Close(link, why)));
        self.remove_member(index, now_us);
    }

    fn remove_member(&mut self, index: usize, now_us: u64) {
        for seat in self.members[index].seats.clone() {
            self.vacate(seat);
        }
        self.members.remove(index);
        if let Some(heir) = self.choose_owner()
            && let (Some(link), seats) = (heir.link, heir.seats_message())
        {
            self.send(link, seats);
        }
        if self.members.is_empty() {
            self.conclude_all(&[]);
            self.linger_until_us = (!self.quick && !self.setup.solo).then_some(now_us + LINGER_US);
        }
        if self.status.phase == Phase::Lobby || self.members.is_empty() {
            self.open_lobby(now_us);
        } else {
            self.seat_bots();
            self.publish_roster();
        }
        self.settle(now_us);
    }

    fn resume(&mut self, token: &str, link: LinkId) -> Result<usize, Goodbye> {
        let index = self.members.iter().position(|member| same_secret(&member.token, token));
        let index = index.ok_or_else(expired)?;
        self.members[index].away_until_us = None;
        if let Some(older) = self.members[index].link.replace(link) {
            self.outputs.push_back(Output::Close(
                older,
                Goodbye::new(Reason::Replaced, "a newer connection took these seats"),
            ));
        }
        self.choose_steering(index);
        Ok(index)
    }

    fn admit(&mut self, Joiner { link, hello, token }: Joiner) -> Result<usize, Goodbye> {
        let key = KeyHash::given(hello.key.as_deref());
        let watchers = self.members.iter().filter(|member| member.seats.is_empty()).count();
        let refusal = if self.setup.solo && self.visited {
            Some((Reason::RoomFull, "that is a solo game".into()))
        } else if key.is_some_and(|key| self.kicked.contains(&key)) {
            Some((Reason::Kicked, "the room's owner removed you".into()))
        } else if hello.names.len() > MAX_LOCAL_PLAYERS {
            Some((Reason::Malformed, format!("one connection can hold {MAX_LOCAL_PLAYERS} seats at most")))
        } else if hello.names.len() > self.seats.len() && !self.visited {
            return Err(too_few_seats(&self.mode, hello.names.len()));
        } else if hello.names.len() > self.free_seats()
            || (hello.names.is_empty() && watchers >= self.config.max_watchers_per_room)
        {
            Some((Reason::RoomFull, "the room is full".into()))
        } else {
            None
        };
        if let Some((reason, detail)) = refusal {
            return Err(Goodbye::new(reason, detail));
        }

        let kind = if hello.program { Kind::Program } else { Kind::Person };
        let seats = hello
            .names
            .iter()
            .map(|name| self.sit(names::clean(name, self.config.max_name_length), kind))
            .collect();
        (self.visited, self.linger_until_us) = (true, None);
        self.members.push(Member {
            link: Some(link),
            token,
            key,
            seats,
            owner: false,
            ready: false,
            away_until_us: None,
        });
        self.choose_steering(self.members.len() - 1);
        Ok(self.members.len() - 1)
    }

    /// Gives an ownerless room to whoever has been there longest, preferring those who are playing.
    fn choose_owner(&mut self) -> Option<&Member> {
        if self.quick || self.members.iter().any(|member| member.owner) {
            return None;
        }
        let heir =
            self.members.iter_mut().min_by_key(|member| (member.link.is_none(), member.seats.is_empty()))?;
        heir.owner = true;
        Some(heir)
    }
}
