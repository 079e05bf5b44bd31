//! The match: its stage, its rounds, the game on the board and the standings.
//!
//! It does not know who is connected, and sends nothing. The room publishes its [`Match::status`].

mod cup;
mod provenance;
mod puzzle;
mod scoreboard;
mod stage;

pub(super) use cup::Course;
pub(super) use provenance::Provenance;
pub(super) use puzzle::Puzzle;

use super::driver::Move;
use super::seats::Awaited;
use crate::game::Game;
use scoreboard::Scoreboard;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{
    Board, Change, Clock, Direction, Format, MAX_SEATS, Rules, SHORTEST_STEP_US, SeatId, Tick,
};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Cup, CupRow, Diff, Outcome, Phase, Standing, Status, Title, Unranked};
use stage::Stage;
use std::time::Duration;

pub(super) const COUNTDOWN: Duration = Duration::from_secs(3);
const BETWEEN_ROUNDS: Duration = Duration::from_secs(3);
/// A cup's break is longer by this much for each row of its table, and for a vote.
const TABLE_ROW: Duration = Duration::from_millis(160);
const VOTE: Duration = Duration::from_millis(2500);
/// How long the server's bots go on with a round that every person is out of.
const BOTS_FINALE: Duration = Duration::from_secs(2);
const CRASH_SHOWN: Duration = Duration::from_millis(1500);
/// Where steps wait for moves and only the server's bots are left, they go at a pace that can be watched.
const BOTS_STEP: Duration = Duration::from_millis(150);

/// Starts are symmetric, so players who do nothing would draw for ever.
const MOST_DRAWS: u8 = 5;

/// How one seat's life or match ended.
pub(super) struct Finish {
    pub(super) standing: Standing,
    pub(super) unranked: Option<Unranked>,
    pub(super) born: Tick,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Match {
    stage: Stage,
    round: u16,
    /// How many of the latest rounds had no winner.
    draws: u8,
    game: Game,
    scoreboard: Scoreboard,
    last_tick: Moment,
    /// Whether the player wants a pause. Asked for between two rounds, it holds the next one.
    is_pause_wanted: bool,
    suspension: Option<Suspension>,
    #[serde(default)]
    cup: Option<Course>,
    #[serde(default)]
    provenance: Provenance,
}

/// A stretch in which a restored match stands still, while its players come back.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Suspension {
    since: Moment,
    until: Moment,
}

impl Match {
    pub(super) fn new(game: Game) -> Self {
        Self {
            stage: Stage::Lobby { starts: None },
            round: 1,
            draws: 0,
            game,
            scoreboard: Scoreboard::default(),
            last_tick: Moment::START,
            is_pause_wanted: false,
            suspension: None,
            cup: None,
            provenance: Provenance::default(),
        }
    }

    pub(super) fn game(&self) -> &Game {
        &self.game
    }

    pub(super) fn board(&self) -> &Board {
        self.game.board()
    }

    pub(super) fn phase(&self) -> Phase {
        self.stage.phase()
    }

    /// When the stage ends by itself, if it will.
    pub(super) fn ends(&self) -> Option<Moment> {
        self.stage.ends().filter(|_| self.suspension.is_none())
    }

    /// When the wait for the players of a restored match is over, if it is waiting.
    pub(super) fn suspended_until(&self) -> Option<Moment> {
        self.suspension.map(|suspension| suspension.until)
    }

    /// Stops the game and every timer.
    pub(super) fn suspend(&mut self, now: Moment, until: Moment) {
        let since = self.suspension.map_or(now, |earlier| earlier.since);
        self.suspension = Some(Suspension { since, until });
        if self.phase().is_running() {
            self.pause();
        }
    }

    /// Lets the timers go on from where they stopped. A game that was running stays paused.
    pub(super) fn end_suspension(&mut self, now: Moment) {
        if let Some(suspension) = self.suspension.take() {
            self.stage.postpone(now.since(suspension.since));
        }
    }

    pub(super) fn wins(&self, seat: SeatId) -> u16 {
        self.scoreboard.wins(seat)
    }

    pub(super) fn is_pause_wanted(&self) -> bool {
        self.is_pause_wanted
    }

