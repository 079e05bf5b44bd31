//! One game as the server plays it: the shared step, and then everything that takes chance or a verdict.
//!
//! There is no clock and no I/O here. A mode, the players, a seed and the turns decide the whole game.

mod battlesnake;
mod board_as_snapshot;
mod closing;
mod deal;
mod empty_board;
mod feats;
mod food;
mod kills;
mod mode;
mod obstacles;
pub(crate) mod par;
mod respawn;
mod starts;
mod stretch;
mod terrain;
#[cfg(test)]
mod tests;

pub use empty_board::NoRoom;
pub(crate) use feats::Feats;
pub use mode::Mode;

use closing::Closer;
use empty_board::EmptyBoard;
use food::FoodSupply;
use rand::{Rng, SeedableRng};
use respawn::Respawns;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{
    self, Board, Cause, Change, Death, Direction, Format, Journal, MAX_SEATS, Rules, SeatId, Snake, Tally,
    Tick,
};
use std::time::Duration;

/// A generator whose output is fixed for good, so that a seed always means the same game.
pub(crate) type SeededRng = rand::rngs::Xoshiro256PlusPlus;

/// What a snake has done since it appeared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Life {
    /// Points.
    pub score: u32,
    /// Foods eaten.
    pub foods: u32,
    /// Its length, counting growth that is still to come.
    pub length: u32,
    /// Steps played.
    pub steps: u32,
    /// The tick on which it appeared.
    pub born: Tick,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Player {
    is_present: bool,
    team: Option<u8>,
    life: Life,
    #[serde(default)]
    feats: Feats,
}

/// What the dash before a step leaves for that step to finish.
#[derive(Clone, Debug, Default)]
struct Dashed {
    seats: Vec<SeatId>,
    fallen: Vec<(Death, Snake)>,
}

/// A player coming or going between two steps.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum SeatChange {
    Enter(SeatId),
    Leave(SeatId),
}

/// A game, or one round of a match.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Game {
    rules: Rules,
    #[serde(with = "board_as_snapshot")]
    board: Board,
    rng: SeededRng,
    par: Option<u16>,
    /// By seat.
    players: Vec<Player>,
    /// Whether it was dealt for two or more players or teams.
    is_contest: bool,
    seat_changes: Vec<SeatChange>,
    supply: FoodSupply,
    respawns: Respawns,
    closer: Closer,
    /// The tick on which the round ends, however many are alive.
    #[serde(default)]
    last_tick: Option<Tick>,
    #[serde(skip)]
    dashed: Dashed,
}

impl Game {
    /// Deals a board for some seats, each with its team if it has one. A seed in the rules replaces `seed`.
    pub fn deal(mode: &Mode, players: &[(SeatId, Option<u8>)], seed: u64) -> Self {
        let seed = if mode.rules.seed > 0 { mode.rules.seed.into() } else { seed };
        let mut rng = SeededRng::seed_from_u64(seed);
        let mode = &mode.for_deal(players.len(), &mut rng);
        let mut supply = FoodSupply::new(&mode.rules, seed);
        let (board, par) = deal::deal(mode, players, &mut supply, &mut rng);
        let mut game = Self {
            rules: mode.rules.clone(),
            closer: Closer::new(&board, &mode.rules),
            board,
            rng,
            par,
            players: Vec::new(),
            is_contest: false,
            seat_changes: Vec::new(),
            supply,
            respawns: Respawns::default(),
            last_tick: None,
            dashed: Dashed::default(),
        };
        for &(seat, team) in players {
            *game.player_mut(seat) = Player { is_present: true, team, ..Player::default() };
        }
        game.is_contest = players.iter().any(|&(seat, _)| !game.are_allies(seat, players[0].0));
        game.follow_snakes(&[]);
        game
    }

    /// The board as players see it.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Its rules, with the size that the board was dealt at.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The fewest moves that win, if this is a lone player's puzzle.
    pub fn par(&self) -> Option<u16> {
        self.par
    }

    /// Has a seat join a game with respawning, from the next step on. Other games take nobody in.
    pub fn enter(&mut self, seat: SeatId) {
        if self.rules.respawns() && seat.0 < MAX_SEATS {
            self.player_mut(seat);
            self.seat_changes.push(SeatChange::Enter(seat));
        }
    }

    /// Has a seat leave in the next step.
    pub fn leave(&mut self, seat: SeatId) {
        if seat.index() < self.players.len() {
            self.seat_changes.push(SeatChange::Leave(seat));
        }
    }

    /// Whether a seat's snake is on the board, and stays for the next step.
    pub(crate) fn is_playing(&self, seat: SeatId) -> bool {
        let leaves = |change: &SeatChange| matches!(*change, SeatChange::Leave(leaver) if leaver == seat);
        self.board.snake(seat).is_some() && !self.seat_changes.iter().any(leaves)
    }

    /// Whether the next tick begins with a [`Game::dash`].
    pub fn has_dash(&self) -> bool {
        self.rules.boost && self.board.snakes().any(|(_, snake)| snake.is_boosting)
    }

