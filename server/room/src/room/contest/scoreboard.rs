//! What each seat has earned in a match, across its rounds.

use crate::game::{self, Feats, Game};
use serde::{Deserialize, Serialize};
use snake_protocol::rules::SeatId;
use snake_protocol::wire::{CupRow, Feat, Standing, Title, Unranked};
use std::cmp::Reverse;

const POINTS_PER_ROUND: u32 = 10;

/// A life or match that is under way, and whose result is still to be saved.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Attempt {
    /// The first thing that happened during it which keeps it off the leaderboards.
    pub(super) unranked: Option<Unranked>,
}

/// What a seat earned in the finished rounds of a match.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Rounds {
    wins: u16,
    score: u32,
    foods: u32,
    steps: u32,
    /// The last round that these figures include.
    through: u16,
    #[serde(default)]
    feats: Feats,
    /// The rivals outlived in that round.
    #[serde(default)]
    outlived: u16,
    /// The kills in that round.
    #[serde(default)]
    kills: u16,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Card {
    attempt: Option<Attempt>,
    rounds: Rounds,
}

/// One card for each seat.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Scoreboard {
    cards: Vec<Card>,
}

impl Scoreboard {
    pub(super) fn wins(&self, seat: SeatId) -> u16 {
        self.cards.get(seat.index()).map_or(0, |card| card.rounds.wins)
    }

    pub(super) fn most_wins(&self) -> u16 {
        self.cards.iter().map(|card| card.rounds.wins).max().unwrap_or(0)
    }

    /// The player or team that has won more rounds than any other, if there is one.
    pub(super) fn leaders(&self, game: &Game) -> Vec<SeatId> {
        if game.rules().is_cup() {
            return super::cup::sole_leader(&self.table(self.in_play()))
                .map(|row| row.seat)
                .into_iter()
                .collect();
        }
        let most = self.most_wins();
        let leaders: Vec<_> = self.in_play().filter(|&seat| most > 0 && self.wins(seat) == most).collect();
        let is_one_side = leaders.iter().all(|&seat| game.are_allies(seat, leaders[0]));
        if is_one_side { leaders } else { Vec::new() }
    }

    /// The seats that have an attempt under way.
    pub(super) fn in_play(&self) -> impl Iterator<Item = SeatId> {
        (0..).map(SeatId).zip(&self.cards).filter(|(_, card)| card.attempt.is_some()).map(|(seat, _)| seat)
    }

    pub(super) fn attempt(&self, seat: SeatId) -> Option<Attempt> {
        self.cards.get(seat.index())?.attempt
    }

    /// Begins an attempt, unless one is under way.
    pub(super) fn begin(&mut self, seat: SeatId, unranked: Option<Unranked>) {
        self.card(seat).attempt.get_or_insert(Attempt { unranked });
    }

    pub(super) fn unrank(&mut self, seat: SeatId, cause: Unranked) {
        if let Some(attempt) = &mut self.card(seat).attempt {
            attempt.unranked.get_or_insert(cause);
        }
    }

    pub(super) fn end(&mut self, seat: SeatId) -> Option<Attempt> {
        self.card(seat).attempt.take()
    }

    pub(super) fn forget(&mut self, seat: SeatId) {
        *self.card(seat) = Card::default();
    }

    pub(super) fn forget_rounds(&mut self) {
        for card in &mut self.cards {
            card.rounds = Rounds::default();
        }
    }

    /// Adds the round that `game` has just ended.
    pub(super) fn credit_round(&mut self, game: &Game, round: u16, winners: &[SeatId]) {
        for Standing { seat, score, foods, steps, wins, .. } in self.standings(game, round, &[]) {
            let won = winners.contains(&seat);
            let (outlived, kills) = (game.outlived(seat), game.feats(seat).kills);
            let points = if game.rules().is_cup() {
                (outlived + kills).into()
            } else {
                POINTS_PER_ROUND * u32::from(won)
            };
            self.card(seat).rounds = Rounds {
                wins: wins + u16::from(won),
                score: score + points,
                foods,
                steps,
                through: round,
                feats: self.feats(game, round, seat),
                outlived,
                kills,
            };
        }
    }

    /// Everyone in play, with `winners` first and then the best.
    pub(super) fn standings(&self, game: &Game, round: u16, winners: &[SeatId]) -> Vec<Standing> {
        let mut standings: Vec<_> = self.in_play().map(|seat| self.standing(game, round, seat)).collect();
        let merit = |it: &Standing| {
            if game.rules().is_cup() { (it.score, it.wins.into()) } else { (it.wins.into(), it.score) }
        };
        tiny_sort::stable::sort_by_key(&mut standings, |it| {
            Reverse((winners.contains(&it.seat), merit(it), it.steps))
        });
        standings
    }

    /// A cup's table of these seats, best first.
    pub(super) fn table(&self, seats: impl Iterator<Item = SeatId>) -> Vec<CupRow> {
        let row = |seat| {
            let Rounds { score, outlived, kills, .. } = self.rounds(seat);
            CupRow { seat, points: score, outlived, kills }
        };
        let mut table: Vec<CupRow> = seats.map(row).collect();
        tiny_sort::stable::sort_by_key(&mut table, |row| {
            Reverse((row.points, self.wins(row.seat), self.rounds(row.seat).steps))
        });
        table
    }

    /// Who did best at each feat. Among equals it is the one placed lowest, who has the least else to show.
    pub(super) fn titles(&self, game: &Game, round: u16, standings: &[Standing]) -> Vec<Title> {
        let mut titles = Vec::new();
        for &feat in Feat::KNOWN.iter().filter(|_| game::has_titles(game.rules())) {
            let claims = standings.iter().filter_map(|&Standing { seat, .. }| {
                Some(Title { feat, seat, value: self.feats(game, round, seat).value(feat)? })
            });
            titles.extend(if feat == Feat::ClosestEscape {
                claims.max_by_key(|claim| Reverse(claim.value))
            } else {
                claims.max_by_key(|claim| claim.value)
            });
        }
        titles
    }

    /// A seat's finished rounds, together with the game on the board unless that is already among them.
    pub(super) fn standing(&self, game: &Game, round: u16, seat: SeatId) -> Standing {
        let Rounds { wins, score, foods, steps, through, .. } = self.rounds(seat);
        let life = game.life(seat);
        let mut standing = Standing { seat, score, foods, length: life.length, steps, wins };
        if through < round {
            // Food scores nothing in a cup.
            standing.score += if game.rules().is_cup() { 0 } else { life.score };
            standing.foods += life.foods;
            standing.steps += life.steps;
        }
        standing
    }

    fn feats(&self, game: &Game, round: u16, seat: SeatId) -> Feats {
        let Rounds { feats, through, .. } = self.rounds(seat);
        if through < round { feats.with(game.feats(seat)) } else { feats }
    }

    fn rounds(&self, seat: SeatId) -> Rounds {
        self.cards.get(seat.index()).map(|card| card.rounds).unwrap_or_default()
    }

    fn card(&mut self, seat: SeatId) -> &mut Card {
        if seat.index() >= self.cards.len() {
            self.cards.resize(seat.index() + 1, Card::default());
        }
        &mut self.cards[seat.index()]
    }
}
