//! The solo autopilot. It walks a puzzle's par route, and fills a bare board by following a cycle
//! through every cell, cutting corners only while that leaves plenty of the cycle free ahead.

use crate::game::par;
use serde::{Deserialize, Serialize};
use snake_protocol::rules::{Board, Cell, Closing, Direction, Grid, Growth, Rules, SeatId, Snake, Tick};

/// A shortcut leaves the snake's length free ahead of it, and this much more. To catch its tail it
/// would then have to find food on most of the steps that the tail needs to pass the cells it skipped.
const SPARE_CELLS: usize = 16;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
enum Plan {
    #[default]
    None,
    /// The moves still to make, the next one last.
    Route(Vec<Direction>),
    Cycle(Cycle),
}

/// A plan, and the tick and head cell for which it holds.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Autopilot {
    plan: Plan,
    expected: Option<(Tick, Cell)>,
}

impl Autopilot {
    /// The next move, if this is a game that it knows how to win.
    pub(super) fn steer(&mut self, board: &Board, rules: &Rules, seat: SeatId) -> Option<Direction> {
        let snake = board.snake(seat).filter(|_| board.snakes().count() == 1)?;
        if self.expected.take() != Some((board.tick(), snake.head())) {
            let is_bare = board.open_cells() == board.grid().area() && rules.closing == Closing::Never;
            self.plan = if par::applies(rules) {
                par::route(board, rules, seat).map_or(Plan::None, Plan::Route)
            } else if is_bare && rules.health == 0 {
                Cycle::along(board.grid(), snake).map_or(Plan::None, Plan::Cycle)
            } else {
                Plan::None
            };
        }
        let way = match &mut self.plan {
            Plan::None => None,
            Plan::Route(moves) => moves.pop(),
            Plan::Cycle(cycle) => cycle.steer(board, rules, snake),
        }?;
        self.expected = board.passage(snake.head(), way).map(|cell| (board.tick().after(1), cell));
        Some(way)
    }
}

/// Each cell's place in a cycle through the whole board, row by row.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Cycle(Vec<usize>);

impl Cycle {
    /// A cycle along which the snake's cells lie in order. There is none if both sides are odd.
    fn along(grid: &Grid, snake: &Snake) -> Option<Self> {
        let mut cycles =
            (0..16).filter_map(|variant| Self::comb(grid, [1, 2, 4, 8].map(|bit| variant & bit > 0)));
        cycles.find(|cycle| {
            let links = snake.cells.iter().zip(snake.cells.iter().skip(1));
            let span: usize = links.map(|(&front, &back)| cycle.steps(grid, back, front)).sum();
            span + 1 < grid.area()
        })
    }

    /// To and fro along every row but for its first cell, and home by the first column.
    fn comb(grid: &Grid, [transposed, flip_x, flip_y, backwards]: [bool; 4]) -> Option<Self> {
        let (width, height) = (usize::from(grid.width), usize::from(grid.height));
        let (across, rows) = if transposed { (height, width) } else { (width, height) };
        let place = |cell: Cell| {
            let x = usize::from(if flip_x { grid.width - 1 - cell.x } else { cell.x });
            let y = usize::from(if flip_y { grid.height - 1 - cell.y } else { cell.y });
            let (column, row) = if transposed { (y, x) } else { (x, y) };
            let place = match column {
                0 => grid.area() - 1 - row,
                _ if row.is_multiple_of(2) => row * (across - 1) + column - 1,
                _ => row * (across - 1) + across - 1 - column,
            };
            if backwards { grid.area() - 1 - place } else { place }
        };
        rows.is_multiple_of(2).then(|| Self(grid.bounds().cells().map(place).collect()))
    }

    /// Steps along the cycle from one cell to another. From a cell to itself is all the way round.
    fn steps(&self, grid: &Grid, from: Cell, to: Cell) -> usize {
        (self.0[grid.index(to)] + grid.area() - 1 - self.0[grid.index(from)]) % grid.area() + 1
    }

    fn steer(&self, board: &Board, rules: &Rules, snake: &Snake) -> Option<Direction> {
        let steps_to = |cell: Cell| self.steps(board.grid(), snake.head(), cell);
        let to_food = board.items().keys().map(|&food| steps_to(food)).min().unwrap_or(1);
        let spare = steps_to(*snake.cells.back()?).saturating_sub(snake.length() + SPARE_CELLS);
        let longest = if rules.growth == Growth::Food { to_food.min(spare).max(1) } else { 1 };
        let moves =
            Direction::ALL.into_iter().filter_map(|way| Some((way, board.passage(snake.head(), way)?)));
        let moves = moves.map(|(way, cell)| (way, steps_to(cell))).filter(|&(_, steps)| steps <= longest);
        moves.max_by_key(|&(_, steps)| steps).map(|(way, _)| way)
    }
}