    pub(super) fn status(&self) -> Status {
        let wait_ends = self.suspended_until().filter(|_| self.phase() == Phase::Paused);
        Status {
            phase: self.phase(),
            next_tick_us: self.next_tick().map(Moment::as_micros),
            ends_us: self.ends().or(wait_ends).map(Moment::as_micros),
            round: self.round,
            outcome: self.stage.outcome().cloned(),
        }
    }

    /// When the clock next steps the game. There is no such time where steps wait for moves.
    pub(super) fn next_tick(&self) -> Option<Moment> {
        match self.stage {
            Stage::Countdown { ends } => self.on_the_clock(ends),
            Stage::Playing { next_tick } => next_tick,
            _ => None,
        }
    }

    /// Whether the game is being played, and the clock alone steps it.
    pub(super) fn is_ticking(&self) -> bool {
        matches!(self.stage, Stage::Playing { next_tick: Some(_) })
    }

    /// When the next step is due, whether by the clock or because of the moves that are `awaited`.
    pub(super) fn step_due(&self, awaited: impl FnOnce() -> Awaited) -> Option<Moment> {
        let Stage::Playing { next_tick: None } = self.stage else {
            return self.next_tick().filter(|_| self.is_ticking());
        };
        match awaited() {
            Awaited::Nobody => Some(self.last_tick + BOTS_STEP),
            Awaited::AllHaveMoved => Some(self.last_tick + Duration::from_micros(SHORTEST_STEP_US.into())),
            Awaited::SomeHaveNot if self.step_time().is_zero() => None,
            Awaited::SomeHaveNot => Some(self.last_tick + self.step_time()),
        }
    }

    /// The time from this tick to the next, which is zero if there is no clock.
    pub(super) fn step_time(&self) -> Duration {
        Duration::from_micros(self.board().step_us().into())
    }

    /// Puts a newly dealt game on the board.
    pub(super) fn set_game(&mut self, game: Game) {
        self.game = game;
        if let Some(cup) = &mut self.cup {
            cup.prepare(&self.scoreboard.table(self.game.board().snakes().map(|(seat, _)| seat)));
        }
    }

    pub(super) fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    pub(super) fn provenance_mut(&mut self) -> &mut Provenance {
        &mut self.provenance
    }

    pub(super) fn cup_mut(&mut self) -> Option<&mut Course> {
        self.cup.as_mut()
    }

    /// How the cup stands among these seats, if the match is one.
    pub(super) fn cup_report(&self, seats: impl Iterator<Item = SeatId>) -> Option<Cup> {
        let is_over = self.phase() == Phase::GameOver;
        self.cup.as_ref().map(|cup| cup.report(self.scoreboard.table(seats), is_over))
    }

    /// The titles of a match that has just ended.
    pub(super) fn titles(&self) -> Vec<Title> {
        let Stage::GameOver { outcome, .. } = &self.stage else { return Vec::new() };
        self.scoreboard.titles(&self.game, self.round, &outcome.standings)
    }

    /// Forgets the rounds of the match before. The next is a cup if it has a course.
    pub(super) fn reset_rounds(&mut self, cup: Option<Course>) {
        self.cup = cup;
        self.draws = 0;
        self.scoreboard.forget_rounds();
    }

    /// Has a newly seated player join the game, if it is one with respawning.
    pub(super) fn enter(&mut self, seat: SeatId) {
        self.game.enter(seat);
    }

    pub(super) fn leave(&mut self, seat: SeatId) {
        self.scoreboard.forget(seat);
        if let Some(cup) = &mut self.cup {
            cup.forget(seat);
        }
        self.game.leave(seat);
    }

    /// Begins a seat's life or match, unless one is under way.
    pub(super) fn put_in_play(&mut self, seat: SeatId, unranked: Option<Unranked>) {
        self.scoreboard.begin(seat, unranked);
    }

    pub(super) fn is_in_play(&self, seat: SeatId) -> bool {
        self.scoreboard.attempt(seat).is_some()
    }

    /// Keeps the life or match that a seat has under way off the leaderboards.
    pub(super) fn unrank(&mut self, seat: SeatId, cause: Unranked) {
        self.scoreboard.unrank(seat, cause);
    }

    pub(super) fn unranked(&self, seat: SeatId) -> Option<Unranked> {
        self.scoreboard.attempt(seat)?.unranked
    }

