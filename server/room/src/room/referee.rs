//! Running the match: seating players and bots, dealing, countdowns, ticks, rounds and results.
//!
//! The referee borrows a room's parts for the length of one call. It may read who is here and what the settings
//! are, but cannot change either. It never waits and never rewinds.

use super::Limits;
use super::bot_pool::{BotPool, Priority};
use super::contest::{COUNTDOWN, Course, Match, Provenance, Puzzle};
use super::driver::Move;
use super::members::{MemberId, Members};
use super::outbox::Note;
use super::publisher::Publisher;
use super::ranking;
use super::reports::Reports;
use super::seats::Seats;
use super::settings::Settings;
use crate::bots::{Bot, Style};
use crate::game::{Game, SeededRng};
use rand::Rng;
use snake_protocol::rules::{Change, Format, Rules, SeatId, Stride};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Diff, Help, Kind, MAX_DEAL, Phase, ReplayId};
use std::time::Duration;

const SHORT_COUNTDOWN: Duration = Duration::from_millis(1200);
/// So many bots fill any ordinary room. More are a luxury, which a busy server goes without.
const ENOUGH_BOTS: usize = 7;

pub(super) struct Referee<'a> {
    pub(super) limits: &'a Limits,
    pub(super) today: u32,
    pub(super) settings: &'a Settings,
    pub(super) members: &'a Members,
    pub(super) bot_pool: &'a BotPool,
    pub(super) seats: &'a mut Seats,
    pub(super) contest: &'a mut Match,
    pub(super) publisher: &'a mut Publisher,
    pub(super) rng: &'a mut SeededRng,
}

