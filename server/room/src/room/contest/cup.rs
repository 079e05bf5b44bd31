//! The course of a cup: what each round plays, the vote on that, and the points that win.

use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Leg, SeatId};
use snake_protocol::wire::{Candidate, Cup, CupRow, Options};
use std::cmp::Reverse;
use std::time::Duration;

const CANDIDATES: usize = 3;
/// The number of players that a mode's own `rounds_to_win` is meant for.
const USUAL_PLAYERS: u32 = 8;
/// A cup whose rounds the owner has not chosen may last this long for each of the mode's `rounds_to_win`.
const LONGEST_PER_ROUND: Duration = Duration::from_secs(75);

/// What is left until a cup has gone on for too long. Evenly matched players would be far from the target even then.
#[derive(Clone, Copy, Serialize, Deserialize)]
enum Remaining {
    Rounds(u8),
    Time(Duration),
}

#[derive(Serialize, Deserialize)]
pub(in crate::room) struct Course {
    /// Never empty.
    legs: Vec<Leg>,
    has_vote: bool,
    /// Which leg is on the board.
    position: usize,
    /// Between two rounds, the positions of the legs that may come next.
    next: Vec<usize>,
    /// Who has voted for which of those.
    votes: Vec<(SeatId, usize)>,
    target: u32,
    /// Whether the owner chose the number of rounds, which then holds for any number of players.
    has_set_rounds: bool,
    /// The [`Course::worth`] that the target was last fitted to.
    fitted_to: u32,
    match_point: Vec<SeatId>,
    #[serde(default)]
    remaining: Option<Remaining>,
}

impl Course {
    /// A cup whose length goes by a number of `rounds`. `None` if there are no legs.
    pub(in crate::room) fn new(legs: Vec<Leg>, options: &Options, rounds: u8) -> Option<Self> {
        let remaining = match options.rounds {
            Some(_) => Remaining::Rounds(rounds + rounds / 2),
            None => Remaining::Time(LONGEST_PER_ROUND * rounds.into()),
        };
        (!legs.is_empty()).then_some(Self {
            legs,
            has_vote: options.vote,
            position: 0,
            next: Vec::new(),
            votes: Vec::new(),
            target: rounds.into(),
            has_set_rounds: options.rounds.is_some(),
            fitted_to: 100,
            match_point: Vec::new(),
            remaining: Some(remaining),
        })
    }

    pub(in crate::room) fn leg(&self) -> &Leg {
        &self.legs[self.position]
    }

    /// Fits the target to those who play the next round, given best first, and calls match point.
    ///
    /// What the leader still needs grows and shrinks with the field, so comings and goings do not change how long it lasts.
    pub(super) fn prepare(&mut self, table: &[CupRow]) {
        let players = (table.len() as u32).max(2);
        let lead = table.first().map_or(0, |row| row.points);
        if self.target > lead {
            self.target = lead + ((self.target - lead) * self.worth(players)).div_ceil(self.fitted_to);
        }
        self.fitted_to = self.worth(players);
        if matches!(self.remaining, Some(Remaining::Rounds(0) | Remaining::Time(Duration::ZERO))) {
            self.target = self.target.min(lead + 1);
        }
        // The winner of a round outlives all the others, and often kills one.
        let is_near = |row: &&CupRow| row.points + players >= self.target.max(lead + 1);
        self.match_point = table.iter().filter(is_near).map(|row| row.seat).collect();
    }

    /// Counts a round that took so long, with the break after it.
    pub(super) fn count_round(&mut self, length: Duration) {
        match &mut self.remaining {
            Some(Remaining::Rounds(rounds)) => *rounds = rounds.saturating_sub(1),
            Some(Remaining::Time(time)) => *time = time.saturating_sub(length),
            None => {}
        }
    }

