//! Questions about a room as a whole: each of these reads several parts, and changes none.

use super::Limits;
use super::attention::Need;
use super::contest::{Finish, Match};
use super::members::{Member, Members};
use super::policy::WhenIdle;
use super::seats::Seats;
use super::settings::Settings;
use crate::records::GameResult;
use snake_protocol::rules::{Format, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::{
    Company, Deal, Kind, Listing, OWN_PREFIX, Person, Player, RoomCode, Roster, ServerMessage, Snapshot,
};
use std::time::Duration;

/// A room's parts, for reading.
#[derive(Clone, Copy)]
pub(super) struct Reports<'a> {
    pub(super) limits: &'a Limits,
    pub(super) settings: &'a Settings,
    pub(super) members: &'a Members,
    pub(super) seats: &'a Seats,
    pub(super) contest: &'a Match,
}

impl<'a> Reports<'a> {
    pub(super) fn roster(self) -> Roster {
        let mut players = Vec::new();
        for (id, seat) in self.seats.iter() {
            let member = self.member_in(id);
            players.push(Player {
                seat: id,
                name: seat.shown_name().to_owned(),
                kind: seat.kind(),
                team: seat.team(&self.settings.mode.rules),
                ready: member.is_none_or(Member::is_ready),
                away: member.is_some_and(|member| !member.is_connected()),
                owner: member.is_some_and(Member::is_owner),
                wins: self.contest.wins(id),
            });
        }
        let watchers = self.members.iter().filter(|member| member.is_watcher() && member.is_connected());
        Roster { setup: self.settings.setup.clone(), players, watchers: watchers.count() as u16 }
    }

    pub(super) fn company(self) -> Company {
        let queue = self.members.queue();
        let mut people = Vec::new();
        for id in self.members.ids() {
            let member = &self.members[id];
            let place = queue.iter().position(|&(waiting, _)| waiting == id);
            if member.is_connected() || !member.is_watcher() || place.is_some() {
                people.push(Person {
                    id: member.tag(),
                    name: self.name_of(member).to_owned(),
                    seats: member.seats().to_vec(),
                    queued: place.map(|place| place as u16 + 1),
                });
            }
        }
        Company { people, has_chat: self.limits.chat && self.settings.policy.has_chat }
    }