    /// Plays the extra move of the boosting snakes. Its changes belong to the tick of the step that must follow.
    pub fn dash(&mut self, turns: &[Option<Direction>]) -> Vec<Change> {
        let crowned = self.rules.crowned(&self.board);
        let seats =
            self.board.snakes().filter(|(_, snake)| snake.is_boosting).map(|(seat, _)| seat).collect();
        let mut board = Journal::new(&mut self.board);
        rules::dash(&mut board, &self.rules, turns);
        let fallen = kills::credit(&mut board, &self.rules, &mut self.players, crowned);
        let changes = kills::with_killers(board.finish(), &fallen);
        self.dashed = Dashed { seats, fallen };
        changes
    }

    /// Plays one tick, given each seat's new direction if it has one, and returns what changed.
    pub fn step(&mut self, turns: &[Option<Direction>]) -> Vec<Change> {
        self.step_and_boost(turns, &[])
    }

    /// [`Game::step`], after which the snakes of `boosters` are boosting if they can.
    pub fn step_and_boost(&mut self, turns: &[Option<Direction>], boosters: &[SeatId]) -> Vec<Change> {
        let Self { rules, board, rng, players, seat_changes, supply, respawns, closer, dashed, .. } = self;
        let Dashed { seats: dashers, mut fallen } = std::mem::take(dashed);
        let crowned = rules.crowned(board);
        let mut board = Journal::new(board);
        for change in seat_changes.drain(..) {
            change_seat(&mut board, rules, players, respawns, change);
        }
        // Those who leave are nobody's kill, and leave no food.
        board.take_fallen();
        rules::step(&mut board, rules, turns);
        closer.advance(&mut board, rules, rng);
        fallen.extend(kills::credit(&mut board, rules, players, crowned));

        for (death, _) in &fallen {
            let Player { life, is_present, .. } = &mut players[death.seat.index()];
            let Tally { score, foods } = board.tally(death.seat);
            *life = Life { score, foods, steps: board.tick().since(life.born), ..*life };
            if rules.respawns() && *is_present {
                // At least a step, so that the room can read the life that has ended.
                let wait = rules.respawn.0.div_ceil(board.step_us().max(1)).max(1);
                respawns.expect(death.seat, board.tick().after(wait));
            }
            closer.hurry(&board, rules);
        }
        // Clients predict arrivals and boost, so nothing that they cannot foresee is put down before those.
        respawns.admit(&mut board, rules, rng);
        let before_boost = board.changes().len();
        for &seat in boosters.iter().filter(|_| rules.boost) {
            rules::boost(&mut board, rules, seat, dashers.contains(&seat));
        }
        supply.adopt(&board.changes()[before_boost..]);
        for (_, snake) in &mut fallen {
            supply.strew(&mut board, rules, snake.cells.make_contiguous());
        }
        if rules.format == Format::Respawn || !rules.is_won(&board) {
            supply.tend(&mut board, rules, rng);
        }

        let changes = kills::with_killers(board.finish(), &fallen);
        self.follow_snakes(&changes);
        changes
    }

    /// Who won, once the game or round is over. Nobody does in a draw, or when a lone player loses.
    pub fn winners(&self) -> Option<Vec<SeatId>> {
        let mut living = self.board.snakes().map(|(seat, _)| seat).peekable();
        let survivor = living.peek().copied();
        let is_time_up = self.rules.time_left(&self.board) == Some(Duration::ZERO);
        let is_called = is_time_up || self.last_tick.is_some_and(|last| last <= self.board.tick());
        let winner = match (self.rules.format, survivor) {
            (Format::Respawn, _) => return None,
            (Format::Timed, _) if is_time_up => self.top_scorer(self.present()),
            (Format::Timed, _) if !self.rules.is_won(&self.board) => return None,
            (Format::Rounds, Some(_)) if is_called => self.strongest(),
            (Format::Rounds, _) if self.rules.is_won(&self.board) => self.top_scorer(living),
            (Format::Rounds, Some(first)) => {
                if !self.is_contest || living.any(|seat| !self.are_allies(seat, first)) {
                    return None;
                }
                survivor
            }
            (Format::Rounds, None) => None,
            _ if self.rules.is_won(&self.board) => self.top_scorer(self.present()),
            // To last until the time is up is a win for a lone player, unless they had foods to collect.
            (_, Some(_)) if is_time_up => {
                self.top_scorer(self.present()).filter(|_| self.is_contest || self.rules.foods_to_win == 0)
            }
            (_, Some(_)) => return None,
            (_, None) => self.top_scorer(self.present()).filter(|_| self.is_contest),
        };
        Some(self.present().filter(|&seat| winner.is_some_and(|won| self.are_allies(seat, won))).collect())
    }

    /// A seat's current life, or the one that ended last.
    pub fn life(&self, seat: SeatId) -> Life {
        self.players.get(seat.index()).map(|player| player.life).unwrap_or_default()
    }

