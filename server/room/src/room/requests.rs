//! What the room does with each message from a client, and with new limits from its host.

use super::members::MemberId;
use super::publisher::Publisher;
use super::settings::Settings;
use super::{Limits, LinkId, Note, Room, admission};
use crate::records::{Renaming, Write};
use snake_protocol::rules::Format;
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Goodbye, Help, MAX_DEAL, Phase, Reason, ServerMessage, Setup};
use std::sync::Arc;

impl Room {
    /// Takes the host's new limits. Names that they block are replaced at once. A match keeps its rules.
    pub fn set_limits(&mut self, limits: Arc<Limits>, now: Moment) {
        let earlier = std::mem::replace(&mut self.limits, limits);
        if self.limits.offers() != earlier.offers() {
            self.publisher.outbox().broadcast(ServerMessage::Offers(self.limits.offers()));
        }
        self.follow_limits(now);
        self.follow_members(now);
    }

    /// Replaces the names that the host blocks, and follows the host's rotation unless a match is under way.
    pub(super) fn follow_limits(&mut self, now: Moment) {
        let roster = self.roster();
        self.settings.setup.name = self.limits.room_name(&roster.setup.name);
        self.company().replace_blocked_names();
        self.publisher.review_bulletins();
        if self.roster() != roster {
            self.referee().publish(Publisher::roster);
        }
        // A game with respawning has no break to wait for.
        if self.contest.phase() == Phase::Lobby || self.rules().format == Format::Respawn {
            self.rotate(now);
        }
    }

    /// Takes a message that arrived on a connection at `now`.
    pub fn handle(&mut self, arrived_on: LinkId, message: ClientMessage, now: Moment) {
        let link = self.spares.main_of(arrived_on);
        let Some(member) = self.members.on_link(link) else { return };
        // A player whose main connection is dead sees nothing, however well their spare works.
        if arrived_on == link {
            self.hear(member, &message, now);
        }
        if !self.spares.admit(arrived_on, &message) {
            return;
        }
        let outcome = if message.seen().is_some() {
            self.steering(member, link).handle(&message, now)
        } else {
            self.request(member, message, now)
        };
        // A solo game that paused for a silent connection goes on as soon as that speaks.
        if self.contest.phase() == Phase::Paused {
            self.follow_members(now);
        }
        if let Err(why) = outcome {
            self.publisher.outbox().send(link, ServerMessage::Denied(why));
        }
    }

    /// Notes that a connection speaks and, unless its client sent this by itself, that its player is there.
    fn hear(&mut self, member: MemberId, message: &ClientMessage, now: Moment) {
        let Some(connection) = self.members.connection_mut(member) else { return };
        connection.pulse.hear(matches!(message, ClientMessage::Probe { .. }), now);
        let is_automatic = matches!(
            message,
            ClientMessage::Probe { .. } | ClientMessage::Resync | ClientMessage::Boost { held: false, .. }
        );
        if !is_automatic && connection.attention.act() {
            self.publisher.outbox().send(connection.link, ServerMessage::Idle { until_us: None });
        }
    }

    fn request(&mut self, member: MemberId, request: ClientMessage, now: Moment) -> Result<(), Goodbye> {
        let phase = self.contest.phase();
        self.publisher.review_bulletins();
        match request {
            ClientMessage::Resync => {
                self.publisher.outbox().note(Note::Resynced);
                self.tell_board(member);
            }
            ClientMessage::Ready(ready)
                if phase.is_gathering() && self.members[member].is_ready() != ready =>
            {
                self.members.set_ready(member, ready);
                self.referee().publish(Publisher::roster);
            }
            ClientMessage::SwitchTeam(seat) if phase == Phase::Lobby && self.rules().teams => {
                self.members[member].require_seat(seat).or_else(|_| self.members[member].require_owner())?;
                self.seats.switch_team(seat);
                self.referee().open_lobby(now);
            }
            ClientMessage::Pause(_) if !self.settings.policy.can_pause => {
                return Err(Goodbye::new(Reason::NotYours, "only a solo game can be paused"));
            }
            ClientMessage::Pause(true) if phase.is_running() => self.referee().pause(true),
            ClientMessage::Pause(is_wanted) => self.contest.want_pause(is_wanted),
            ClientMessage::Leave => self.dismiss(member, Goodbye::new(Reason::Done, "you left"), now),
            ClientMessage::Configure(setup) => {
                self.members[member].require_owner()?;
                self.configure(setup, now)?;
            }
            ClientMessage::Start if phase.is_gathering() => {
                let stands_in_for_owner = self.settings.policy.has_owner
                    && !self.members.is_owner_present(now)
                    && !self.members[member].is_watcher();
                if !stands_in_for_owner {
                    self.members[member].require_owner()?;
                }
                self.start_without_waiting(now)?;
            }
            ClientMessage::Kick(seat) => {
                self.members[member].require_owner()?;
                self.kick(self.members.in_seat(seat), "no other player's connection has that seat", now)?;
            }
            ClientMessage::Rename(names) => self.rename(member, &names),
            ClientMessage::Sit(names) if self.members[member].is_watcher() && !names.is_empty() => {
                admission::check_seats(self.reports(), names.len())?;
                self.sit(member, &names, now);
            }
            ClientMessage::Options(options) => {
                self.members[member].require_owner()?;
                let settings = self.settings.with_options(options, &self.limits)?;
                if settings.options != self.settings.options {
                    self.adopt(settings, now)?;
                }
            }
            ClientMessage::Vote(candidate) => {
                for &seat in self.members[member].seats() {
                    if let Some(cup) = self.contest.cup_mut() {
                        cup.vote(seat, candidate.into());
                    }
                }
            }
            ClientMessage::Puzzle(Help::Deal(number)) if number > MAX_DEAL => {
                return Err(Goodbye::new(
                    Reason::NotFound,
                    format!("the deals are numbered up to {MAX_DEAL}"),
                ));
            }
            ClientMessage::Puzzle(help) if self.contest.provenance().puzzle.is_some() => {
                let has_started = self.referee().help(help, now);
                if has_started {
                    self.members.clear_votes();
                    self.referee().publish(Publisher::roster);
                }
            }
            ClientMessage::Puzzle(_) => {
                return Err(Goodbye::new(Reason::NotYours, "only a solo puzzle has help"));
            }
            ClientMessage::Upload(piece) => {
                self.members[member].require_owner()?;
                // If the host takes none, it is the setup which names the file that is refused.
                if self.limits.uploads {
                    self.uploads.add(piece)?;
                }
            }
            ClientMessage::Dress(wishes) => self.company().dress(member, &wishes),
            ClientMessage::Emote(emote) => self.company().emote(member, emote, now)?,
            ClientMessage::Say(line) => self.company().say(member, &line, now)?,
            ClientMessage::Watch(name) => self.company().name_watcher(member, &name),
            ClientMessage::Queue(names) if self.members[member].is_watcher() => {
                self.company().enqueue(member, &names)?
            }
            ClientMessage::KickWatcher(tag) => {
                self.members[member].require_owner()?;
                self.kick(self.members.watcher_tagged(tag), "there is no such watcher", now)?;
            }
            ClientMessage::Hello(_) | ClientMessage::Ask(_) | ClientMessage::Spare(_) => {
                self.dismiss(member, Goodbye::new(Reason::Malformed, "a connection greets only once"), now);
            }
            // The others crossed with a change of phase, and no longer mean anything.
            _ => {}
        }
        self.follow_members(now);
        Ok(())
    }

