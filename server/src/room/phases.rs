//! The course of a match: lobby, countdown, play, pause, rounds and rematch.

use super::{LinkId, Note, Output, Room};
use crate::game::Game;
use rand::Rng;
use snake_protocol::rules::{Clock, Format, SeatId};
use snake_protocol::wire::{Deal, Outcome, Phase, ServerMessage, Snapshot, Status};

const COUNTDOWN_US: u64 = 3_000_000;
const SHORT_COUNTDOWN_US: u64 = 1_200_000;
const BETWEEN_ROUNDS_US: u64 = 3_000_000;
const CRASH_SHOWN_US: u64 = 1_500_000;
/// How long the others wait for someone who never gets ready.
const PATIENCE_US: u64 = 20_000_000;

impl Room {
    /// Deals a board to look at while everyone gets ready. A mode with respawning just begins.
    pub(super) fn open_lobby(&mut self, now_us: u64) {
        self.seat_bots();
        self.new_match();
        let ends_us = self.status.ends_us.filter(|_| self.status.phase == Phase::Lobby);
        if self.respawns() && self.has_company() {
            let next_tick_us =
                (self.mode.rules.clock == Clock::Steady).then(|| now_us + u64::from(self.board().step_us()));
            self.last_tick_us = now_us;
            self.enter(Status { phase: Phase::Playing, next_tick_us, round: 1, ..Status::default() });
        } else {
            self.enter(Status { phase: Phase::Lobby, ends_us, round: 1, ..Status::default() });
        }
    }

    /// Draws the consequences of a change in who is here or ready.
    pub(super) fn settle(&mut self, now_us: u64) {
        match self.status.phase {
            Phase::Countdown | Phase::Playing if !self.has_company() => self.pause(false),
            Phase::Paused if self.has_company() && !self.paused_by_player => {
                self.count_down(SHORT_COUNTDOWN_US, now_us)
            }
            Phase::Lobby | Phase::GameOver => self.count_votes(now_us),
            _ => {}
        }
        self.keep_recording();
    }

    /// Begins a match from the lobby, or a rematch.
    pub(super) fn start(&mut self, now_us: u64) {
        self.members.iter_mut().for_each(|member| member.ready = false);
        if self.status.phase == Phase::Lobby {
            self.publish_roster();
        } else {
            self.seat_bots();
            self.new_match();
        }
        self.status.round = 1;
        self.start_round(now_us);
    }

    pub(super) fn pause(&mut self, by_player: bool) {
        self.paused_by_player = by_player;
        self.enter(Status { phase: Phase::Paused, round: self.status.round, ..Status::default() });
    }

    /// The phase's own time has run out.
    pub(super) fn end_phase(&mut self, now_us: u64) {
        let is_held = self.paused_by_player;
        match self.status.phase {
            Phase::Lobby | Phase::GameOver => self.start(now_us),
            Phase::RoundOver if self.sides() < 2 => {
                let stayed = self.seated().filter(|(_, seat)| seat.in_play).map(|(id, _)| id).collect();
                self.show_outcome(Phase::GameOver, stayed, None);
            }
            Phase::RoundOver => {
                self.deal();
                self.status.round = self.status.round.saturating_add(1);
                self.start_round(now_us);
            }
            Phase::Countdown | Phase::Playing | Phase::Paused => {
                self.last_tick_us = now_us;
                self.enter(Status { phase: Phase::Playing, ends_us: None, ..self.status.clone() });
            }
        }
        // A pause that was asked for between two rounds holds the next one.
        if is_held && self.status.phase.is_running() {
            self.pause(true);
        }
        self.settle(now_us);
    }

    /// The game on the board is over.
    pub(super) fn end_round(&mut self, winners: Vec<SeatId>, now_us: u64) {
        let rounds = self.mode.rules.format == Format::Rounds;
        let champions = self.credit_round(&winners);
        let has_rivals = self.sides() > 1;
        let (phase, winners, wait_us) = match champions.is_empty() {
            true if rounds && has_rivals => (Phase::RoundOver, winners, Some(BETWEEN_ROUNDS_US)),
            true => (Phase::GameOver, winners, self.mode.rules.restarts.then_some(CRASH_SHOWN_US)),
            false => (Phase::GameOver, champions, self.mode.rules.restarts.then_some(BETWEEN_ROUNDS_US)),
        };
        self.show_outcome(phase, winners, wait_us.map(|wait_us| now_us + wait_us));
    }

