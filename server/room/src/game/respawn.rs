//! Bringing snakes into a running game: a wait, an announcement, and an arrival on a clear road.

use super::{SeededRng, food};
use rand::prelude::*;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{
    Arrival, Board, Change, Direction, Journal, Rules, SeatId, Tick, arrive, is_safe_to_arrive,
};

/// Places tried for one seat in one step. A seat that finds none tries again in the next.
const TRIES: usize = 24;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Waiting {
    seat: SeatId,
    /// The first tick on which it may appear.
    due: Tick,
    announced: Option<Arrival>,
}

/// The seats that are owed a snake, in seat order, which is the order that clients predict.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Respawns {
    waiting: Vec<Waiting>,
}

impl Respawns {
    /// Owes a seat a snake, no sooner than `due`.
    pub(super) fn expect(&mut self, seat: SeatId, due: Tick) {
        if let Err(place) = self.waiting.binary_search_by_key(&seat, |waiting| waiting.seat) {
            self.waiting.insert(place, Waiting { seat, due, announced: None });
        }
    }

    /// Calls off a seat's arrival.
    pub(super) fn cancel(&mut self, board: &mut Journal, seat: SeatId) {
        if self.waiting.extract_if(.., |waiting| waiting.seat == seat).any(|left| left.announced.is_some()) {
            board.push(Change::Announce { seat, arrival: None });
        }
    }

    /// Lets in the snakes whose time has come, and announces those that are a second away.
    pub(super) fn admit(&mut self, board: &mut Journal, rules: &Rules, rng: &mut SeededRng) {
        if self.waiting.is_empty() {
            return;
        }
        let notice = if rules.respawn.0 == 0 { 0 } else { rules.steps_per_second(board) as u32 };
        self.waiting.retain_mut(|Waiting { seat, due, announced }| {
            let (seat, now) = (*seat, board.tick());
            let arrival = match *announced {
                Some(arrival) if now < arrival.at => return true,
                Some(arrival) if is_safe_to_arrive(board, rules, arrival) => Some(arrival),
                // Whoever has waited once already gets a shorter second wait.
                Some(_) => find_place(board, rules, notice.div_ceil(2), rng),
                None if now.after(notice) < *due => return true,
                None => find_place(board, rules, notice, rng),
            };
            if let Some(arrival) = arrival.filter(|arrival| arrival.at == now) {
                arrive(board, rules, seat, arrival);
                return false;
            }
            if arrival != *announced {
                board.push(Change::Announce { seat, arrival });
                *announced = arrival;
            }
            true
        });
    }
}

/// A place to arrive in `notice` steps. The first tries want to be out of every head's reach and have
/// a long empty road; the last settle for a second of road without a wall, as a new snake is a ghost.
fn find_place(board: &Board, rules: &Rules, notice: u32, rng: &mut SeededRng) -> Option<Arrival> {
    let (grid, second) = (board.grid(), rules.steps_per_second(board));
    let longest_road = usize::from(grid.width.max(grid.height)) / 2;
    (0..TRIES).find_map(|attempt| {
        let (cell, heading) = (food::any_cell(board, rng), Direction::ALL[rng.random_range(0..4)]);
        let arrival = Arrival { cell, heading, at: board.tick().after(notice) };
        let is_choosy = attempt < TRIES / 2;
        let road = match attempt {
            _ if is_choosy => second + second / 2,
            // A maze, or a very small board, may have no straight second anywhere.
            _ if attempt == TRIES - 1 && !has_road(board, second) => 1,
            _ => second,
        };
        let is_clear = |cell: &_| board.is_open(*cell) && !(is_choosy && board.segments(*cell) > 0);
        let is_secluded = || {
            let reach = (second / 2).min(longest_road) as u16;
            board.snakes().all(|(_, snake)| grid.distance(snake.head(), cell) > reach)
                && board.arrivals().all(|(_, other)| grid.distance(other.cell, cell) > reach)
        };
        let is_good = board.is_free(cell)
            && grid.ray(cell, heading).take(road).take_while(is_clear).count() == road
            && (!is_choosy || is_secluded())
            && is_safe_to_arrive(board, rules, arrival);
        is_good.then_some(arrival)
    })
}

/// Whether the board has a straight run of `steps` without a wall anywhere.
fn has_road(board: &Board, steps: usize) -> bool {
    let runs = |cell, way| {
        board.grid().ray(cell, way).take(steps).take_while(|&next| board.is_open(next)).count() == steps
    };
    let mut open = board.grid().bounds().cells().filter(|&cell| board.is_open(cell));
    open.any(|cell| runs(cell, Direction::Right) || runs(cell, Direction::Down))
}