    fn configure(&mut self, mut setup: Setup, now: Moment) -> Result<(), Goodbye> {
        let uploaded = self.uploads.claim(&mut setup, &self.limits);
        let settings = self.settings.changed_to(setup, &uploaded, &self.limits)?;
        if uploaded.is_empty() && self.settings.is_relabelled_by(&settings) {
            self.settings.relabel(settings);
            self.referee().publish(Publisher::roster);
            return Ok(());
        }
        self.adopt(settings, now)?;
        for file in uploaded {
            self.publisher.outbox().broadcast(ServerMessage::File(file));
        }
        Ok(())
    }

    /// Follows the host's rotation. Returns whether the room changed its game for that.
    pub(super) fn rotate(&mut self, now: Moment) -> bool {
        self.settings.next_in_rotation(&self.limits).is_some_and(|next| self.adopt(next, now).is_ok())
    }

    /// Ends the game under way and opens the lobby of another, unless that has too few seats.
    fn adopt(&mut self, settings: Settings, now: Moment) -> Result<(), Goodbye> {
        settings.check_seats_for(self.people())?;
        self.stop_waiting(now);
        self.referee().conclude_all(&[]);
        let gains_teams = settings.mode.rules.teams && !self.rules().teams;
        self.settings = settings;
        self.members.clear_votes();
        self.seats.rearrange(self.settings.mode.rules.seats, &self.members.renumber_seats());
        for member in self.members.iter() {
            self.publisher.tell_seats(member);
        }
        if gains_teams {
            self.seats.split_teams();
        }
        self.referee().open_lobby(now);
        Ok(())
    }

    fn rename(&mut self, member: MemberId, names: &[String]) {
        let seats = self.members[member].seats().to_vec();
        for (slot, (seat, wanted)) in (0..).zip(seats.into_iter().zip(names)) {
            self.company().name_player(seat, wanted);
            let name = self.limits.player_name(wanted);
            if let Some(key) = self.members[member].key().filter(|_| !name.is_empty()) {
                self.publisher.outbox().store(Write::Rename(Box::new(Renaming { key, slot, name })));
            }
        }
        self.referee().publish(Publisher::roster);
    }

    fn start_without_waiting(&mut self, now: Moment) -> Result<(), Goodbye> {
        if self.seats.sides(self.rules()) == 0 {
            return Err(Goodbye::new(Reason::BadSetup, "nobody is seated"));
        }
        self.stop_waiting(now);
        if !self.contest.phase().is_gathering() {
            return Ok(());
        }
        if self.rules().teams && self.seats.sides(self.rules()) == 1 {
            self.seats.split_teams();
            self.referee().open_lobby(now);
        }
        self.start(now);
        Ok(())
    }

    /// Removes a member for good. The owner cannot be the `target`.
    fn kick(&mut self, target: Option<MemberId>, missing: &str, now: Moment) -> Result<(), Goodbye> {
        let Some(target) = target.filter(|&target| !self.members[target].is_owner()) else {
            return Err(Goodbye::new(Reason::NotFound, missing));
        };
        self.members.remember_kick(target);
        self.dismiss(target, admission::kicked(), now);
        Ok(())
    }
}
