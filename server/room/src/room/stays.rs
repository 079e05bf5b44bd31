//! A member's stay: joining, dropping, resuming, idling and leaving, and what each means for the match.

use super::attention::{Idleness, Need};
use super::members::{Member, MemberId};
use super::policy::WhenIdle;
use super::publisher::Publisher;
use super::votes::{self, Start};
use super::{Joiner, LinkId, Room, admission, expired};
use crate::records::KeyHash;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Hello, Kind, Reason, ServerMessage, Welcome};

impl Room {
    /// Lets a connection in, or says why not.
    pub fn join(&mut self, joiner: Joiner, now: Moment) -> Result<(), Goodbye> {
        let Joiner { link, hello, token } = joiner;
        let Some(hello) = hello else { return self.attach_spare(link, &token) };
        let member = match &hello.resume {
            Some(earlier_token) => self.resume(link, earlier_token)?,
            None => self.admit(link, &hello, &token)?,
        };
        if self.settings.policy.has_owner {
            self.members.choose_owner();
        }
        let welcome = Welcome {
            room: self.code,
            token: hello.resume.clone().unwrap_or(token),
            time_us: now.as_micros(),
            modes: self.limits.catalog.mode_names(),
            maps: self.limits.catalog.map_names(),
        };
        self.publisher.outbox().send(link, ServerMessage::Welcome(welcome));
        self.publisher.tell_seats(&self.members[member]);
        if hello.resume.is_some() {
            self.referee().publish(Publisher::roster);
            self.tell_board(member);
        } else if !self.referee().follow_seats(now) {
            self.tell_board(member);
        }
        self.publisher.outbox().send(link, ServerMessage::Offers(self.limits.offers()));
        self.referee().publish(|publisher, room| publisher.tell_finishers(&room.members[member], room));
        self.publisher.introduce(&self.members[member]);
        for file in self.settings.files.iter() {
            self.publisher.outbox().send(link, ServerMessage::File(file.clone()));
        }
        if self.members[member].is_benched() {
            self.publisher.outbox().send(link, ServerMessage::Benched);
        }
        self.follow_members(now);
        Ok(())
    }

    /// A connection dropped. Its seats are held for a while, and a bot steers them.
    pub fn dropped(&mut self, link: LinkId, now: Moment) {
        self.spares.detach(link);
        let Some(member) = self.members.on_link(link) else { return };
        self.hold_place(member, now);
        self.referee().publish(Publisher::roster);
        self.follow_members(now);
    }

    /// A connection is gone for good.
    pub fn left(&mut self, link: LinkId, now: Moment) {
        self.spares.detach(link);
        if let Some(member) = self.members.on_link(link) {
            self.remove_member(member, now);
        }
    }

    pub(super) fn sit(&mut self, watcher: MemberId, names: &[String], now: Moment) {
        self.seat_players(watcher, names);
        self.publisher.tell_seats(&self.members[watcher]);
        self.referee().follow_seats(now);
    }

    /// Gives the free seats to those who have waited longest, of those who are connected and whose players all fit.
    fn serve_queue(&mut self, now: Moment) {
        let waiting: Vec<_> =
            self.members.queue().into_iter().map(|(id, ticket)| (id, ticket.names.clone())).collect();
        for (member, names) in waiting {
            if self.members[member].is_connected() && names.len() <= self.seats.free_for_people() {
                self.sit(member, &names, now);
            }
        }
    }

    /// Gives a member a seat for each name.
    fn seat_players(&mut self, member: MemberId, names: &[String]) {
        let kind = self.members[member].kind();
        let mut seats = Vec::new();
        for _ in names {
            seats.push(self.referee().seat_player(kind));
        }
        self.members.give_seats(member, seats.clone());
        for (seat, name) in seats.into_iter().zip(names) {
            self.company().name_player(seat, name);
        }
        self.referee().choose_steering(member);
    }

    /// Closes a member's connection, and removes them.
    pub(super) fn dismiss(&mut self, member: MemberId, why: Goodbye, now: Moment) {
        if let Some(link) = self.members[member].link() {
            self.publisher.outbox().close(link, why);
        }
        self.members.disconnect(member, now);
        self.remove_member(member, now);
    }

    pub(super) fn remove_member(&mut self, member: MemberId, now: Moment) {
        for seat in self.members[member].seats().to_vec() {
            self.referee().vacate(seat);
        }
        self.members.remove(member);
        self.company().restore_names();
        if self.settings.policy.has_owner
            && let Some(heir) = self.members.choose_owner()
        {
            self.publisher.tell_seats(heir);
        }
        if self.members.is_empty() {
            self.referee().conclude_all(&[]);
            if let Some(linger) = self.settings.policy.linger {
                self.members.linger(now + linger);
            }
        }
        self.referee().follow_seats(now);
        self.follow_members(now);
    }

    /// Pauses, resumes or starts the match, after a change in who is connected or ready.
    pub(super) fn follow_members(&mut self, now: Moment) {
        if self.contest.suspended_until().is_some() {
            if self.members.iter().any(Member::is_awaited) {
                return;
            }
            self.end_reunion(now);
        }
        self.serve_queue(now);
        self.referee().pause_or_go_on(now);
        if self.contest.phase().is_gathering() {
            self.count_votes(now);
        }
        self.referee().keep_recording();
        self.watch_for_idlers(now);
        self.referee().review_ranking();
    }

