//! Being together: outfits, emotes, chat, and the watchers with their names and their queue.
//!
//! None of this touches the match, so [`Company`] borrows only the parts that say who is here.

use super::members::{MemberId, Members};
use super::outbox::Outbox;
use super::policy::Policy;
use super::profile::{EMOTES, LINES, Ticket};
use super::seats::Seats;
use super::{Limits, admission, names, reports};
use snake_protocol::rules::SeatId;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Emote, Goodbye, Kind, MAX_LINE, Outfit, Reason, ServerMessage, Speaker};

const NAMELESS: &str = "Watcher";

pub(super) struct Company<'a> {
    pub(super) limits: &'a Limits,
    pub(super) policy: &'a Policy,
    pub(super) members: &'a mut Members,
    pub(super) seats: &'a mut Seats,
    pub(super) outbox: &'a mut Outbox,
}

impl Company<'_> {
    pub(super) fn dress(&mut self, member: MemberId, wishes: &[Outfit]) {
        for (&seat, &wish) in self.members[member].seats().iter().zip(wishes) {
            self.seats.dress(seat, wish);
        }
    }

    pub(super) fn emote(&mut self, member: MemberId, emote: Emote, now: Moment) -> Result<(), Goodbye> {
        if !Emote::KNOWN.contains(&emote) {
            return Err(Goodbye::new(Reason::NotFound, "this server has no such emote"));
        }
        if !self.members.profile_mut(member).emotes.spend(EMOTES, now) {
            return Err(Goodbye::new(Reason::TooFast, "wait a moment before the next emote"));
        }
        let speaker = self.speaker(member);
        self.outbox.broadcast(ServerMessage::Emoted { speaker, emote });
        Ok(())
    }

    /// Passes on a line of chat. It is kept nowhere, and in no replay.
    pub(super) fn say(&mut self, member: MemberId, line: &str, now: Moment) -> Result<(), Goodbye> {
        if !self.limits.chat {
            return Err(Goodbye::new(Reason::Blocked, "the host has turned chat off"));
        }
        if !self.policy.has_chat {
            return Err(Goodbye::new(Reason::Blocked, "only private rooms have chat"));
        }
        // A line that is refused counts too, so that nobody can try out the word list at speed.
        if !self.members.profile_mut(member).lines.spend(LINES, now) {
            return Err(Goodbye::new(Reason::TooFast, "wait a moment before the next line"));
        }
        // Two more than the limit, so that a line which is too long still is once a last space has been trimmed.
        let text = names::clean_name(line, MAX_LINE + 2);
        if text.chars().count() > MAX_LINE {
            return Err(Goodbye::new(Reason::TooLarge, format!("a line has at most {MAX_LINE} characters")));
        }
        if self.limits.blocked_words.blocks_line(&text) {
            return Err(Goodbye::new(Reason::Blocked, "that line has a word which the host does not allow"));
        }
        if !text.is_empty() {
            let speaker = self.speaker(member);
            self.outbox.broadcast(ServerMessage::Said { speaker, text });
        }
        Ok(())
    }

    /// Gives a member the name that they watch under. It is made distinct from everyone else's.
    pub(super) fn name_watcher(&mut self, member: MemberId, wanted: &str) {
        let name = self.limits.player_name(wanted);
        let name = if name.is_empty() { NAMELESS } else { &name };
        let own_seats = self.members[member].seats();
        let players =
            self.seats.iter().filter(|(id, _)| !own_seats.contains(id)).map(|(_, seat)| seat.shown_name());
        let watchers =
            self.members.ids().filter(|&other| other != member && self.members[other].is_watcher());
        let watchers = watchers.map(|other| self.members[other].profile().watcher_name.as_str());
        let taken: Vec<String> = players.chain(watchers).map(str::to_lowercase).collect();
        let name =
            names::distinct(name, self.limits.max_name_length, |name| taken.contains(&name.to_lowercase()));
        self.members.profile_mut(member).watcher_name = name;
    }

    /// Puts a watcher in the queue, where they keep any place that they have. With no names it takes them out.
    pub(super) fn enqueue(&mut self, member: MemberId, names: &[String]) -> Result<(), Goodbye> {
        admission::check_party(names.len())?;
        let last = self.members.queue().last().map_or(0, |(_, ticket)| ticket.number);
        let names: Vec<String> = names.iter().map(|name| self.limits.player_name(name)).collect();
        let ticket = &mut self.members.profile_mut(member).ticket;
        let number = ticket.as_ref().map_or(last + 1, |held| held.number);
        *ticket = (!names.is_empty()).then_some(Ticket { number, names });
        Ok(())
    }

    /// Gives a seat the name that its player asks for, as far as that is allowed. A watcher who has it makes way.
    pub(super) fn name_player(&mut self, seat: SeatId, wanted: &str) {
        self.seats.rename(seat, &self.limits.player_name(wanted), self.limits.max_name_length);
        let Some(taken) = self.seats.get(seat).map(|seat| seat.shown_name().to_lowercase()) else { return };
        for member in self.members.ids() {
            let name = self.members[member].profile().watcher_name.clone();
            if self.members[member].is_watcher() && name.to_lowercase() == taken {
                self.name_watcher(member, &name);
            }
        }
    }

    /// Takes the number off a player's name once nobody else has that name.
    pub(super) fn restore_names(&mut self) {
        for id in self.seats.ids() {
            if let Some(seat) = self.seats.get(id)
                && seat.kind() != Kind::Bot
                && seat.shown_name() != seat.name()
                && !self.seats.is_name_taken(id, seat.name())
            {
                let name = seat.name().to_owned();
                self.name_player(id, &name);
            }
        }
    }

    /// Takes away the names that the host's word list blocks.
    pub(super) fn replace_blocked_names(&mut self) {
        let words = &self.limits.blocked_words;
        for id in self.seats.ids() {
            if self
                .seats
                .get(id)
                .is_some_and(|seat| seat.kind() != Kind::Bot && words.blocks(seat.shown_name()))
            {
                self.name_player(id, "");
            }
        }
        for member in self.members.ids() {
            if words.blocks(&self.members[member].profile().watcher_name) {
                self.name_watcher(member, "");
            }
        }
    }

    fn speaker(&self, member: MemberId) -> Speaker {
        let member = &self.members[member];
        Speaker {
            id: member.tag(),
            name: reports::name_of(member, self.seats).to_owned(),
            seat: member.seats().first().copied(),
        }
    }
}