    fn show_outcome(&mut self, phase: Phase, winners: Vec<SeatId>, ends_us: Option<u64>) {
        let outcome = Some(Outcome { standings: self.standings(&winners), winners: winners.clone() });
        self.publish_roster();
        self.enter(Status { phase, next_tick_us: None, ends_us, round: self.status.round, outcome });
        if phase == Phase::GameOver {
            self.conclude_all(&winners);
        }
    }

    /// Sends one connection the board and the schedule.
    pub(super) fn send_board(&mut self, link: LinkId) {
        self.send(link, self.snapshot());
        self.send(link, ServerMessage::Status(self.status.clone()));
    }

    pub(super) fn snapshot(&self) -> ServerMessage {
        let (mode, rules) = (self.mode.name.clone(), self.mode.rules.clone());
        ServerMessage::Snapshot(Box::new(Deal {
            mode,
            rules,
            par: self.game.par(),
            board: Snapshot::of(self.board()),
        }))
    }

    /// Publishes a new phase or schedule. Answers that wait refer to the old one, so they go first.
    pub(super) fn enter(&mut self, status: Status) {
        if status.next_tick_us != self.status.next_tick_us {
            self.send_answers();
        }
        self.status = status;
        self.broadcast(ServerMessage::Status(self.status.clone()));
        self.outputs.push_back(Output::Note(Note::Changed));
    }

    fn new_match(&mut self) {
        self.seats.iter_mut().flatten().for_each(|seat| seat.earlier_rounds = Default::default());
        // One team against nobody is no match.
        if self.mode.rules.teams && self.sides() == 1 && self.status.phase != Phase::Lobby {
            self.split_teams();
        }
        self.publish_roster();
        self.deal();
    }

    pub(super) fn split_teams(&mut self) {
        self.seats
            .iter_mut()
            .flatten()
            .zip([0, 1].into_iter().cycle())
            .for_each(|(seat, team)| seat.team = team);
    }

    /// How many players or teams there are to win.
    pub(super) fn sides(&self) -> usize {
        match self.mode.rules.teams {
            true => (0..2).filter(|&team| self.seated().any(|(_, seat)| seat.team == team)).count(),
            false => self.seated().count(),
        }
    }

    fn deal(&mut self) {
        self.send_answers();
        let players: Vec<_> = self.seated().map(|(id, seat)| (id, self.team_of(seat))).collect();
        self.game = Game::deal(&self.mode, if self.respawns() { &[] } else { &players }, self.rng.next_u64());
        for &(id, _) in &players {
            self.seat_mut(id).into_iter().for_each(|seat| seat.queue.clear());
            if self.respawns() {
                self.game.enter(id);
            }
        }
        (0..self.members.len()).for_each(|member| self.choose_steering(member));
        self.broadcast(self.snapshot());
    }

    fn start_round(&mut self, now_us: u64) {
        (0..self.seats.len() as u8).for_each(|seat| self.put_in_play(SeatId(seat)));
        let brisk =
            self.seated().count() == 1 || (self.setup.solo && self.mode.rules.format != Format::Rounds);
        self.count_down(if brisk { SHORT_COUNTDOWN_US } else { COUNTDOWN_US }, now_us);
    }

    pub(super) fn count_down(&mut self, wait_us: u64, now_us: u64) {
        self.paused_by_player = false;
        let ends_us = Some(now_us + wait_us);
        let next_tick_us = ends_us.filter(|_| self.mode.rules.clock == Clock::Steady);
        let status = Status {
            phase: Phase::Countdown,
            next_tick_us,
            ends_us,
            round: self.status.round,
            outcome: None,
        };
        // Where nothing moves until the player does, there is nothing to get ready for.
        self.enter(if self.board().step_us() == 0 {
            Status { phase: Phase::Playing, ends_us: None, ..status }
        } else {
            status
        });
    }

    fn count_votes(&mut self, now_us: u64) {
        let voters = || self.members.iter().filter(|member| !member.seats.is_empty());
        let (ready, all) = (voters().filter(|member| member.ready).count(), voters().count());
        let here = voters().filter(|member| member.link.is_some()).count();
        let can_start =
            ready > 0 && (self.setup.solo || self.sides() > 1 || self.status.phase == Phase::GameOver);
        if can_start && ready == all {
            return self.start(now_us);
        }
        let restarting = self.status.phase == Phase::GameOver && self.mode.rules.restarts;
        // Quick play has no owner who could start without those who idle.
        let impatient = can_start && (self.quick || 2 * ready >= here);
        if !restarting && impatient != self.status.ends_us.is_some() {
            self.enter(Status { ends_us: impatient.then_some(now_us + PATIENCE_US), ..self.status.clone() });
        }
    }
}