    /// Ends a restored room's wait, and takes up what its host has changed while it was away.
    pub(super) fn end_reunion(&mut self, now: Moment) {
        self.stop_waiting(now);
        self.follow_limits(now);
    }

    /// Lets a restored room go on. Those who have not come back are away from now, as if they had just dropped.
    pub(super) fn stop_waiting(&mut self, now: Moment) {
        if self.contest.suspended_until().is_none() {
            return;
        }
        for member in self.members.ids() {
            if self.members[member].is_awaited() {
                self.hold_place(member, now);
            }
        }
        self.referee().end_suspension(now);
    }

    /// Begins a match, unless quick play is due to change its game first.
    pub(super) fn start(&mut self, now: Moment) {
        self.members.clear_votes();
        let has_rotated = self.contest.outcome().is_some() && self.rotate(now);
        if !has_rotated {
            self.referee().start(now);
        }
    }

    pub(super) fn tell_board(&mut self, member: MemberId) {
        self.referee().publish(|publisher, room| publisher.tell_board(&room.members[member], room));
    }

    /// Warns the players who leave the game waiting, and later takes them out.
    pub(super) fn watch_for_idlers(&mut self, now: Moment) {
        for member in self.members.ids() {
            let need = self.reports().need_of(&self.members[member]);
            let Some(connection) = self.members.connection_mut(member) else { continue };
            let link = connection.link;
            // A warning that ran out between two matches would cost the player their seat as the next one starts.
            if need == Need::Nothing
                && self.contest.phase().is_gathering()
                && connection.attention.end_warning()
            {
                self.publisher.outbox().send(link, ServerMessage::Idle { until_us: None });
            }
            match connection.attention.check(need, now) {
                Some(Idleness::Warn(until)) => {
                    self.publisher
                        .outbox()
                        .send(link, ServerMessage::Idle { until_us: Some(until.as_micros()) });
                }
                Some(Idleness::TakeOut) => {
                    self.publisher.outbox().send(link, ServerMessage::Idle { until_us: None });
                    self.take_out(member, link, now);
                }
                None => {}
            }
        }
    }

    fn resume(&mut self, link: LinkId, token: &str) -> Result<MemberId, Goodbye> {
        let member = self.members.with_token(token).ok_or_else(expired)?;
        // For someone who was awaited nothing has moved, so the turns that they had pressed still stand.
        let was_awaited = self.members[member].is_awaited();
        if let Some(older) = self.members.connect(member, link) {
            self.publisher
                .outbox()
                .close(older, Goodbye::new(Reason::Replaced, "a newer connection took these seats"));
        }
        if !was_awaited {
            self.referee().choose_steering(member);
        }
        Ok(member)
    }

    fn attach_spare(&mut self, link: LinkId, token: &str) -> Result<(), Goodbye> {
        let member = self.members.with_token(token).ok_or_else(expired)?;
        let main = self.members[member].link().ok_or_else(expired)?;
        if let Some(older) = self.spares.attach(main, link) {
            self.publisher.outbox().close(older, Goodbye::new(Reason::Replaced, "a newer spare was opened"));
        }
        Ok(())
    }

    fn admit(&mut self, link: LinkId, hello: &Hello, token: &str) -> Result<MemberId, Goodbye> {
        let key = KeyHash::given(hello.key.as_deref());
        admission::check_newcomer(self.reports(), &self.limits, key, hello.names.len())?;
        let member =
            self.members.add(link, token, key, if hello.program { Kind::Program } else { Kind::Person });
        self.seat_players(member, &hello.names);
        if hello.names.is_empty() {
            self.company().name_watcher(member, "");
        }
        Ok(member)
    }

    /// Marks a member as away, and has a bot steer for them.
    fn hold_place(&mut self, member: MemberId, now: Moment) {
        let hold = self.reports().hold_for(&self.members[member]);
        self.members.disconnect(member, now + hold);
        self.referee().choose_steering(member);
    }

    fn count_votes(&mut self, now: Moment) {
        let starts = match votes::count(self.reports(), now) {
            Start::Now => return self.start(now),
            Start::At(moment) => Some(moment),
            Start::NotYet => None,
        };
        if starts != self.contest.ends() {
            self.contest.schedule_start(starts);
            self.referee().publish(Publisher::status);
        }
    }

    fn take_out(&mut self, idler: MemberId, link: LinkId, now: Moment) {
        let seats = self.members[idler].seats().to_vec();
        let is_playing = |other: &Member| {
            !other.is_watcher() && !other.is_idle() && other.link().is_some_and(|it| it != link)
        };
        if self.reports().when_idle(&self.members[idler]) != WhenIdle::LosesRound {
            let name = self.reports().name_of(&self.members[idler]).to_owned();
            self.company().name_watcher(idler, &name);
            for seat in seats {
                self.referee().vacate(seat);
            }
            self.members.bench(idler);
            self.publisher.tell_seats(&self.members[idler]);
            self.publisher.outbox().send(link, ServerMessage::Benched);
            self.referee().follow_seats(now);
            self.follow_members(now);
        } else if self.members.iter().any(is_playing) {
            for seat in seats {
                self.contest.forfeit_round(seat);
            }
        } else {
            self.referee().call_off();
        }
    }
}