impl Referee<'_> {
    /// Has the publisher send something about the room as it now stands.
    pub(super) fn publish<T>(&mut self, send: impl FnOnce(&mut Publisher, Reports) -> T) -> T {
        let Self { limits, settings, members, seats, contest, publisher, .. } = self;
        send(publisher, Reports { limits, settings, members, seats, contest })
    }

    /// Gives a connection's player a seat. The caller has checked that people leave one free.
    pub(super) fn seat_player(&mut self, kind: Kind) -> SeatId {
        // People at one keyboard stay together for as long as there are bots to match them.
        let policy = &self.settings.policy;
        let together = if policy.admits_guests { 0 } else { policy.bots_wanted(0) };
        let id = self.free_a_seat();
        self.seats.seat_player(id, kind, together);
        id
    }

    pub(super) fn vacate(&mut self, id: SeatId) {
        self.conclude(id, false, self.publisher.recorder().id());
        self.seats.vacate(id);
        self.contest.leave(id);
    }

    /// Hands a member's snakes to a bot, or back, as their connection and the autopilot setting require.
    pub(super) fn choose_steering(&mut self, member: MemberId) {
        let member = &self.members[member];
        let style = if self.settings.policy.has_autopilot {
            Some(Style::Autopilot)
        } else if member.is_connected() || member.is_awaited() {
            None
        } else {
            Some(Style::Cautious)
        };
        for &id in member.seats() {
            // The seed is not the room's, so that a drop changes nothing about the games that follow.
            let seed = u64::from(self.contest.board().tick().0) << 8 | u64::from(id.0);
            self.seats.hand_over(id, style.map(|style| Bot::new(style, seed)));
        }
    }

    /// Publishes a change in who is seated. Returns whether the board was dealt again for it, as a lobby's is.
    pub(super) fn follow_seats(&mut self, now: Moment) -> bool {
        let deals_again = self.contest.phase() == Phase::Lobby || self.members.is_empty();
        if deals_again {
            self.open_lobby(now);
        } else {
            self.seat_bots();
            self.publish(Publisher::roster);
        }
        deals_again
    }

    /// Deals a board to look at while everyone gets ready. A mode with respawning just begins.
    pub(super) fn open_lobby(&mut self, now: Moment) {
        self.deal_match();
        if self.rules().format == Format::Respawn && self.members.is_anyone_connected() {
            self.contest.play_at_once(now);
        } else {
            self.contest.open_lobby();
        }
        self.publish(Publisher::status);
    }

    /// Begins a match from the lobby, or a rematch.
    pub(super) fn start(&mut self, now: Moment) {
        let needs_rival = self.settings.policy.needs_rival && self.rules().format == Format::Rounds;
        let is_stale = self.contest.provenance().day.is_some_and(|day| day != self.today);
        if self.contest.phase() == Phase::Lobby && !is_stale {
            self.publish(Publisher::roster);
        } else if self.seats.taken() <= usize::from(needs_rival) {
            // There is nobody to play a rematch against, so the lobby waits for someone.
            return self.open_lobby(now);
        } else {
            self.deal_match();
        }
        self.start_round(now);
    }

    /// Helps with a solo puzzle, if the game is one. Returns whether that has started a game.
    pub(super) fn help(&mut self, help: Help, now: Moment) -> bool {
        let earlier = match help {
            Help::Undo => self.contest.provenance_mut().take_back(1),
            Help::Retry => self.contest.provenance_mut().take_back(usize::MAX),
            Help::Deal(number) if self.contest.provenance().is_numbered() => {
                self.conclude_all(&[]);
                self.deal_from(Some(number));
                self.start_round(now);
                return true;
            }
            Help::Route => {
                self.contest.provenance_mut().show_route();
                None
            }
            _ => None,
        };
        let Some(game) = earlier else { return false };
        self.put_on_board(game);
        self.start_round(now);
        true
    }

    /// Pauses a game that nobody is there for, and counts down to one that somebody is back for.
    pub(super) fn pause_or_go_on(&mut self, now: Moment) {
        if !self.members.is_anyone_connected() {
            self.seats.rest_bots();
            if self.contest.phase().is_running() {
                self.pause(false);
            }
        } else if self.can_unpause(now) {
            self.count_down(SHORT_COUNTDOWN, now);
        } else if self.contest.phase() == Phase::Lobby && self.rules().format == Format::Respawn {
            // It was dealt while nobody was here.
            self.open_lobby(now);
        }
    }

    pub(super) fn pause(&mut self, by_player: bool) {
        self.contest.want_pause(by_player);
        self.contest.pause();
        self.publish(Publisher::status);
    }

    /// Lets a restored match go on.
    pub(super) fn end_suspension(&mut self, now: Moment) {
        self.contest.end_suspension(now);
        self.publish(Publisher::roster);
        if self.can_unpause(now) {
            self.count_down(COUNTDOWN, now);
        } else {
            self.publish(Publisher::status);
        }
    }

    /// Goes on from a countdown or from the break between two rounds, whose time ran out at `ended`.
    pub(super) fn advance_phase(&mut self, ended: Moment, now: Moment) {
        if self.contest.phase() != Phase::RoundOver {
            self.contest.play(ended, now);
            self.publish(Publisher::status);
        } else if self.sides() < 2 {
            self.contest.end_by_walkover();
            self.publish_outcome();
        } else {
            if let Some(cup) = self.contest.cup_mut() {
                cup.close_break();
            }
            self.deal();
            self.start_round(now);
        }
    }

    pub(super) fn tick(&mut self, now: Moment) {
        if self.contest.is_ticking() && !self.reports().has_anyone_to_play_for(now) {
            return self.pause(false);
        }
        let lateness = self.contest.next_tick().map_or(Duration::ZERO, |due| now.since(due));
        if lateness > self.contest.step_time() {
            self.publisher.outbox().note(Note::Skipped);
            self.contest.play(now, now);
            self.publish(Publisher::status);
        }
        self.publisher.outbox().send_answers();
        let diff = self.play_tick(now);
        for change in &diff.changes {
            self.follow_life(change);
        }
        let is_replay_complete = self.publish(|publisher, room| publisher.tick(diff, room));
        self.publisher.outbox().note(Note::Ticked { late_us: lateness.as_micros() as u64 });
        if is_replay_complete {
            self.publish(Publisher::finish_replay);
            self.keep_recording();
        }
        if self.reports().do_bots_hold_up_round() {
            self.contest.cut_round_short();
        }
        if let Some(winners) = self.contest.game().winners() {
            self.contest.end_round(winners, self.sides() > 1, now);
            self.publish_outcome();
        }
        if self.contest.is_on_a_second() {
            self.review_ranking();
            for seat in self.reports().stragglers(now) {
                self.contest.forfeit_round(seat);
            }
        }
    }

    /// Ends a match in which nobody is playing any more.
    pub(super) fn call_off(&mut self) {
        self.contest.call_off();
        self.publish_outcome();
    }

    /// Saves the replay and then every result, so that a saved result has its replay.
    pub(super) fn conclude_all(&mut self, winners: &[SeatId]) {
        let replay = self.publisher.recorder().id();
        self.publish(Publisher::finish_replay);
        for seat in self.seats.ids() {
            self.conclude(seat, winners.contains(&seat), replay);
        }
        if self.contest.phase() == Phase::GameOver {
            self.contest.provenance_mut().note_result();
            self.publisher.review_bulletins();
        }
    }

    /// Takes what is under way off the leaderboards where its conditions no longer hold, and tells the players.
    pub(super) fn review_ranking(&mut self) {
        for seat in self.seats.ids() {
            if let Some(cause) = ranking::obstacle(self.reports(), seat) {
                self.contest.unrank(seat, cause);
            }
        }
        self.publish(Publisher::rankings);
    }

    pub(super) fn keep_recording(&mut self) {
        let Self { limits, settings, members, seats, contest, publisher, rng, .. } = self;
        publisher.keep_recording(Reports { limits, settings, members, seats, contest }, rng);
    }

    fn reports(&self) -> Reports<'_> {
        Reports {
            limits: self.limits,
            settings: self.settings,
            members: self.members,
            seats: self.seats,
            contest: self.contest,
        }
    }

    fn rules(&self) -> &Rules {
        &self.settings.mode.rules
    }

    fn sides(&self) -> usize {
        self.seats.sides(self.rules())
    }

    fn can_unpause(&self, now: Moment) -> bool {
        let is_held_only_by_absence =
            self.contest.phase() == Phase::Paused && !self.contest.is_pause_wanted();
        is_held_only_by_absence && self.reports().has_anyone_to_play_for(now)
    }

    /// Empties a seat for a newcomer.
    fn free_a_seat(&mut self) -> SeatId {
        // A client that knows no better would show the newcomer as the one who won or lost from that seat.
        let is_in_results = |seat| self.contest.outcome().is_some() && self.publisher.podium().has_seat(seat);
        let id =
            self.seats.next_free(self.contest.board(), is_in_results).expect("a seat is empty or a bot's");
        if self.seats.get(id).is_some() {
            self.vacate(id);
        }
        self.contest.enter(id);
        id
    }

    /// Adds or removes bots until there are as many as wanted, or as the server can spare.
    fn seat_bots(&mut self) {
        let policy = self.settings.policy;
        let wanted = if self.members.is_empty() { 0 } else { policy.bots_wanted(self.seats.people()) };
        let wanted = wanted.min(self.seats.free_for_people());
        while self.seats.bots() > wanted
            && let Some(id) = self.seats.least_missed_bot(self.contest.board())
        {
            self.vacate(id);
        }
        for number in self.seats.bots()..wanted {
            // Nobody plays a game that is on autopilot.
            let is_needed = number < ENOUGH_BOTS && !policy.has_autopilot;
            let priority = if is_needed { Priority::Needed } else { Priority::Optional };
            let Some(permit) = self.bot_pool.take(priority) else { break };
            let id = self.free_a_seat();
            let bot = Bot::new(Style::Skill(self.settings.setup.skill), self.rng.next_u64());
            self.seats.seat_bot(id, bot, permit);
        }
    }

    fn deal_match(&mut self) {
        self.seat_bots();
        let cup = Course::new(self.settings.legs(), &self.settings.options, self.rules().rounds_to_win);
        self.contest.reset_rounds(cup);
        // One team against nobody is no match.
        if self.rules().teams && self.sides() == 1 && self.contest.phase() != Phase::Lobby {
            self.seats.split_teams();
        }
        self.publish(Publisher::roster);
        self.deal();
    }

    fn deal(&mut self) {
        self.deal_from(None);
    }

    /// Deals a board. A puzzle is that of the `wanted` number, if one is given.
    fn deal_from(&mut self, wanted: Option<u32>) {
        let players: Vec<_> = self.seats.iter().map(|(id, seat)| (id, seat.team(self.rules()))).collect();
        // With respawning, the board starts empty and everyone arrives as a newcomer does.
        let starters = if self.rules().format == Format::Respawn { &[][..] } else { &players };
        let round =
            self.contest.cup_mut().map(|cup| self.settings.round_of(cup.leg(), players.len(), self.limits));
        let is_puzzle =
            Puzzle::applies(self.rules()) && !self.settings.policy.admits_guests && starters.len() == 1;
        let day = self.rules().daily.then_some(self.today);
        let chance = self.rng.next_u64();
        let number = wanted.unwrap_or((chance % u64::from(MAX_DEAL + 1)) as u32);
        let seed = day.or(is_puzzle.then_some(number)).map_or(chance, u64::from);
        let game = Game::deal(round.as_ref().unwrap_or(&self.settings.mode), starters, seed);
        let puzzle =
            is_puzzle.then(|| Box::new(Puzzle::new(game.clone(), starters[0].0, number, wanted.is_some())));
        *self.contest.provenance_mut() = Provenance { day, puzzle };
        self.put_on_board(game);
    }

    fn put_on_board(&mut self, game: Game) {
        self.contest.set_game(game);
        for id in self.seats.ids() {
            self.seats.forget_turns(id);
            self.contest.enter(id);
        }
        for member in self.members.ids() {
            self.choose_steering(member);
        }
        self.publish(Publisher::snapshot);
    }

    fn start_round(&mut self, now: Moment) {
        self.contest.begin_round();
        for seat in self.seats.ids() {
            self.put_in_play(seat);
        }
        let is_for_one = self.rules().format == Format::Game || self.rules().goal.is_some();
        let is_own_game = !self.settings.policy.admits_guests && is_for_one;
        let wait = if is_own_game || self.seats.taken() == 1 { SHORT_COUNTDOWN } else { COUNTDOWN };
        self.count_down(wait, now);
    }

    fn count_down(&mut self, wait: Duration, now: Moment) {
        self.contest.count_down(wait, now);
        self.publish(Publisher::status);
    }

    fn put_in_play(&mut self, seat: SeatId) {
        self.contest.put_in_play(seat, ranking::obstacle(self.reports(), seat));
    }

    /// Plays the dash of the boosting snakes, if there are any, and then everyone's step.
    fn play_tick(&mut self, now: Moment) -> Diff {
        let silent = self.members.silent_seats(now);
        let mut dash = Vec::new();
        if self.contest.game().has_dash() {
            let moves = self.take_moves(Stride::Dash, &silent);
            dash = self.contest.dash(&moves);
            for (seat, snake) in self.contest.board().snakes().filter(|(_, snake)| snake.is_boosting) {
                self.publisher.outbox().note(Note::Dashed { seat, cell: snake.head() });
            }
        }
        let moves = self.take_moves(Stride::Step, &silent);
        let boosters = self.seats.take_boosters(self.contest.game(), &silent);
        self.contest.step(dash, &moves, &boosters, now)
    }

    fn take_moves(&mut self, stride: Stride, silent: &[SeatId]) -> Vec<Move> {
        let moves = self.seats.take_moves(stride, self.contest.game(), silent, self.bot_pool);
        for &step in &moves {
            if let Move::Sent(seat, turn) = step {
                let late = turn.tick <= self.contest.board().tick();
                self.publisher.outbox().note(Note::Turned { seat, sequence: turn.sequence, late });
            }
        }
        moves
    }

    fn follow_life(&mut self, change: &Change) {
        match *change {
            Change::Die(death) => {
                self.seats.forget_turns(death.seat);
                if self.rules().format == Format::Respawn {
                    self.conclude(death.seat, false, self.publisher.recorder().id());
                }
            }
            Change::Spawn { seat, .. } => self.put_in_play(seat),
            _ => {}
        }
    }

    fn publish_outcome(&mut self) {
        self.publish(Publisher::outcome);
        if self.contest.phase() == Phase::GameOver {
            let winners = self.contest.outcome().map(|outcome| outcome.winners.clone());
            self.conclude_all(&winners.unwrap_or_default());
        }
    }

    /// Saves the result of a seat's life or match, if it has one under way.
    fn conclude(&mut self, seat: SeatId, won: bool, replay: Option<ReplayId>) {
        if let Some(finish) = self.contest.finish(seat) {
            self.publish(|publisher, room| publisher.result(&finish, won, replay, room));
        }
    }
}
