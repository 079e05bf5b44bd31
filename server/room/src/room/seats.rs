//! Who sits where: names, teams, and what steers each snake. It knows nothing of connections.

use super::bot_pool::{BotPermit, BotPool};
use super::driver::{Driver, Move};
use super::{names, wardrobe};
use crate::bots::Bot;
use crate::game::Game;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, BoostSwitch, Clock, Rules, SeatId, Stride, Turn};
use snake_protocol::wire::{Kind, Outfit};
use std::cmp::Reverse;

const BOT_NAMES: [&str; 16] = [
    "Adder", "Boa", "Cobra", "Mamba", "Krait", "Viper", "Taipan", "Racer", "Garter", "Coral", "Asp", "Habu",
    "Keelback", "Rinkhals", "Urutu", "Dugite",
];

/// Whoever sits in one seat.
#[derive(Serialize, Deserialize)]
pub(super) struct Seat {
    name: String,
    /// The name, with a number after it if somebody here already had it.
    shown_name: String,
    kind: Kind,
    team: u8,
    driver: Driver,
    /// Without one, it has that of its number.
    #[serde(default)]
    outfit: Option<Outfit>,
}

impl Seat {
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn shown_name(&self) -> &str {
        &self.shown_name
    }

    pub(super) fn kind(&self) -> Kind {
        self.kind
    }

    /// The team, if these rules have teams.
    pub(super) fn team(&self, rules: &Rules) -> Option<u8> {
        rules.teams.then_some(self.team)
    }

    pub(super) fn is_steered_by_bot(&self) -> bool {
        self.driver.is_bot()
    }
}

/// Whether the living snakes that connections steer have moves waiting, where a step needs them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Awaited {
    /// There are no such snakes.
    Nobody,
    AllHaveMoved,
    SomeHaveNot,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Seats {
    seats: Vec<Option<Seat>>,
}

impl Seats {
    pub(super) fn new(count: u8) -> Self {
        Self { seats: (0..count).map(|_| None).collect() }
    }

    /// The seats that are taken, in order.
    pub(super) fn iter(&self) -> impl Iterator<Item = (SeatId, &Seat)> {
        (0..).map(SeatId).zip(&self.seats).filter_map(|(id, seat)| Some((id, seat.as_ref()?)))
    }

    pub(super) fn ids(&self) -> Vec<SeatId> {
        self.iter().map(|(id, _)| id).collect()
    }

    pub(super) fn get(&self, id: SeatId) -> Option<&Seat> {
        self.seats.get(id.index())?.as_ref()
    }

    pub(super) fn taken(&self) -> usize {
        self.iter().count()
    }

    /// How many seats the server's own players have.
    pub(super) fn bots(&self) -> usize {
        self.iter().filter(|(_, seat)| seat.kind == Kind::Bot).count()
    }

    /// How many seats connections hold.
    pub(super) fn people(&self) -> usize {
        self.taken() - self.bots()
    }

    /// How many more people could sit down, since bots make way for them.
    pub(super) fn free_for_people(&self) -> usize {
        self.seats.len() - self.people()
    }

    /// How many players or teams there are to win.
    pub(super) fn sides(&self, rules: &Rules) -> usize {
        if rules.teams { (0..2).filter(|&team| self.team_size(team) > 0).count() } else { self.taken() }
    }

    /// The seat for a newcomer: an empty one, if possible one that is not `in_results`, or else a bot's.
    pub(super) fn next_free(&self, board: &Board, in_results: impl Fn(SeatId) -> bool) -> Option<SeatId> {
        let empty = (0..self.seats.len() as u8).map(SeatId).filter(|&id| self.get(id).is_none());
        empty.min_by_key(|&id| in_results(id)).or_else(|| self.least_missed_bot(board))
    }

    /// A dead bot if there is one, or else the one with the shortest snake.
    pub(super) fn least_missed_bot(&self, board: &Board) -> Option<SeatId> {
        let bots = self.iter().filter(|(_, seat)| seat.kind == Kind::Bot).map(|(id, _)| id);
        bots.min_by_key(|&id| (board.snake(id).map(|snake| snake.length()), Reverse(id)))
    }

