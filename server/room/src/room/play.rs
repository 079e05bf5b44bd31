//! The course of a match: the lobby, countdowns, ticks, rounds and results. It never waits and never rewinds.

use super::members::Member;
use super::seats::Move;
use super::{LinkId, Note, Room};
use crate::game::Game;
use crate::records::Write;
use rand::Rng;
use snake_protocol::rules::{Change, Format, Rules, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Phase, ReplayId, ServerMessage};
use std::time::Duration;

const COUNTDOWN: Duration = Duration::from_secs(3);
const SHORT_COUNTDOWN: Duration = Duration::from_millis(1200);
/// How long the others wait for someone who never gets ready.
const PATIENCE: Duration = Duration::from_secs(20);

impl Room {
    pub(super) fn rules(&self) -> &Rules {
        &self.settings.mode.rules
    }

    pub(super) fn sides(&self) -> usize {
        self.seats.sides(self.rules())
    }

    pub(super) fn step_due(&self) -> Option<Moment> {
        self.contest.step_due(|| self.seats.awaited(self.board(), self.rules()))
    }

    /// Deals a board to look at while everyone gets ready. A mode with respawning just begins.
    pub(super) fn open_lobby(&mut self, now: Moment) {
        self.deal_match();
        if self.rules().format == Format::Respawn && self.members.is_anyone_connected() {
            self.contest.play_at_once(now);
        } else {
            self.contest.open_lobby();
        }
        self.publish_status();
    }

    /// Pauses, resumes or starts the match, after a change in who is connected or ready.
    pub(super) fn follow_members(&mut self, now: Moment) {
        let has_company = self.members.is_anyone_connected();
        match self.contest.phase() {
            Phase::Countdown | Phase::Playing if !has_company => self.pause(false),
            Phase::Paused if has_company && !self.contest.is_pause_wanted() => {
                self.count_down(SHORT_COUNTDOWN, now);
            }
            Phase::Lobby | Phase::GameOver => self.count_votes(now),
            _ => {}
        }
        self.keep_recording();
    }

    /// Begins a match from the lobby, or a rematch.
    pub(super) fn start(&mut self, now: Moment) {
        self.members.clear_votes();
        if self.contest.phase() == Phase::Lobby {
            self.publish_roster();
        } else {
            self.deal_match();
        }
        self.start_round(now);
    }

    pub(super) fn pause(&mut self, by_player: bool) {
        self.contest.want_pause(by_player);
        self.contest.pause();
        self.publish_status();
    }

    /// Goes on from a phase whose time ran out at `ended`.
    pub(super) fn advance_phase(&mut self, ended: Moment, now: Moment) {
        let is_pause_wanted = self.contest.is_pause_wanted();
        match self.contest.phase() {
            Phase::Lobby | Phase::GameOver => self.start(now),
            Phase::RoundOver if self.sides() < 2 => {
                self.contest.end_by_walkover();
                self.publish_outcome();
            }
            Phase::RoundOver => {
                self.deal();
                self.start_round(now);
            }
            Phase::Countdown | Phase::Playing | Phase::Paused => {
                self.contest.play(ended, now);
                self.publish_status();
            }
        }
        if is_pause_wanted && self.contest.phase().is_running() {
            self.pause(true);
        }
        self.follow_members(now);
    }

    pub(super) fn tick(&mut self, now: Moment) {
        let lateness = self.contest.next_tick().map_or(Duration::ZERO, |due| now.since(due));
        if lateness > self.contest.step_time() {
            self.outbox.note(Note::Skipped);
            self.contest.play(now, now);
            self.publish_status();
        }
        self.outbox.send_answers();
        let moves = self.seats.take_moves(self.contest.board(), &self.settings.mode.rules);
        let diff = self.contest.step(&moves, now);
        for step in moves {
            if let Move::Sent(seat, turn) = step {
                let late = turn.tick < self.board().tick();
                self.outbox.note(Note::Turned { seat, sequence: turn.sequence, late });
            }
        }
        for change in &diff.changes {
            self.follow_life(change);
        }
        self.broadcast(ServerMessage::Tick(diff));
        self.outbox.note(Note::Ticked { late_us: lateness.as_micros() as u64 });
        if self.recorder.count_step(self.contest.board(), &self.settings.mode.rules) {
            self.recorder.finish(self.contest.board(), &mut self.outbox);
            self.keep_recording();
        }
        if let Some(winners) = self.contest.game().winners() {
            self.contest.end_round(winners, self.sides() > 1, now);
            self.publish_outcome();
        }
    }

    /// Saves the result of a seat's life or match, if it has one under way.
    pub(super) fn conclude(&mut self, seat: SeatId, won: bool, replay: Option<ReplayId>) {
        if let Some(finish) = self.contest.finish(seat)
            && let Some(mut result) = self.reports().result(&finish, won)
        {
            result.replay = replay;
            self.outbox.store(Write::Result(Box::new(result)));
        }
    }

