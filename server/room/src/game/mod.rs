//! One game as the server plays it: the shared step, and then everything that takes chance or a verdict.
//!
//! There is no clock and no I/O here. A mode, the players, a seed and the turns decide the whole game.

mod battlesnake;
mod board_as_snapshot;
mod closing;
mod deal;
mod empty_board;
mod food;
mod mode;
pub(crate) mod par;
mod respawn;
mod starts;
mod terrain;
#[cfg(test)]
mod tests;

pub use empty_board::NoRoom;
pub use mode::Mode;

use closing::Closer;
use empty_board::EmptyBoard;
use food::FoodSupply;
use rand::SeedableRng;
use respawn::Respawns;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{
    self, Board, Cause, Cell, Change, Death, Direction, Format, Journal, MAX_SEATS, Rules, SeatId, Tally,
    Tick,
};
use std::collections::VecDeque;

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
    /// A copy of the body, where the dead leave food: the step takes a snake away before we hear of it.
    body: VecDeque<Cell>,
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
}

impl Game {
    /// Deals a board for some seats, each with its team if it has one.
    pub fn deal(mode: &Mode, players: &[(SeatId, Option<u8>)], seed: u64) -> Self {
        let mut rng = SeededRng::seed_from_u64(seed);
        let (board, par) = deal::deal(mode, players, &mut rng);
        let mut game = Self {
            rules: mode.rules.clone(),
            closer: Closer::new(&board, &mode.rules),
            board,
            rng,
            par,
            players: Vec::new(),
            is_contest: false,
            seat_changes: Vec::new(),
            supply: FoodSupply::default(),
            respawns: Respawns::default(),
        };
        for &(seat, team) in players {
            *game.player_mut(seat) = Player { is_present: true, team, ..Player::default() };
        }
        game.is_contest = players.iter().any(|&(seat, _)| !game.are_allies(seat, players[0].0));
        game.follow_snakes();
        game
    }

    /// The board as players see it.
    pub fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The fewest moves that win, if this is a lone player's puzzle.
    pub fn par(&self) -> Option<u16> {
        self.par
    }

    /// Has a seat join a game with respawning, from the next step on. Other games take nobody in.
    pub fn enter(&mut self, seat: SeatId) {
        if self.rules.format == Format::Respawn && seat.0 < MAX_SEATS {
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

    /// Plays one tick, given each seat's new direction if it has one, and returns what changed.
    pub fn step(&mut self, turns: &[Option<Direction>]) -> Vec<Change> {
        let Self { rules, board, rng, players, seat_changes, supply, respawns, closer, .. } = self;
        let mut board = Journal::new(board);
        for change in seat_changes.drain(..) {
            change_seat(&mut board, rules, players, respawns, change);
        }
        let played_from = board.changes().len();
        rules::step(&mut board, rules, turns);
        closer.advance(&mut board, rules, rng);

        let dead = board.changes()[played_from..].iter().filter_map(|change| match change {
            Change::Die(death) => Some(death.seat),
            _ => None,
        });
        let dead: Vec<SeatId> = dead.collect();
        for &seat in &dead {
            let life = &mut players[seat.index()].life;
            let Tally { score, foods } = board.tally(seat);
            *life = Life { score, foods, steps: board.tick().since(life.born), ..*life };
            if rules.format == Format::Respawn {
                // At least a step, so that the room can read the life that has ended.
                let wait = rules.respawn.0.div_ceil(board.step_us().max(1)).max(1);
                respawns.expect(seat, board.tick().after(wait));
            }
        }
        // Clients predict arrivals, so nothing that they cannot foresee is put down before them.
        respawns.admit(&mut board, rules, rng);
        for seat in dead {
            supply.strew(&mut board, rules, players[seat.index()].body.make_contiguous());
        }
        if rules.format == Format::Respawn || !rules.is_won(&board) {
            supply.tend(&mut board, rules, rng);
        }

        let changes = board.finish();
        self.follow_snakes();
        changes
    }

    /// Who won, once the game or round is over. Nobody does in a draw, or when a lone player loses.
    pub fn winners(&self) -> Option<Vec<SeatId>> {
        let mut living = self.board.snakes().map(|(seat, _)| seat).peekable();
        let survivor = living.peek().copied();
        let winner = match (self.rules.format, survivor) {
            (Format::Respawn, _) => return None,
            (Format::Rounds, _) if self.rules.is_won(&self.board) => self.top_scorer(living),
            (Format::Rounds, Some(first)) => {
                if !self.is_contest || living.any(|seat| !self.are_allies(seat, first)) {
                    return None;
                }
                survivor
            }
            (Format::Rounds, None) => None,
            _ if self.rules.is_won(&self.board) => self.top_scorer(self.present()),
            (_, Some(_)) => return None,
            (_, None) => self.top_scorer(self.present()).filter(|_| self.is_contest),
        };
        Some(self.present().filter(|&seat| winner.is_some_and(|won| self.are_allies(seat, won))).collect())
    }

    /// A seat's current life, or the one that ended last.
    pub fn life(&self, seat: SeatId) -> Life {
        self.players.get(seat.index()).map(|player| player.life).unwrap_or_default()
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

    /// Brings the living players' records up to date with the board.
    fn follow_snakes(&mut self) {
        let now = self.board.tick();
        for (seat, snake) in self.board.snakes() {
            let Player { life, body, .. } = &mut self.players[seat.index()];
            if body.is_empty() {
                life.born = now;
                body.extend(&snake.cells);
            } else if snake.came_from.is_some() {
                body.push_front(snake.head());
            }
            body.truncate(if self.rules.food_from_dead > 0 { snake.cells.len() } else { 1 });
            let Tally { score, foods } = self.board.tally(seat);
            let length = snake.length() as u32;
            *life = Life { score, foods, length, steps: now.since(life.born), born: life.born };
        }
        for (seat, player) in (0..).map(SeatId).zip(&mut self.players) {
            if self.board.snake(seat).is_none() {
                player.body.clear();
            }
        }
    }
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
            if rules.format == Format::Respawn && board.tally(seat) != Tally::default() {
                board.push(Change::Score { seat, score: 0, foods: 0 });
            }
        }
    }
}
