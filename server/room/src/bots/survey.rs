//! What a bot can find out about the board: three breadth-first searches, each with a bound.

use snake_protocol::rules::{Board, Cell, Clock, Direction, Format, Ground, Rules, SeatId, Snake};

/// Bodies further than this from a bot's head are taken to stay where they are.
const SIGHT: usize = 10;

/// The board from one seat.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) board: &'a Board,
    pub(super) rules: &'a Rules,
    pub(super) seat: SeatId,
    pub(super) snake: &'a Snake,
    pub(super) allies: &'a [SeatId],
}

impl<'a> View<'a> {
    /// Whether the game is a fight in real time. The classics are won by eating, and Battlesnake's games by care.
    pub(super) fn is_fight(&self) -> bool {
        self.rules.format != Format::Game && self.rules.clock == Clock::Steady
    }

    /// The snakes that are neither this one nor on its team.
    pub(super) fn rivals(self) -> impl Iterator<Item = (SeatId, &'a Snake)> {
        self.board.snakes().filter(move |(seat, _)| *seat != self.seat && !self.allies.contains(seat))
    }

    /// Whether a cell is about to be wall, or costs health.
    pub(super) fn is_harmful(&self, cell: Cell) -> bool {
        self.board.ground(cell) == Ground::Closing
            || (self.rules.health > 0 && self.board.hazards().contains_key(&cell))
    }

    /// The cells that one step from `cell` leads to. None leads from lasting floor onto closing floor.
    fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let is_closing = |cell| self.board.ground(cell) == Ground::Closing;
        let escapes = is_closing(cell);
        let exits = Direction::ALL.into_iter().filter_map(move |way| self.board.passage(cell, way));
        exits.filter(move |&next| escapes || !is_closing(next))
    }
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    cell: Cell,
    /// The step on which a head gets there.
    step: u16,
    /// Whose head, or which earlier visit led there: each search has its own use for it.
    source: u16,
}

/// Working memory for the searches, kept from step to step so that they allocate nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    /// For cells under a body in sight, the first step on which a head may enter.
    clears_on: Vec<u16>,
    seen: Vec<bool>,
    visits: Vec<Visit>,
    /// Cells that were still covered when a search got to them.
    postponed: Vec<Cell>,
}

impl Survey {
    /// Notes when the bodies nearby will have moved on.
    pub(super) fn look(&mut self, view: View) {
        let grid = view.board.grid();
        self.clears_on.clear();
        self.clears_on.resize(grid.area(), 0);
        for (seat, snake) in view.board.snakes() {
            if usize::from(grid.distance(snake.head(), view.snake.head())) > SIGHT + snake.cells.len() {
                continue;
            }
            for (position, &cell) in snake.cells.iter().enumerate() {
                let moves = snake.moves_to_leave(position);
                // A rival may eat, and then its tail is a step late.
                let delay = usize::from(view.rules.solid_tails) + usize::from(seat != view.seat && moves > 1);
                let step = u16::try_from(moves.saturating_add(delay)).unwrap_or(u16::MAX);
                let known = &mut self.clears_on[grid.index(cell)];
                *known = step.max(*known);
            }
        }
    }

    /// Whether no body that is on the board now will be on `cell` in that step.
    pub(super) fn is_clear(&self, board: &Board, cell: Cell, step: u16) -> bool {
        board.segments(cell) == 0 || (1..=step).contains(&self.clears_on[board.grid().index(cell)])
    }

    fn restart(&mut self, board: &Board) {
        self.seen.clear();
        self.seen.resize(board.grid().area(), false);
        self.visits.clear();
        self.postponed.clear();
    }

    /// Queues a visit if its cell is new to this search and clear by then.
    fn visit(&mut self, board: &Board, visit: Visit) -> bool {
        let index = board.grid().index(visit.cell);
        let is_new = !self.seen[index] && self.is_clear(board, visit.cell, visit.step);
        if is_new {
            self.seen[index] = true;
            self.visits.push(visit);
        }
        is_new
    }

    /// How many lasting cells, up to `enough`, a snake has to move in after stepping on `first`.
    pub(super) fn room(&mut self, view: View, first: Cell, enough: usize) -> usize {
        let board = view.board;
        self.restart(board);
        self.visit(board, Visit { cell: first, step: 1, source: 0 });
        let (mut next, mut room) = (0, 0);
        while room < enough && next < 2 * enough {
            if next == self.visits.len() {
                // By winding through the room that it has, it can wait for a tail to open more.
                let step = (room * 3 / 4) as u16;
                for index in 0..self.postponed.len() {
                    self.visit(board, Visit { cell: self.postponed[index], step, source: 0 });
                }
            }
            let Some(&Visit { cell, step, .. }) = self.visits.get(next) else { break };
            next += 1;
            room += usize::from(board.ground(cell) != Ground::Closing);
            for cell in view.exits(cell) {
                if !self.visit(board, Visit { cell, step: step + 1, source: 0 }) && board.segments(cell) > 0 {
                    self.postponed.push(cell);
                }
            }
        }
        room
    }

    /// Of the `budget` cells nearest to the two heads, how many this snake reaches first after stepping
    /// on `first`, and how many the rival does. A tie goes to the one that would survive it.
    pub(super) fn shares(&mut self, view: View, first: Cell, rival: &Snake, budget: usize) -> [usize; 2] {
        let board = view.board;
        self.restart(board);
        let own = Visit { cell: first, step: 1, source: 0 };
        if view.snake.length() > rival.length() {
            self.visit(board, own);
        }
        for cell in view.exits(rival.head()).filter(|&cell| cell != first) {
            self.visit(board, Visit { cell, step: 1, source: 1 });
        }
        self.visit(board, own);
        let mut shares = [0, 0];
        for next in 0..budget {
            let Some(&Visit { cell, step, source }) = self.visits.get(next) else { break };
            shares[usize::from(source)] += usize::from(board.ground(cell) != Ground::Closing);
            for cell in view.exits(cell) {
                self.visit(board, Visit { cell, step: step + 1, source });
            }
        }
        shares
    }

    /// Fills `path` with the cells on the way to the nearest goal among `budget` cells, the goal first.
    pub(super) fn find(
        &mut self,
        view: View,
        budget: usize,
        is_goal: impl Fn(Cell, u16) -> bool,
        path: &mut Vec<Cell>,
    ) {
        let (board, head) = (view.board, view.snake.head());
        path.clear();
        self.restart(board);
        self.seen[board.grid().index(head)] = true;
        self.visits.push(Visit { cell: head, step: 0, source: 0 });
        for next in 0..budget {
            let Some(&Visit { cell, step, .. }) = self.visits.get(next) else { break };
            if next > 0 && is_goal(cell, step) {
                let back = std::iter::successors(Some(next), |&at| Some(self.visits[at].source.into()));
                path.extend(back.take_while(|&at| at > 0).map(|at| self.visits[at].cell));
                break;
            }
            let is_harmed = view.is_harmful(cell);
            for cell in view.exits(cell).filter(|&exit| is_harmed || !view.is_harmful(exit)) {
                self.visit(board, Visit { cell, step: step + 1, source: next as u16 });
            }
        }
    }
}
