//! Who is in the room: their connections and tokens, who is away, who owns it, and who was kicked.
//!
//! It knows which seats a member holds, but nothing of the board.

use super::presence::{Connection, Presence};
use super::profile::{Profile, Ticket};
use crate::records::{KeyHash, LinkId};
use serde::{Deserialize, Serialize};
use snake_protocol::rules::SeatId;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Kind, MemberTag, Reason, ServerMessage};
use std::collections::VecDeque;

const KICKS_REMEMBERED: usize = 64;

/// A member's position among the members. It is valid until one of them is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct MemberId(usize);

/// One client's stay, which outlasts its connections.
#[derive(Serialize, Deserialize)]
pub(super) struct Member {
    presence: Presence,
    /// Only the hash is kept, so the time that a comparison takes says nothing about the token.
    token: KeyHash,
    key: Option<KeyHash>,
    kind: Kind,
    seats: Vec<SeatId>,
    is_owner: bool,
    /// Whether they watch because they were idle, and not by choice.
    is_benched: bool,
    #[serde(default)]
    profile: Profile,
}

impl Member {
    pub(super) fn require_seat(&self, seat: SeatId) -> Result<(), Goodbye> {
        if !self.seats().contains(&seat) {
            return Err(Goodbye::new(Reason::NotYours, format!("seat {} is not yours", seat.0)));
        }
        Ok(())
    }

    pub(super) fn require_owner(&self) -> Result<(), Goodbye> {
        if !self.is_owner() {
            return Err(Goodbye::new(Reason::NotYours, "only the room's owner can do that"));
        }
        Ok(())
    }

    pub(super) fn link(&self) -> Option<LinkId> {
        self.connection().map(|connection| connection.link)
    }

    pub(super) fn is_connected(&self) -> bool {
        self.connection().is_some()
    }

    pub(super) fn is_ready(&self) -> bool {
        self.presence.is_ready()
    }

    /// Whether their connection is open, but has stopped speaking.
    pub(super) fn is_silent(&self, now: Moment) -> bool {
        self.connection().is_some_and(|connection| connection.pulse.is_silent(now))
    }

    /// Whether they are connected, and their connection speaks.
    pub(super) fn is_present(&self, now: Moment) -> bool {
        self.is_connected() && !self.is_silent(now)
    }

    /// Whether they have pressed nothing for a long time.
    pub(super) fn is_idle(&self) -> bool {
        self.connection().is_some_and(|connection| connection.attention.is_idle())
    }

    pub(super) fn is_benched(&self) -> bool {
        self.is_benched
    }

    pub(super) fn token(&self) -> KeyHash {
        self.token
    }

    /// What the others know them by. It is too small a part of the token's hash to say anything about the token.
    pub(super) fn tag(&self) -> MemberTag {
        let [a, b, c, d, ..] = self.token.bytes();
        MemberTag(u32::from_be_bytes([a, b, c, d]))
    }

    pub(super) fn profile(&self) -> &Profile {
        &self.profile
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    pub(super) fn is_owner(&self) -> bool {
        self.is_owner
    }

    pub(super) fn is_watcher(&self) -> bool {
        self.seats.is_empty()
    }

    pub(super) fn key(&self) -> Option<KeyHash> {
        self.key
    }

    pub(super) fn seats(&self) -> &[SeatId] {
        &self.seats
    }

    pub(super) fn seats_message(&self) -> ServerMessage {
        ServerMessage::Seats { seats: self.seats.clone(), owner: self.is_owner }
    }

    /// Whether they are away, and their place will still be held at that moment.
    pub(super) fn is_held_beyond(&self, moment: Moment) -> bool {
        matches!(self.presence, Presence::Away { until } if until > moment)
    }

    /// Whether the room has been restored, and waits for them.
    pub(super) fn is_awaited(&self) -> bool {
        matches!(self.presence, Presence::Awaited { .. })
    }

    fn connection(&self) -> Option<&Connection> {
        self.presence.connection()
    }
}

/// How the members who hold seats stand on starting a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Votes {
    pub(super) ready: usize,
    pub(super) connected: usize,
    pub(super) all: usize,
}

/// The members, in the order that they came.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Members {
    members: Vec<Member>,
    has_had_any: bool,
    /// The keys of kicked players, who may not come straight back.
    kicked: VecDeque<KeyHash>,
    /// Until when an empty room waits for someone to follow its invite.
    linger_until: Option<Moment>,
}