    /// The name of a member's first player, or the one that they watch under.
    pub(super) fn name_of(self, member: &'a Member) -> &'a str {
        name_of(member, self.seats)
    }

    /// Whether people are waiting for a round in which only the server's bots are still alive.
    pub(super) fn do_bots_hold_up_round(self) -> bool {
        let is_bot = |seat| self.seats.get(seat).is_none_or(|seat| seat.kind() == Kind::Bot);
        self.settings.mode.rules.format == Format::Rounds
            && self.contest.board().snakes().all(|(seat, _)| is_bot(seat))
            && self.seats.people() > 0
    }

    pub(super) fn snapshot(self) -> ServerMessage {
        ServerMessage::Snapshot(Box::new(Deal {
            mode: self.settings.mode.name.clone(),
            rules: self.contest.game().rules().clone(),
            par: self.contest.game().par(),
            board: Snapshot::of(self.contest.board()),
        }))
    }

    pub(super) fn status(self) -> ServerMessage {
        ServerMessage::Status(self.contest.status())
    }

    pub(super) fn listing(self, code: RoomCode) -> Option<Listing> {
        if !self.settings.policy.is_listed || !self.members.is_anyone_connected() {
            return None;
        }
        Some(Listing {
            code,
            name: self.settings.setup.name.clone(),
            mode: self.settings.mode.name.clone(),
            players: self.seats.people() as u8,
            seats: self.settings.mode.rules.seats,
            playing: !self.contest.phase().is_gathering(),
        })
    }

    /// What to save of a life or match. Nothing is saved for a bot, without a key, or if no step was played.
    pub(super) fn result(self, finish: &Finish, won: bool) -> Option<GameResult> {
        let Finish { standing, unranked, born } = *finish;
        let member = self.member_in(standing.seat).filter(|_| standing.steps > 0)?;
        let seat = self.seats.get(standing.seat)?;
        let mode = &self.settings.mode;
        let par = if won { self.contest.game().par().unwrap_or(0) } else { 0 };
        Some(GameResult {
            address: None,
            key: member.key()?,
            slot: member.seats().iter().position(|&held| held == standing.seat)? as u8,
            name: seat.name().to_owned(),
            // Or every name that anyone ever gave a file would have totals of its own.
            mode: if mode.name.starts_with(OWN_PREFIX) { OWN_PREFIX.to_string() } else { mode.name.clone() },
            day: self.contest.provenance().day,
            program: seat.kind() == Kind::Program,
            ranked: unranked.is_none(),
            won,
            score: standing.score,
            steps: standing.steps.saturating_sub(par.into()),
            replay: None,
            from_tick: born,
            player: member.link().map(|link| (link, standing.seat)),
        })
    }

    /// Whether there is anyone to play for. A game that can be paused waits for a silent connection too.
    pub(super) fn has_anyone_to_play_for(self, now: Moment) -> bool {
        let policy = &self.settings.policy;
        if policy.can_pause && !policy.has_autopilot {
            self.members.iter().any(|member| member.is_present(now))
        } else {
            self.members.is_anyone_connected()
        }
    }

    /// For how long a member's place is held if their connection drops now.
    pub(super) fn hold_for(self, member: &Member) -> Duration {
        let policy = &self.settings.policy;
        let is_gathering = self.contest.phase().is_gathering();
        let spoils_no_game = is_gathering || self.members.iter().count() == 1;
        if member.is_owner() && spoils_no_game {
            policy.owner_hold
        } else if self.settings.mode.rules.is_cup() && !is_gathering && !member.is_watcher() {
            policy.cup_hold
        } else {
            policy.hold
        }
    }

    /// What happens to a member who stays idle.
    pub(super) fn when_idle(self, member: &Member) -> WhenIdle {
        let by_policy = self.settings.policy.when_idle;
        // A program would not know how to come back from watching.
        let keeps_seat = by_policy == WhenIdle::LosesRound || member.kind() != Kind::Person;
        if by_policy == WhenIdle::Stays || (keeps_seat && self.settings.mode.rules.respawns()) {
            WhenIdle::Stays
        } else if keeps_seat {
            WhenIdle::LosesRound
        } else {
            by_policy
        }
    }

    /// Whether a member has something to press, without which they will count as idle.
    pub(super) fn need_of(self, member: &Member) -> Need {
        let phase = self.contest.phase();
        let when_idle = self.when_idle(member);
        let has_something_to_press = if phase.is_running() {
            member.seats().iter().any(|&seat| self.seats.needs_turn(seat, self.contest.game()))
        } else {
            let must_vote = phase.is_gathering() && when_idle == WhenIdle::LosesSeatAnywhere;
            must_vote && !member.is_watcher() && !member.is_ready()
        };
        match when_idle {
            _ if !has_something_to_press => Need::Nothing,
            WhenIdle::Stays => Need::Input,
            _ => Need::InputInTime,
        }
    }

    /// The snakes of an owner who is away for long, if they are all that keeps a classic from ending.
    /// A stand-in does not eat, so it could go round for as long as the place is held.
    pub(super) fn stragglers(self, now: Moment) -> Vec<SeatId> {
        let living = || self.contest.board().snakes().map(|(seat, _)| seat);
        let is_long_gone = |member: &Member| member.is_held_beyond(now + self.settings.policy.hold);
        let holds_up = self.settings.mode.rules.format == Format::Game
            && living().all(|seat| self.member_in(seat).is_some_and(is_long_gone));
        if holds_up { living().collect() } else { Vec::new() }
    }

    pub(super) fn member_in(self, seat: SeatId) -> Option<&'a Member> {
        self.members.in_seat(seat).map(|id| &self.members[id])
    }
}

/// What a member is called: as their first player, or else as a watcher.
pub(super) fn name_of<'a>(member: &'a Member, seats: &'a Seats) -> &'a str {
    let seat = member.seats().first().and_then(|&seat| seats.get(seat));
    seat.map_or(&member.profile().watcher_name, |seat| seat.shown_name())
}