    /// Takes a seat's snake out of this round. The seat stays in the match.
    pub(super) fn forfeit_round(&mut self, seat: SeatId) {
        self.game.leave(seat);
    }

    /// Brings a round to a quick end, since only bots are left in it.
    pub(super) fn cut_round_short(&mut self) {
        self.game.end_within(BOTS_FINALE);
    }

    /// Ends a seat's life or match, if one is under way.
    pub(super) fn finish(&mut self, seat: SeatId) -> Option<Finish> {
        let standing = self.scoreboard.standing(&self.game, self.round, seat);
        Some(Finish {
            standing,
            unranked: self.scoreboard.end(seat)?.unranked,
            born: self.game.life(seat).born,
        })
    }

    /// Goes to the lobby. If it is there already, a start that is due stays so.
    pub(super) fn open_lobby(&mut self) {
        self.round = 1;
        if !matches!(self.stage, Stage::Lobby { .. }) {
            self.stage = Stage::Lobby { starts: None };
        }
    }

    /// Plays with no lobby and no countdown, as a mode with respawning does.
    ///
    /// The ticks fall on whole steps of the room's clock. So rooms whose clocks agree tick together, which costs less.
    pub(super) fn play_at_once(&mut self, now: Moment) {
        self.round = 1;
        let step_us = (self.step_time().as_micros() as u64).max(1);
        let first_tick = (now + self.step_time()).as_micros().next_multiple_of(step_us);
        self.play(Moment::from_micros(first_tick), now);
    }

    /// Sets or calls off the moment at which a lobby or a result gives way to a new match.
    pub(super) fn schedule_start(&mut self, at: Option<Moment>) {
        if let Stage::Lobby { starts } | Stage::GameOver { starts, .. } = &mut self.stage {
            *starts = at;
        }
    }

    /// Moves on to round 1 of a new match, or else to the next round of this one.
    pub(super) fn begin_round(&mut self) {
        self.round = if self.phase() == Phase::RoundOver { self.round.saturating_add(1) } else { 1 };
    }

    pub(super) fn count_down(&mut self, wait: Duration, now: Moment) {
        self.is_pause_wanted = false;
        // Where nothing moves until the player does, there is nothing to get ready for.
        self.stage = if self.step_time().is_zero() {
            Stage::Playing { next_tick: None }
        } else {
            Stage::Countdown { ends: now + wait }
        };
    }

    /// Plays on from `now`, with the next step at `first_tick` if the clock decides that.
    pub(super) fn play(&mut self, first_tick: Moment, now: Moment) {
        self.last_tick = now;
        self.stage = Stage::Playing { next_tick: self.on_the_clock(first_tick) };
    }

    pub(super) fn want_pause(&mut self, is_wanted: bool) {
        self.is_pause_wanted = is_wanted;
    }

    pub(super) fn pause(&mut self) {
        self.stage = Stage::Paused;
    }

    /// Plays the dash that comes before a step.
    pub(super) fn dash(&mut self, moves: &[Move]) -> Vec<Change> {
        let directions = self.directions(moves);
        self.game.dash(&directions)
    }

    /// Plays one step, and returns its changes after those of its dash.
    pub(super) fn step(
        &mut self,
        dash: Vec<Change>,
        moves: &[Move],
        boosters: &[SeatId],
        now: Moment,
    ) -> Diff {
        let directions = self.directions(moves);
        self.provenance.record(&directions);
        let mut changes = self.game.step_and_boost(&directions, boosters);
        changes.splice(..0, dash);
        if self.is_on_a_second() || self.game.winners().is_some() {
            changes.push(Change::Check(self.board().check_sum()));
        }
        self.last_tick = now;
        let step_time = self.step_time();
        if let Stage::Playing { next_tick: Some(due) } = &mut self.stage {
            *due += step_time;
        }
        Diff::new(self.board().tick(), changes)
    }