    /// Saves the replay and then every result, so that a saved result has its replay.
    pub(super) fn conclude_all(&mut self, winners: &[SeatId]) {
        let replay = self.recorder.id();
        self.recorder.finish(self.contest.board(), &mut self.outbox);
        for seat in self.seats.ids() {
            self.conclude(seat, winners.contains(&seat), replay);
        }
    }

    /// Sends one connection the board and the schedule.
    pub(super) fn send_board(&mut self, link: LinkId) {
        self.outbox.send(link, self.reports().snapshot());
        self.outbox.send(link, self.reports().status());
    }

    pub(super) fn publish_roster(&mut self) {
        self.broadcast(self.reports().roster());
        self.outbox.note(Note::Changed);
    }

    fn publish_status(&mut self) {
        self.outbox.reschedule(self.contest.next_tick());
        self.broadcast(self.reports().status());
        self.outbox.note(Note::Changed);
    }

    fn publish_outcome(&mut self) {
        self.publish_roster();
        self.publish_status();
        if self.contest.phase() == Phase::GameOver {
            self.conclude_all(&self.contest.winners());
        }
    }

    fn broadcast(&mut self, message: ServerMessage) {
        self.recorder.record(&message, &mut self.outbox);
        self.outbox.broadcast(message);
    }

    fn deal_match(&mut self) {
        self.seat_bots();
        self.contest.reset_rounds();
        // One team against nobody is no match.
        if self.rules().teams && self.sides() == 1 && self.contest.phase() != Phase::Lobby {
            self.seats.split_teams();
        }
        self.publish_roster();
        self.deal();
    }

    fn deal(&mut self) {
        self.outbox.send_answers();
        let players: Vec<_> = self.seats.iter().map(|(id, seat)| (id, seat.team(self.rules()))).collect();
        // With respawning, the board starts empty and everyone arrives as a newcomer does.
        let starters = if self.rules().format == Format::Respawn { &[][..] } else { &players };
        self.contest.set_game(Game::deal(&self.settings.mode, starters, self.rng.next_u64()));
        for (id, _) in players {
            self.seats.forget_turns(id);
            self.contest.enter(id);
        }
        for member in self.members.ids() {
            self.choose_steering(member);
        }
        self.broadcast(self.reports().snapshot());
    }

    fn start_round(&mut self, now: Moment) {
        self.contest.begin_round();
        for seat in self.seats.ids() {
            self.contest.put_in_play(seat, self.seats.taken() > 1);
        }
        let is_own_game = !self.settings.policy.admits_guests && self.rules().format != Format::Rounds;
        let wait = if is_own_game || self.seats.taken() == 1 { SHORT_COUNTDOWN } else { COUNTDOWN };
        self.count_down(wait, now);
    }

    fn count_down(&mut self, wait: Duration, now: Moment) {
        self.contest.count_down(wait, now);
        self.publish_status();
    }

    fn count_votes(&mut self, now: Moment) {
        let votes = self.members.votes();
        let policy = &self.settings.policy;
        let is_rematch = self.contest.phase() == Phase::GameOver;
        let can_start = votes.ready > 0 && (!policy.needs_rival || self.sides() > 1 || is_rematch);
        if can_start && votes.ready == votes.all {
            return self.start(now);
        }
        if is_rematch && self.rules().restarts {
            return;
        }
        // Without an owner, nobody could start the match for those who are ready.
        let is_impatient = can_start && (!policy.has_owner || 2 * votes.ready >= votes.connected);
        if is_impatient != self.contest.ends().is_some() {
            self.contest.schedule_start(is_impatient.then(|| now + PATIENCE));
            self.publish_status();
        }
    }

    fn follow_life(&mut self, change: &Change) {
        match *change {
            Change::Die(death) => {
                self.seats.forget_turns(death.seat);
                if self.rules().format == Format::Respawn {
                    self.conclude(death.seat, false, self.recorder.id());
                }
            }
            Change::Spawn { seat, .. } => self.contest.put_in_play(seat, self.seats.taken() > 1),
            _ => {}
        }
    }

    /// Starts recording if a game is on that someone could ask for later, and notes who may.
    fn keep_recording(&mut self) {
        if self.recorder.is_full() {
            self.recorder.finish(self.contest.board(), &mut self.outbox);
        }
        let has_viewers = self.members.iter().any(|member| member.key().is_some());
        if self.recorder.id().is_none() && has_viewers && self.contest.phase().is_running() {
            self.recorder.start(
                self.rng.next_u64(),
                &self.settings.mode.name,
                self.settings.policy.is_listed,
            );
            let reports = self.reports();
            for message in [reports.roster(), reports.snapshot(), reports.status()] {
                self.recorder.record(&message, &mut self.outbox);
            }
        }
        for key in self.members.iter().filter_map(Member::key) {
            self.recorder.add_viewer(key);
        }
    }
}