    /// Seats a connection's player, who is then given a name. The first `together` players share a team.
    pub(super) fn seat_player(&mut self, id: SeatId, kind: Kind, together: usize) {
        let team = if self.team_size(0) < together { 0 } else { self.smaller_team() };
        let driver = Driver::default();
        let outfit = Some(wardrobe::nearest_free(Outfit::of_seat(id), &self.outfits_beside(id, |_| true)));
        self.seats[id.index()] =
            Some(Seat { name: String::new(), shown_name: String::new(), kind, team, driver, outfit });
    }

    pub(super) fn seat_bot(&mut self, id: SeatId, bot: Bot, permit: BotPermit) {
        let species = BOT_NAMES[id.index() % BOT_NAMES.len()];
        self.seat_player(id, Kind::Bot, 0);
        self.rename(id, species, usize::MAX);
        if let Some(seat) = self.get_mut(id) {
            seat.driver = Driver::bot(bot, permit);
        }
    }

    /// Gives a seat a name that is clean, and at most `longest` characters long.
    pub(super) fn rename(&mut self, id: SeatId, name: &str, longest: usize) {
        let name = if name.is_empty() { format!("Player {}", id.index() + 1) } else { name.to_owned() };
        let shown_name = names::distinct(&name, longest, |wanted| self.is_name_taken(id, wanted));
        if let Some(seat) = self.get_mut(id) {
            seat.name = name;
            seat.shown_name = shown_name;
        }
    }

    /// Whether any seat but this one is shown under a name.
    pub(super) fn is_name_taken(&self, id: SeatId, name: &str) -> bool {
        let name = name.to_lowercase();
        self.iter().any(|(other, seat)| other != id && seat.shown_name.to_lowercase() == name)
    }

    /// What each seat wears.
    pub(super) fn outfits(&self) -> impl Iterator<Item = (SeatId, Outfit)> {
        self.iter().map(|(id, seat)| (id, seat.outfit.unwrap_or(Outfit::of_seat(id))))
    }

    /// Gives a player what they wish for, or the nearest that no other person has. Bots make way.
    pub(super) fn dress(&mut self, id: SeatId, wish: Outfit) {
        self.put_on(
            id,
            wardrobe::nearest_free(wish, &self.outfits_beside(id, |seat| seat.kind != Kind::Bot)),
        );
        for (other, outfit) in self.outfits().collect::<Vec<_>>() {
            if self.get(other).is_some_and(|seat| seat.kind == Kind::Bot) {
                self.put_on(other, wardrobe::nearest_free(outfit, &self.outfits_beside(other, |_| true)));
            }
        }
    }

    pub(super) fn vacate(&mut self, id: SeatId) {
        self.seats[id.index()] = None;
    }

    /// Makes `count` seats, of which the first go to the players in `kept`, in that order.
    pub(super) fn rearrange(&mut self, count: u8, kept: &[SeatId]) {
        let mut old = std::mem::replace(self, Self::new(count));
        for (seat, id) in self.seats.iter_mut().zip(kept) {
            *seat = old.seats[id.index()].take();
        }
    }

    /// Puts the players on the two teams by turns.
    pub(super) fn split_teams(&mut self) {
        for (position, seat) in self.seats.iter_mut().flatten().enumerate() {
            seat.team = (position % 2) as u8;
        }
    }

    /// Moves a player to the other team. If that leaves the sides uneven, one of its bots crosses over.
    pub(super) fn switch_team(&mut self, id: SeatId) {
        let Some(seat) = self.get_mut(id) else { return };
        seat.team ^= 1;
        let team = seat.team;
        if 2 * self.team_size(team) <= self.taken() + 1 {
            return;
        }
        let bot =
            self.iter().find(|&(other, seat)| other != id && seat.team == team && seat.kind == Kind::Bot);
        if let Some((bot, _)) = bot
            && let Some(seat) = self.get_mut(bot)
        {
            seat.team ^= 1;
        }
    }

    /// Hands a player's snake to a bot, or with `None` back to the player.
    pub(super) fn hand_over(&mut self, id: SeatId, bot: Option<Bot>) {
        if let Some(seat) = self.get_mut(id) {
            seat.driver.hand_over(bot);
        }
    }

    pub(super) fn queue_turn(&mut self, id: SeatId, stride: Stride, turn: Turn) {
        if let Some(seat) = self.get_mut(id) {
            seat.driver.queue_turn(stride, turn);
        }
    }

    pub(super) fn switch_boost(&mut self, id: SeatId, switch: BoostSwitch) {
        if let Some(seat) = self.get_mut(id) {
            seat.driver.switch_boost(switch);
        }
    }

