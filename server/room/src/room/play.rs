//! The course of a match: the lobby, countdowns, ticks, rounds and results. It never waits and never rewinds.

use super::attention::Idleness;
use super::driver::Move;
use super::members::{Member, MemberId};
use super::podium::Podium;
use super::policy::WhenIdle;
use super::reports::Reports;
use super::votes::{self, Start};
use super::{LinkId, Note, Room, ranking, tell_seats};
use crate::game::Game;
use crate::records::Write;
use rand::Rng;
use snake_protocol::rules::{Change, Format, Rules, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Phase, Ranking, ReplayId, ServerMessage};
use std::time::Duration;

const COUNTDOWN: Duration = Duration::from_secs(3);
const SHORT_COUNTDOWN: Duration = Duration::from_millis(1200);

impl Room {
    pub(super) fn rules(&self) -> &Rules {
        &self.settings.mode.rules
    }

    pub(super) fn sides(&self) -> usize {
        self.seats.sides(self.rules())
    }

    pub(super) fn step_due(&self) -> Option<Moment> {
        self.contest.step_due(|| self.seats.awaited(self.contest.game()))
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
        if self.contest.suspended_until().is_some() {
            if !self.members.iter().any(Member::is_awaited) {
                self.stop_waiting(now);
            }
            return;
        }
        let has_company = self.members.is_anyone_connected();
        if !has_company {
            self.seats.rest_bots();
        }
        match self.contest.phase() {
            Phase::Countdown | Phase::Playing if !has_company => self.pause(false),
            Phase::Paused if self.can_unpause(now) => {
                self.count_down(SHORT_COUNTDOWN, now);
            }
            Phase::Lobby | Phase::GameOver => self.count_votes(now),
            _ => {}
        }
        self.keep_recording();
        self.watch_for_idlers(now);
        self.review_ranking();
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
        self.contest.end_suspension(now);
        self.publish_roster();
        if self.can_unpause(now) {
            self.count_down(COUNTDOWN, now);
        } else {
            self.publish_status();
        }
        self.follow_members(now);
    }

    /// Begins a match from the lobby, or a rematch.
    pub(super) fn start(&mut self, now: Moment) {
        self.members.clear_votes();
        let needs_rival = self.settings.policy.needs_rival && self.rules().format == Format::Rounds;
        if self.contest.phase() == Phase::Lobby {
            self.publish_roster();
        } else if self.rotate(now) {
            return;
        } else if self.seats.taken() <= usize::from(needs_rival) {
            // There is nobody to play a rematch against, so the lobby waits for someone.
            return self.open_lobby(now);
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
        if self.contest.is_ticking() && !self.can_go_on(now) {
            return self.pause(false);
        }
        let lateness = self.contest.next_tick().map_or(Duration::ZERO, |due| now.since(due));
        if lateness > self.contest.step_time() {
            self.outbox.note(Note::Skipped);
            self.contest.play(now, now);
            self.publish_status();
        }
        self.outbox.send_answers();
        let moves =
            self.seats.take_moves(self.contest.game(), &self.members.silent_seats(now), &self.bot_pool);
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
        self.watch_for_idlers(now);
        if self.contest.is_on_a_second() {
            self.review_ranking();
            for seat in self.reports().stragglers(now) {
                self.contest.forfeit_round(seat);
            }
        }
    }

    /// Saves the result of a seat's life or match, if it has one under way.
    pub(super) fn conclude(&mut self, seat: SeatId, won: bool, replay: Option<ReplayId>) {
        if let Some(finish) = self.contest.finish(seat)
            && let Some(mut result) = self.reports().result(&finish, won)
        {
            result.replay = replay;
            if let Some((link, _)) = result.player {
                let verdict = Ranking { seat, unranked: finish.unranked, ended: true };
                self.outbox.send(link, ServerMessage::Ranking(verdict));
            }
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
        self.podium = Podium::of(self.reports());
        for member in self.members.iter() {
            if let Some(link) = member.link() {
                self.outbox.send(link, self.podium.message_for(member));
            }
        }
        if self.contest.phase() == Phase::GameOver {
            let winners = self.contest.outcome().map(|outcome| outcome.winners.clone());
            self.conclude_all(&winners.unwrap_or_default());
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
            self.put_in_play(seat);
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
        let starts = match votes::count(self.reports(), now) {
            Start::Now => return self.start(now),
            Start::At(moment) => Some(moment),
            Start::NotYet => None,
        };
        if starts != self.contest.ends() {
            self.contest.schedule_start(starts);
            self.publish_status();
        }
    }

    /// Whether there is anyone to play for. A game that can be paused waits for a silent connection too.
    fn can_go_on(&self, now: Moment) -> bool {
        let policy = &self.settings.policy;
        let waits_for_silence = policy.can_pause && !policy.has_autopilot;
        self.members
            .iter()
            .any(|member| member.is_connected() && !(waits_for_silence && member.is_silent(now)))
    }

    fn can_unpause(&self, now: Moment) -> bool {
        self.contest.phase() == Phase::Paused && !self.contest.is_pause_wanted() && self.can_go_on(now)
    }

    fn put_in_play(&mut self, seat: SeatId) {
        self.contest.put_in_play(seat, ranking::obstacle(self.reports(), seat));
    }

    /// Takes what is under way off the leaderboards where its conditions no longer hold, and tells the players.
    fn review_ranking(&mut self) {
        for seat in self.seats.ids() {
            if let Some(cause) = ranking::obstacle(self.reports(), seat) {
                self.contest.unrank(seat, cause);
            }
        }
        let Self { settings, members, seats, contest, .. } = self;
        self.ranking_notices.update(Reports { settings, members, seats, contest }, &mut self.outbox);
    }

    /// Warns the players who leave the game waiting, and later takes them out.
    pub(super) fn watch_for_idlers(&mut self, now: Moment) {
        for member in self.members.ids() {
            let need = self.reports().need_of(&self.members[member]);
            let Some(connection) = self.members.connection_mut(member) else { continue };
            let link = connection.link;
            match connection.attention.check(need, now) {
                Some(Idleness::Warn(until)) => {
                    self.outbox.send(link, ServerMessage::Idle { until_us: Some(until.as_micros()) });
                }
                Some(Idleness::TakeOut) => {
                    self.outbox.send(link, ServerMessage::Idle { until_us: None });
                    self.take_out(member, link, now);
                }
                None => {}
            }
        }
    }

    fn take_out(&mut self, idler: MemberId, link: LinkId, now: Moment) {
        let seats = self.members[idler].seats().to_vec();
        let is_playing = |other: &Member| {
            !other.is_watcher() && !other.is_idle() && other.link().is_some_and(|it| it != link)
        };
        if self.reports().when_idle(&self.members[idler]) != WhenIdle::LosesRound {
            for seat in seats {
                self.vacate(seat);
            }
            self.members.bench(idler);
            tell_seats(&self.members[idler], &mut self.outbox);
            self.outbox.send(link, ServerMessage::Benched);
            self.follow_seats(now);
            self.follow_members(now);
        } else if self.members.iter().any(is_playing) {
            for seat in seats {
                self.contest.forfeit_round(seat);
            }
        } else {
            self.contest.call_off();
            self.publish_outcome();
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
            Change::Spawn { seat, .. } => self.put_in_play(seat),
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
