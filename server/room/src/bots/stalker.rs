//! Catching a rival that only goes round in a circle. Every bot does it, so that nobody wins by waiting.

use super::survey::View;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Cell, Direction, SeatId, Snake};

/// The longest circle that is noticed, in cells.
const LONGEST_CIRCLE: usize = 48;
/// A rival is circling once it has repeated so many cells of its own track.
const PROOF: usize = 8;

/// Watches one rival at a time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stalker {
    watched: Option<SeatId>,
    /// Where its head has been, the latest last.
    track: Vec<Cell>,
}

impl Stalker {
    /// The way to go to get in the path of a rival that circles, if there is one.
    pub(super) fn steer(&mut self, view: View) -> Option<Direction> {
        let rival = self.watch(view)?;
        let Some(circle) = self.circle() else {
            if self.track.len() >= LONGEST_CIRCLE + PROOF {
                self.turn_to_next(view);
            }
            return None;
        };
        let way = intercept(view, rival, circle);
        self.track.drain(..self.track.len().saturating_sub(LONGEST_CIRCLE + PROOF));
        way
    }

    fn watch<'a>(&mut self, view: View<'a>) -> Option<&'a Snake> {
        if self.watched.is_none_or(|seat| view.board.snake(seat).is_none()) {
            self.turn_to_next(view);
        }
        let rival = view.board.snake(self.watched?)?;
        if self.track.last() != Some(&rival.head()) {
            self.track.push(rival.head());
        }
        Some(rival)
    }

    /// Each bot begins with the seat after its own, so that between them they watch everyone.
    fn turn_to_next(&mut self, view: View) {
        let last = self.watched.unwrap_or(view.seat);
        self.watched = view.rivals().map(|(seat, _)| seat).min_by_key(|&seat| (seat <= last, seat));
        self.track.clear();
    }

    /// The cells that the rival is going to cross, over and over, the next one first.
    fn circle(&self) -> Option<&[Cell]> {
        let latest = self.track.last_chunk::<PROOF>()?;
        let repeats_after =
            |cells: &usize| self.track[..self.track.len().saturating_sub(*cells)].ends_with(latest);
        (4..=LONGEST_CIRCLE).find(repeats_after).map(|cells| &self.track[self.track.len() - cells..])
    }
}

/// Makes for the first cell at which this snake can meet the rival's head and win, or get there just before it.
fn intercept(view: View, rival: &Snake, circle: &[Cell]) -> Option<Direction> {
    let View { board, rules, snake, .. } = view;
    let (grid, head) = (board.grid(), snake.head());
    let rival_after = |steps: usize| circle[(steps - 1) % circle.len()];
    let wins = rules.wins_head_on(snake, rival);
    let gap = circle.len().saturating_sub(rival.length());
    let leads = usize::from(!wins)..=gap.min(snake.length() - 1).min(2);
    let mut goals = (1..usize::from(grid.width) + usize::from(grid.height) + circle.len())
        .flat_map(|steps| leads.clone().map(move |lead| (steps, rival_after(steps + lead))));
    let exits = || {
        let ways = [0, 1, 3].map(|quarters| snake.heading.turned(quarters));
        let exits = ways.into_iter().filter_map(|way| Some((way, board.passage(head, way)?)));
        exits.filter(|&(_, cell)| {
            board.segments(cell) == 0 && !view.is_harmful(cell) && (wins || cell != rival_after(1))
        })
    };
    goals.find_map(|(steps, goal)| {
        let (way, cell) = exits().min_by_key(|&(_, cell)| grid.distance(cell, goal))?;
        (usize::from(grid.distance(cell, goal)) + 1 == steps).then_some(way)
    })
}