    pub(crate) fn feats(&self, seat: SeatId) -> Feats {
        self.players.get(seat.index()).map(|player| player.feats).unwrap_or_default()
    }

    /// How many of those who were dealt into a round died before a seat's snake did, or while it still lives.
    /// Those who are alive when a round is cut short count as dying in the order of their strength.
    pub(crate) fn outlived(&self, seat: SeatId) -> u16 {
        let lasted = |seat: SeatId| (self.life(seat).steps, self.strength(seat));
        let dealt = (0..self.players.len() as u8).map(SeatId).filter(|&other| self.life(other).length > 0);
        dealt.filter(|&other| lasted(other) < lasted(seat)).count() as u16
    }

    /// Has the round end within `wait`, in favour of the strongest, unless such an end is already set.
    pub(crate) fn end_within(&mut self, wait: Duration) {
        let steps = wait.as_micros().checked_div(self.board.step_us().into()).unwrap_or(0);
        self.last_tick.get_or_insert(self.board.tick().after(steps as u32));
    }

    fn player_mut(&mut self, seat: SeatId) -> &mut Player {
        if seat.index() >= self.players.len() {
            self.players.resize_with(seat.index() + 1, Player::default);
        }
        &mut self.players[seat.index()]
    }

    fn present(&self) -> impl Iterator<Item = SeatId> {
        (0..).map(SeatId).zip(&self.players).filter(|(_, player)| player.is_present).map(|(seat, _)| seat)
    }

    pub(crate) fn are_allies(&self, a: SeatId, b: SeatId) -> bool {
        let team = |seat: SeatId| self.players.get(seat.index())?.team;
        a == b || (team(a).is_some() && team(a) == team(b))
    }

    /// The seat with the highest score, unless a rival equals it.
    fn top_scorer(&self, seats: impl Iterator<Item = SeatId>) -> Option<SeatId> {
        let scores: Vec<_> = seats.map(|seat| (self.board.tally(seat).score, seat)).collect();
        let &(best, top) = scores.iter().max()?;
        scores.iter().all(|&(score, seat)| score < best || self.are_allies(seat, top)).then_some(top)
    }

    fn strongest(&self) -> Option<SeatId> {
        self.board.snakes().map(|(seat, _)| seat).max_by_key(|&seat| self.strength(seat))
    }

    /// What a living snake's side is judged by: its snakes, then their length, and then a lot.
    fn strength(&self, seat: SeatId) -> Option<(usize, usize, u64)> {
        self.board.snake(seat)?;
        let side = || self.board.snakes().filter(move |&(other, _)| self.are_allies(seat, other));
        let lot = SeededRng::seed_from_u64(self.rng.clone().next_u64() ^ u64::from(seat.0)).next_u64();
        Some((side().count(), side().map(|(_, snake)| snake.length()).sum(), lot))
    }

    /// Brings the players' records up to date with the board, which has just had these changes.
    fn follow_snakes(&mut self, changes: &[Change]) {
        let now = self.board.tick();
        for change in changes {
            // A timed game is one result, however many snakes it takes.
            if let Change::Spawn { seat, .. } = change
                && self.rules.format != Format::Timed
            {
                self.players[seat.index()].life.born = now;
            }
        }
        let has_titles = has_titles(&self.rules);
        for (seat, snake) in self.board.snakes() {
            let Player { life, feats, .. } = &mut self.players[seat.index()];
            let Tally { score, foods } = self.board.tally(seat);
            let length = snake.length() as u32;
            *life = Life { score, foods, length, steps: now.since(life.born), born: life.born };
            if has_titles {
                feats.follow(&self.board, &self.rules, seat, snake);
            }
        }
    }
}

/// Whether a match of these rules ends with titles.
pub(crate) fn has_titles(rules: &Rules) -> bool {
    rules.is_cup() || rules.format == Format::Timed
}

fn change_seat(
    board: &mut Journal,
    rules: &Rules,
    players: &mut [Player],
    respawns: &mut Respawns,
    change: SeatChange,
) {
    match change {
        SeatChange::Enter(seat) if players[seat.index()].is_present => {}
        SeatChange::Enter(seat) => {
            players[seat.index()].is_present = true;
            if rules.format == Format::Timed {
                players[seat.index()].life = Life { born: board.tick(), ..Life::default() };
                players[seat.index()].feats = Feats::default();
            }
            // At least a step, so that the room can read the life of whoever has just left the seat.
            respawns.expect(seat, board.tick().after(2));
        }
        SeatChange::Leave(seat) => {
            players[seat.index()].is_present = false;
            respawns.cancel(board, seat);
            if let Some(cell) = board.snake(seat).map(|snake| snake.head()) {
                board.push(Change::Die(Death { seat, cause: Cause::Left, cell, by: None }));
            }
            // In other formats the foods eaten set the level, so they stay counted.
            if rules.respawns() && board.tally(seat) != Tally::default() {
                board.push(Change::Score { seat, score: 0, foods: 0 });
            }
        }
    }
}