impl std::ops::Index<MemberId> for Members {
    type Output = Member;

    fn index(&self, id: MemberId) -> &Member {
        &self.members[id.0]
    }
}

impl Members {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Member> {
        self.members.iter()
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = MemberId> + use<> {
        (0..self.members.len()).map(MemberId)
    }

    pub(super) fn on_link(&self, link: LinkId) -> Option<MemberId> {
        self.find(|member| member.link() == Some(link))
    }

    pub(super) fn with_token(&self, token: &str) -> Option<MemberId> {
        let token = KeyHash::of(token);
        self.find(|member| member.token == token)
    }

    pub(super) fn in_seat(&self, seat: SeatId) -> Option<MemberId> {
        self.find(|member| member.seats.contains(&seat))
    }

    pub(super) fn watcher_tagged(&self, tag: MemberTag) -> Option<MemberId> {
        self.find(|member| member.is_watcher() && member.tag() == tag)
    }

    /// A member whose seats have been held for long enough.
    pub(super) fn expired(&self, now: Moment) -> Option<MemberId> {
        self.find(|member| matches!(member.presence, Presence::Away { until } if until <= now))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn has_had_any(&self) -> bool {
        self.has_had_any
    }

    pub(super) fn is_anyone_connected(&self) -> bool {
        self.iter().any(Member::is_connected)
    }

    /// Whether nobody is here or expected.
    pub(super) fn are_gone(&self) -> bool {
        self.is_empty() && self.linger_until.is_none()
    }

    pub(super) fn is_owner_present(&self, now: Moment) -> bool {
        self.iter().any(|member| member.is_owner && member.is_present(now))
    }

    /// The seats of the connections that have stopped speaking.
    pub(super) fn silent_seats(&self, now: Moment) -> Vec<SeatId> {
        self.iter().filter(|member| member.is_silent(now)).flat_map(Member::seats).copied().collect()
    }

    pub(super) fn was_kicked(&self, key: KeyHash) -> bool {
        self.kicked.contains(&key)
    }

    /// When a held seat, the patience with an idle player or the wait for a visitor next runs out.
    pub(super) fn deadline(&self) -> Option<Moment> {
        self.iter().filter_map(|member| member.presence.deadline()).chain(self.linger_until).min()
    }

    pub(super) fn votes(&self) -> Votes {
        let mut votes = Votes::default();
        for member in self.iter().filter(|member| !member.is_watcher()) {
            votes.all += 1;
            votes.connected += usize::from(member.is_connected());
            votes.ready += usize::from(member.is_ready());
        }
        votes
    }

    /// Adds a member, who watches until they are given seats.
    pub(super) fn add(&mut self, link: LinkId, token: &str, key: Option<KeyHash>, kind: Kind) -> MemberId {
        self.has_had_any = true;
        self.linger_until = None;
        let presence = Presence::Connected(Connection::new(link, false));
        self.members.push(Member {
            presence,
            token: KeyHash::of(token),
            key,
            kind,
            seats: Vec::new(),
            is_owner: false,
            is_benched: false,
            profile: Profile::default(),
        });
        MemberId(self.members.len() - 1)
    }

    pub(super) fn give_seats(&mut self, id: MemberId, seats: Vec<SeatId>) {
        self.members[id.0].seats = seats;
        self.members[id.0].is_benched = false;
        self.members[id.0].profile.ticket = None;
    }

    pub(super) fn profile_mut(&mut self, id: MemberId) -> &mut Profile {
        &mut self.members[id.0].profile
    }

    /// The watchers who wait for seats, in their order.
    pub(super) fn queue(&self) -> Vec<(MemberId, &Ticket)> {
        let mut queue: Vec<_> =
            self.ids().filter_map(|id| Some((id, self[id].profile.ticket.as_ref()?))).collect();
        tiny_sort::stable::sort_by_key(&mut queue, |(_, ticket)| ticket.number);
        queue
    }

    /// Makes an idle member a watcher.
    pub(super) fn bench(&mut self, id: MemberId) {
        self.members[id.0].seats.clear();
        self.members[id.0].is_benched = true;
        self.set_ready(id, false);
    }

    pub(super) fn connection_mut(&mut self, id: MemberId) -> Option<&mut Connection> {
        match &mut self.members[id.0].presence {
            Presence::Connected(connection) => Some(connection),
            Presence::Awaited { .. } | Presence::Away { .. } => None,
        }
    }

    pub(super) fn remove(&mut self, id: MemberId) {
        self.members.remove(id.0);
    }

    /// Gives a member a new connection, and returns the one that this replaces.
    pub(super) fn connect(&mut self, id: MemberId, link: LinkId) -> Option<LinkId> {
        let member = &mut self.members[id.0];
        let replaced = member.link();
        member.presence = Presence::Connected(Connection::new(link, member.is_ready()));
        replaced
    }

    /// Takes a member's connection away, and holds their place until the given moment.
    pub(super) fn disconnect(&mut self, id: MemberId, until: Moment) {
        self.members[id.0].presence = Presence::Away { until };
    }

    pub(super) fn set_ready(&mut self, id: MemberId, ready: bool) {
        self.members[id.0].presence.set_ready(ready);
    }

    pub(super) fn clear_votes(&mut self) {
        for id in self.ids() {
            self.set_ready(id, false);
        }
    }

    /// Numbers the members' seats from 0, in the order that they came. Returns the old numbers in that order.
    pub(super) fn renumber_seats(&mut self) -> Vec<SeatId> {
        let mut old = Vec::new();
        for seat in self.members.iter_mut().flat_map(|member| &mut member.seats) {
            old.push(*seat);
            *seat = SeatId(old.len() as u8 - 1);
        }
        old
    }

    /// Gives an ownerless room to whoever has been there longest, preferring those who are playing.
    pub(super) fn choose_owner(&mut self) -> Option<&Member> {
        if self.iter().any(Member::is_owner) {
            return None;
        }
        let heir = self
            .members
            .iter_mut()
            .min_by_key(|member| (!member.is_connected() && !member.is_awaited(), member.is_watcher()))?;
        heir.is_owner = true;
        Some(heir)
    }

    /// Keeps a member's key out of the room from now on, unless it is the owner's, in another window.
    pub(super) fn remember_kick(&mut self, id: MemberId) {
        let Some(key) = self[id].key else { return };
        if self.iter().any(|member| member.is_owner && member.key == Some(key)) {
            return;
        }
        if self.kicked.len() == KICKS_REMEMBERED {
            self.kicked.pop_front();
        }
        self.kicked.push_back(key);
    }

    pub(super) fn linger(&mut self, until: Moment) {
        self.linger_until = Some(until);
    }

    pub(super) fn end_linger_if_due(&mut self, now: Moment) {
        if self.linger_until.is_some_and(|until| until <= now) {
            self.linger_until = None;
        }
    }

    fn find(&self, is_wanted: impl Fn(&Member) -> bool) -> Option<MemberId> {
        self.iter().position(is_wanted).map(MemberId)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(members: &mut Members, link: LinkId, token: &str, seats: Vec<SeatId>) -> MemberId {
        let id = members.add(link, token, None, Kind::Person);
        members.give_seats(id, seats);
        id
    }

    #[test]
    fn the_heir_is_the_earliest_member_who_is_connected_and_playing() {
        let mut members = Members::default();
        add(&mut members, LinkId(1), "watcher", Vec::new());
        let away = add(&mut members, LinkId(2), "away", vec![SeatId(0)]);
        add(&mut members, LinkId(3), "first", vec![SeatId(1)]);
        add(&mut members, LinkId(4), "second", vec![SeatId(2)]);
        members.disconnect(away, Moment::from_micros(9));
        assert_eq!(members.choose_owner().and_then(Member::link), Some(LinkId(3)));
        assert!(members.choose_owner().is_none());
    }

    #[test]
    fn someone_who_drops_is_not_ready_and_expires_on_time() {
        let mut members = Members::default();
        let ada = add(&mut members, LinkId(1), "token", vec![SeatId(0)]);
        members.set_ready(ada, true);
        members.disconnect(ada, Moment::from_micros(9));
        assert_eq!(members.votes(), Votes { ready: 0, connected: 0, all: 1 });
        assert_eq!(members.expired(Moment::from_micros(8)), None);
        assert_eq!(members.expired(Moment::from_micros(9)), members.with_token("token"));
    }
}