    /// Ends the game on the board. Another round follows unless the match is won or has no rivals left.
    pub(super) fn end_round(&mut self, winners: Vec<SeatId>, has_rivals: bool, now: Moment) {
        let is_a_round = self.rules().format == Format::Rounds;
        if is_a_round {
            self.scoreboard.credit_round(&self.game, self.round, &winners);
        }
        let table = self.scoreboard.table(self.scoreboard.in_play());
        let champions = match &self.cup {
            Some(cup) => cup.champion(&table).into_iter().collect(),
            None if is_a_round && self.scoreboard.most_wins() >= self.rules().rounds_to_win.into() => {
                winners.clone()
            }
            None => Vec::new(),
        };
        let is_won = !champions.is_empty();
        self.draws = if is_a_round && winners.is_empty() { self.draws + 1 } else { 0 };
        if self.draws >= MOST_DRAWS && !is_won {
            return self.call_off();
        }
        let outcome = self.outcome_with(if is_won { champions } else { winners });
        self.stage = if is_a_round && !is_won && has_rivals {
            Stage::RoundOver { outcome, ends: now + self.open_break(&table) }
        } else {
            let wait = if is_won { BETWEEN_ROUNDS } else { CRASH_SHOWN };
            Stage::GameOver { outcome, starts: self.rules().restarts.then(|| now + wait) }
        };
    }

    /// Ends the match in favour of those who are still in it, as their rivals have left.
    pub(super) fn end_by_walkover(&mut self) {
        let outcome = self.outcome_with(self.scoreboard.in_play().collect());
        self.stage = Stage::GameOver { outcome, starts: None };
    }

    /// Ends a match that is going nowhere. Whoever leads in rounds wins it.
    pub(super) fn call_off(&mut self) {
        let outcome = self.outcome_with(self.scoreboard.leaders(&self.game));
        self.stage = Stage::GameOver { outcome, starts: None };
    }

    /// How the round or match ended, while that is being shown.
    pub(super) fn outcome(&self) -> Option<&Outcome> {
        self.stage.outcome()
    }

    /// Gets a cup ready for its next round, and returns how long the break before that round lasts.
    fn open_break(&mut self, table: &[CupRow]) -> Duration {
        let played = self.step_time() * self.board().tick().0;
        let Some(cup) = &mut self.cup else { return BETWEEN_ROUNDS };
        cup.open_break();
        let vote = if cup.is_voting() { VOTE } else { Duration::ZERO };
        let wait = BETWEEN_ROUNDS + TABLE_ROW * table.len() as u32 + vote;
        cup.count_round(COUNTDOWN + played + wait);
        cup.prepare(table);
        wait
    }

    /// Each seat's new direction. A seat that the server steers for does not rank.
    fn directions(&mut self, moves: &[Move]) -> [Option<Direction>; MAX_SEATS as usize] {
        let mut directions = [None; MAX_SEATS as usize];
        for &step in moves {
            match step {
                Move::Sent(seat, turn) => directions[seat.index()] = Some(turn.direction),
                Move::Bot(seat, direction) => {
                    directions[seat.index()] = Some(direction);
                    self.scoreboard.unrank(seat, Unranked::Assisted);
                }
            }
        }
        directions
    }

    fn outcome_with(&self, winners: Vec<SeatId>) -> Outcome {
        Outcome { standings: self.scoreboard.standings(&self.game, self.round, &winners), winners }
    }

    /// Whether the latest tick is one of those that come about once a second.
    pub(super) fn is_on_a_second(&self) -> bool {
        self.board().tick().0.is_multiple_of(self.rules().steps_per_second(self.board()) as u32)
    }

    fn on_the_clock(&self, tick: Moment) -> Option<Moment> {
        (self.rules().clock == Clock::Steady).then_some(tick)
    }

    fn rules(&self) -> &Rules {
        self.game.rules()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::catalog::Catalog;
    use snake_protocol::wire::Setup;

    #[test]
    fn the_third_round_won_ends_the_match() {
        let mode =
            Catalog::default().resolve(&Setup { mode: "survival".into(), ..Setup::default() }).unwrap();
        let mut contest = Match::new(Game::deal(&mode, &[(SeatId(0), None), (SeatId(1), None)], 0));
        let mut statuses = Vec::new();
        for winner in [0, 1, 0, 0] {
            contest.begin_round();
            contest.put_in_play(SeatId(0), None);
            contest.put_in_play(SeatId(1), None);
            contest.end_round(vec![SeatId(winner)], true, Moment::START);
            statuses.push((contest.status().round, contest.phase()));
        }
        assert_eq!(statuses[2..], [(3, Phase::RoundOver), (4, Phase::GameOver)]);
        assert_eq!((contest.wins(SeatId(0)), contest.wins(SeatId(1))), (3, 1));
    }
}