    pub(super) fn forget_turns(&mut self, id: SeatId) {
        if let Some(seat) = self.get_mut(id) {
            seat.driver.forget_turns();
        }
    }

    /// Gives the bots' permits back to the pool, as nobody is there to play against.
    pub(super) fn rest_bots(&mut self) {
        for seat in self.seats.iter_mut().flatten() {
            seat.driver.rest();
        }
    }

    /// Whether a seat's snake is in the game and is its player's to steer. Where steps wait for moves, it is so
    /// only until the next move is made.
    pub(super) fn needs_turn(&self, id: SeatId, game: &Game) -> bool {
        let has_moved = |seat: &Seat| game.rules().clock != Clock::Steady && seat.driver.has_turn(id, game);
        let lacks_turn = |seat: &Seat| !seat.is_steered_by_bot() && !has_moved(seat);
        game.is_playing(id) && self.get(id).is_some_and(lacks_turn)
    }

    pub(super) fn awaited(&self, game: &Game) -> Awaited {
        if self.iter().any(|(id, _)| self.needs_turn(id, game)) {
            Awaited::SomeHaveNot
        } else if self.iter().any(|(id, seat)| game.is_playing(id) && !seat.is_steered_by_bot()) {
            Awaited::AllHaveMoved
        } else {
            Awaited::Nobody
        }
    }

    /// Each snake's way for the next dash or step. The snakes of `silent` connections are kept from crashing.
    pub(super) fn take_moves(
        &mut self,
        stride: Stride,
        game: &Game,
        silent: &[SeatId],
        pool: &BotPool,
    ) -> Vec<Move> {
        let teams = [0, 1].map(|team| self.members_of(team, game.rules()));
        let mut moves = Vec::new();
        for (id, seat) in (0..).map(SeatId).zip(&mut self.seats) {
            let Some(seat) = seat else { continue };
            let allies = &teams[usize::from(seat.team)];
            if let Some(step) = seat.driver.take_move(stride, id, game, allies, silent.contains(&id), pool) {
                moves.push(step);
            }
        }
        moves
    }

    /// The seats that want to boost after the next step.
    pub(super) fn take_boosters(&mut self, game: &Game, silent: &[SeatId]) -> Vec<SeatId> {
        let mut boosters = Vec::new();
        for (id, seat) in (0..).map(SeatId).zip(&mut self.seats).filter(|_| game.rules().boost) {
            if seat.as_mut().is_some_and(|seat| seat.driver.take_boost(game, silent.contains(&id))) {
                boosters.push(id);
            }
        }
        boosters
    }

    /// What those other seats wear that `count`.
    fn outfits_beside(&self, id: SeatId, count: impl Fn(&Seat) -> bool) -> Vec<Outfit> {
        let others = self.outfits().filter(|&(other, _)| other != id && self.get(other).is_some_and(&count));
        others.map(|(_, outfit)| outfit).collect()
    }

    fn put_on(&mut self, id: SeatId, outfit: Outfit) {
        if let Some(seat) = self.get_mut(id) {
            seat.outfit = Some(outfit);
        }
    }

    fn get_mut(&mut self, id: SeatId) -> Option<&mut Seat> {
        self.seats.get_mut(id.index())?.as_mut()
    }

    fn members_of(&self, team: u8, rules: &Rules) -> Vec<SeatId> {
        self.iter().filter(|(_, seat)| seat.team(rules) == Some(team)).map(|(id, _)| id).collect()
    }

    fn team_size(&self, team: u8) -> usize {
        self.iter().filter(|(_, seat)| seat.team == team).count()
    }

    fn smaller_team(&self) -> u8 {
        u8::from(self.team_size(1) < self.team_size(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(seats: &Seats) -> Vec<&str> {
        seats.iter().map(|(_, seat)| seat.name()).collect()
    }

    #[test]
    fn players_keep_their_order_when_the_seats_are_made_anew() {
        let mut seats = Seats::new(8);
        seats.seat_player(SeatId(5), Kind::Person, 0);
        seats.rename(SeatId(5), "Ada", 16);
        seats.seat_player(SeatId(2), Kind::Program, 0);
        seats.rename(SeatId(2), "", 16);
        seats.rearrange(3, &[SeatId(5), SeatId(2)]);
        assert_eq!(names(&seats), ["Ada", "Player 3"]);
        assert_eq!((seats.ids(), seats.free_for_people()), (vec![SeatId(0), SeatId(1)], 1));
    }
}