    /// Who has won the cup with the round that has just ended. Nobody does unless match point had been called.
    pub(super) fn champion(&self, table: &[CupRow]) -> Option<SeatId> {
        let leader = sole_leader(table)?;
        (leader.points >= self.target && !self.match_point.is_empty()).then_some(leader.seat)
    }

    /// Names what may come next: the leg after this one, or for a vote the next three that differ.
    pub(super) fn open_break(&mut self) {
        let wanted = if self.has_vote { CANDIDATES } else { 1 };
        for position in (1..=self.legs.len()).map(|ahead| (self.position + ahead) % self.legs.len()) {
            if self.next.len() < wanted
                && self.next.iter().all(|&other| self.legs[other] != self.legs[position])
            {
                self.next.push(position);
            }
        }
    }

    pub(super) fn is_voting(&self) -> bool {
        self.next.len() > 1
    }

    pub(in crate::room) fn vote(&mut self, seat: SeatId, candidate: usize) {
        if self.is_voting() && candidate < self.next.len() {
            self.forget(seat);
            self.votes.push((seat, candidate));
        }
    }

    /// Takes back the vote of a seat.
    pub(super) fn forget(&mut self, seat: SeatId) {
        self.votes.retain(|&(voter, _)| voter != seat);
    }

    /// Goes on to the candidate with the most votes, or among equals to the first.
    pub(in crate::room) fn close_break(&mut self) {
        let chosen = (0..self.next.len()).min_by_key(|&candidate| Reverse(self.voters(candidate).len()));
        self.position = chosen.map_or(self.position, |candidate| self.next[candidate]);
        self.next.clear();
        self.votes.clear();
    }

    /// The cup as clients are told it.
    pub(super) fn report(&self, table: Vec<CupRow>, is_over: bool) -> Cup {
        let mut cup = Cup { target: self.target, leg: self.leg().clone(), ..Cup::default() };
        if !is_over {
            let is_seated = |seat: &SeatId| table.iter().any(|row| row.seat == *seat);
            cup.match_point = self.match_point.iter().copied().filter(is_seated).collect();
            for (candidate, &position) in self.next.iter().enumerate() {
                cup.next.push(Candidate { leg: self.legs[position].clone(), votes: self.voters(candidate) });
            }
        }
        Cup { table, ..cup }
    }

    /// The hundredths of a point that each of the `rounds` adds to the target.
    ///
    /// Rounds that the owner has chosen are worth what a leader gains in one, on average. The mode's own number is
    /// for a time instead: a small field has shorter rounds, by about the square root of its size, so it plays more.
    fn worth(&self, players: u32) -> u32 {
        if self.has_set_rounds { 80 * players - 35 } else { (100 * 100 * USUAL_PLAYERS * players).isqrt() }
    }

    fn voters(&self, candidate: usize) -> Vec<SeatId> {
        self.votes.iter().filter(|&&(_, choice)| choice == candidate).map(|&(seat, _)| seat).collect()
    }
}

/// The first row of a table, unless the second has as many points.
pub(super) fn sole_leader(table: &[CupRow]) -> Option<&CupRow> {
    let runner_up = table.get(1).map_or(0, |row| row.points);
    table.first().filter(|first| first.points > runner_up)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn after_fifteen_minutes_it_is_match_point() {
        let legs = vec![Leg { mode: "survival".into(), map: None }];
        let mut cup = Course::new(legs, &Options::default(), 12).unwrap();
        let table = [(0, 23), (1, 20)].map(|(seat, points)| CupRow {
            seat: SeatId(seat),
            points,
            outlived: 0,
            kills: 0,
        });
        cup.prepare(&table.map(|row| CupRow { points: 0, ..row }));
        cup.count_round(Duration::from_secs(14 * 60));
        cup.prepare(&table);
        assert_eq!((cup.target, cup.match_point.len()), (48, 0));
        cup.count_round(Duration::from_secs(60));
        cup.prepare(&table);
        assert_eq!((cup.target, cup.match_point), (24, vec![SeatId(0)]));
    }
}
