//! Turning lives and rounds into standings, and into results for the store.

use super::{Output, Room};
use crate::store::{GameResult, Write};
use snake_protocol::rules::{Format, SeatId};
use snake_protocol::wire::{Kind, Standing};
use std::cmp::Reverse;

const POINTS_PER_ROUND: u32 = 10;

/// What a seat earned in the finished rounds of a match.
#[derive(Clone, Copy, Default)]
pub(super) struct Rounds {
    pub(super) wins: u16,
    score: u32,
    foods: u32,
    steps: u32,
    /// The last round that these figures include.
    through: u16,
}

impl Room {
    /// Adds the round just ended to the match, and returns whoever has now won that.
    pub(super) fn credit_round(&mut self, winners: &[SeatId]) -> Vec<SeatId> {
        if self.mode.rules.format != Format::Rounds {
            return Vec::new();
        }
        let through = self.status.round;
        for Standing { seat: id, score, foods, steps, wins, .. } in self.standings(&[]) {
            let won = winners.contains(&id);
            if let Some(seat) = self.seat_mut(id) {
                let (wins, score) = (wins + u16::from(won), score + POINTS_PER_ROUND * u32::from(won));
                seat.earlier_rounds = Rounds { wins, score, foods, steps, through };
            }
        }
        let decided =
            self.seated().any(|(_, seat)| seat.earlier_rounds.wins >= self.mode.rules.rounds_to_win.into());
        if decided { winners.to_vec() } else { Vec::new() }
    }

    /// Everyone in play, with `winners` first and then the best.
    pub(super) fn standings(&self, winners: &[SeatId]) -> Vec<Standing> {
        let mut standings: Vec<_> = self.seated().filter_map(|(id, _)| self.standing(id)).collect();
        standings.sort_by_key(|s| Reverse((winners.contains(&s.seat), s.wins, s.score, s.steps)));
        standings
    }

    /// Saves the result of a seat's life or match, if it has one under way.
    pub(super) fn conclude(&mut self, id: SeatId, won: bool) {
        self.outputs
            .extend(self.result(id, won).map(|result| Output::Store(Write::Result(Box::new(result)))));
        self.seat_mut(id).into_iter().for_each(|seat| seat.in_play = false);
    }

    /// Saves the replay and then every result, so that a saved result has its replay.
    pub(super) fn conclude_all(&mut self, winners: &[SeatId]) {
        let before = self.outputs.len();
        (0..self.seats.len() as u8).map(SeatId).for_each(|id| self.conclude(id, winners.contains(&id)));
        if let Some(end) = self.recorder.take().and_then(|recorder| recorder.finish(self.game.board())) {
            self.outputs.insert(before, Output::Store(end));
        }
    }

    fn standing(&self, id: SeatId) -> Option<Standing> {
        let Rounds { wins, score, foods, steps, through } =
            self.seats[id.index()].as_ref().filter(|seat| seat.in_play)?.earlier_rounds;
        let life = self.game.life(id);
        let uncounted = u32::from(through < self.status.round);
        Some(Standing {
            seat: id,
            score: score + uncounted * life.score,
            foods: foods + uncounted * life.foods,
            length: life.length,
            steps: steps + uncounted * life.steps,
            wins,
        })
    }

    fn result(&self, id: SeatId, won: bool) -> Option<GameResult> {
        let (member, seat) = (self.member_in(id)?, self.seats[id.index()].as_ref()?);
        let standing = self.standing(id).filter(|standing| standing.steps > 0)?;
        // Like with like: a classic ranks when played alone, and the others when played against someone.
        let as_intended = (self.mode.rules.format == Format::Game) != seat.had_rivals;
        Some(GameResult {
            key: member.key?,
            slot: member.seats.iter().position(|&held| held == id)? as u8,
            name: seat.name.clone(),
            mode: self.mode.name.clone(),
            program: seat.kind == Kind::Program,
            ranked: self.mode.is_preset && as_intended && !seat.assisted,
            won,
            score: standing.score,
            steps: standing.steps.saturating_sub(self.game.par().filter(|_| won).unwrap_or(0).into()),
            replay: self.recorder.as_ref().map(|recorder| recorder.id()),
            from_tick: self.game.life(id).born,
            player: member.link.map(|link| (link, id)),
        })
    }
}
