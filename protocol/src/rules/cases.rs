//! Situations that other Snake games got wrong, and the finer points of the step.

use super::Direction::{Down, Left, Right, Up};
use super::*;
use crate::wire::{Diff, Snapshot};

/// A board with one turn queue a seat.
struct Table {
    rules: Rules,
    board: Board,
    queues: Vec<TurnQueue>,
    deaths: Vec<Death>,
}

impl Table {
    fn new(grid: Grid, snakes: &[(&[(u8, u8)], Direction)]) -> Self {
        let mut board = Board::new(grid, Tick(0)).unwrap();
        for (seat, &(cells, heading)) in (0..).map(SeatId).zip(snakes) {
            let length = Some(cells.len() as u16);
            board
                .apply(&Change::Spawn {
                    seat,
                    cells: cells.iter().map(|&c| c.into()).collect(),
                    heading,
                    length,
                })
                .unwrap();
        }
        Self {
            rules: Rules::default(),
            board,
            queues: vec![TurnQueue::default(); snakes.len()],
            deaths: Vec::new(),
        }
    }

    fn open(snakes: &[(&[(u8, u8)], Direction)]) -> Self {
        Self::new(Grid::plain(12, 12, false), snakes)
    }

    fn put(&mut self, cell: (u8, u8), item: Item) {
        self.board.apply(&Change::Put { cell: cell.into(), item, until: None }).unwrap();
    }

    /// Presses keys as the client does.
    fn press(&mut self, directions: &[Direction]) {
        for &direction in directions {
            if let Some(tick) = self.queues[0].stamp(&self.board, &self.rules, SeatId(0), direction) {
                self.queues[0].push(Turn { sequence: 0, tick, direction });
            }
        }
    }

    /// Sends turns as a program might, unfiltered.
    fn send(&mut self, turns: &[(u32, Direction)]) {
        for &(tick, direction) in turns {
            self.queues[0].push(Turn { sequence: 0, tick: Tick(tick), direction });
        }
    }

    /// Plays some steps, and returns where the first snake's head was after each that it survived.
    fn play(&mut self, steps: usize) -> Vec<(u8, u8)> {
        let mut heads = Vec::new();
        for _ in 0..steps {
            let seats = (0..).map(SeatId).zip(&mut self.queues);
            let turns: Vec<_> = seats
                .map(|(seat, queue)| Some(queue.take(&self.board, &self.rules, seat)?.direction))
                .collect();
            let mut copy = Snapshot::of(&self.board).board().unwrap();
            let mut journal = Journal::new(&mut self.board);
            step(&mut journal, &self.rules, &turns);
            let diff = Diff::new(journal.tick(), journal.finish());
            diff.apply(&mut copy, |_, _| {}).unwrap();
            assert_eq!(copy, self.board);
            self.deaths.extend(diff.deaths());
            if let Some(snake) = self.board.snake(SeatId(0)) {
                heads.push(<(u8, u8)>::from(snake.head()));
            }
        }
        heads
    }

    fn causes(&self) -> Vec<(u8, Cause)> {
        self.deaths.iter().map(|death| (death.seat.0, death.cause)).collect()
    }
}

const HEADING_RIGHT: (&[(u8, u8)], Direction) = (&[(5, 5), (4, 5), (3, 5)], Right);
const SQUARE: (&[(u8, u8)], Direction) = (&[(1, 1), (2, 1), (2, 2), (1, 2)], Left);

#[test]
fn two_quick_presses_make_a_u_turn() {
    let mut pressed = Table::open(&[HEADING_RIGHT]);
    let mut sent = Table::open(&[HEADING_RIGHT]);
    pressed.press(&[Up, Left]);
    sent.send(&[(1, Up), (1, Left)]);
    assert_eq!(pressed.play(2), [(5, 4), (4, 4)]);
    assert_eq!(sent.play(2), [(5, 4), (4, 4)]);
}

#[test]
fn ten_turns_in_one_step_are_cut_to_what_the_queue_holds() {
    let mut pressed = Table::open(&[HEADING_RIGHT]);
    let mut sent = Table::open(&[HEADING_RIGHT]);
    pressed.press(&[Up, Right].repeat(5));
    sent.send(&[(1, Up), (1, Right)].repeat(5));
    assert_eq!(pressed.play(4), [(5, 4), (6, 4), (7, 4), (8, 4)]);
    assert_eq!(sent.play(4), [(5, 4), (6, 4), (7, 4), (8, 4)]);
}

#[test]
fn an_opposite_press_corrects_a_slip() {
    let mut table = Table::open(&[HEADING_RIGHT]);
    table.press(&[Up, Down]);
    assert_eq!(table.play(2), [(5, 6), (5, 7)]);
}

#[test]
fn where_a_repeat_is_a_move_a_press_against_it_is_still_a_reversal() {
    let mut table = Table::open(&[HEADING_RIGHT]);
    table.rules.clock = Clock::Moves;
    table.rules.fatal_reversal = true;
    table.press(&[Right, Left]);
    assert_eq!((table.play(1), table.causes()), (vec![(6, 5)], vec![]));
}

#[test]
fn turns_that_arrive_together_after_a_stall_take_a_step_each() {
    let mut table = Table::open(&[(&[(5, 9), (5, 10), (5, 11)], Up)]);
    table.play(8);
    table.send(&[(1, Right), (3, Down), (5, Right), (7, Up)]);
    assert_eq!(table.play(4), [(6, 1), (6, 2), (7, 2), (7, 1)]);
}

#[test]
fn an_early_turn_waits_for_its_tick() {
    let mut table = Table::open(&[HEADING_RIGHT]);
    table.send(&[(3, Up)]);
    assert_eq!(table.play(3), [(6, 5), (7, 5), (7, 4)]);
}

#[test]
fn a_reversal_onto_the_neck_is_ignored() {
    let mut table = Table::open(&[(&[(2, 1), (1, 1)], Right)]);
    table.press(&[Left]);
    table.send(&[(1, Left)]);
    assert_eq!(table.play(1), [(3, 1)]);
}

#[test]
fn a_head_alone_may_reverse() {
    let mut table = Table::open(&[(&[(2, 1)], Right)]);
    table.press(&[Left]);
    assert_eq!(table.play(1), [(1, 1)]);
}

#[test]
fn a_snake_may_chase_its_tail_unless_it_grows_or_tails_are_solid() {
    let circle = |prepare: fn(&mut Table)| {
        let mut table = Table::open(&[SQUARE]);
        prepare(&mut table);
        table.send(&[(1, Down), (2, Right), (3, Up), (4, Left)]);
        (table.play(4).len(), table.causes())
    };
    let died = (0, vec![(0, Cause::Itself)]);
    assert_eq!(circle(|_| {}), (4, vec![]));
    assert_eq!(circle(|table| table.rules.solid_tails = true), died);
    assert_eq!(
        circle(|table| table.board.apply(&Change::Resize { seat: SeatId(0), length: Some(5) }).unwrap()),
        died
    );
}

#[test]
fn every_edge_wraps_in_the_same_step() {
    for (from, heading, to) in
        [((3, 0), Up, (3, 2)), ((3, 2), Down, (3, 0)), ((0, 1), Left, (7, 1)), ((7, 1), Right, (0, 1))]
    {
        assert_eq!(Table::new(Grid::plain(8, 3, true), &[(&[from], heading)]).play(1), [to]);
    }
}

#[test]
fn a_head_leaves_a_portal_by_its_twin() {
    let grid = Grid { portals: vec![[Cell::new(6, 5), Cell::new(2, 9)]], ..Grid::plain(12, 12, false) };
    assert_eq!(Table::new(grid, &[HEADING_RIGHT]).play(2), [(3, 9), (4, 9)]);
}

#[test]
fn eating_the_last_free_cell_wins_at_once_and_covers_the_board() {
    let body = [(1, 2), (0, 2), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0), (0, 0)];
    let mut table = Table::new(Grid::plain(3, 3, false), &[(&body, Right)]);
    table.put((2, 2), Item::Food);
    assert!(!table.rules.is_won(&table.board));
    table.play(1);
    let snake = table.board.snake(SeatId(0)).unwrap();
    assert!(table.rules.is_won(&table.board));
    assert_eq!((snake.cells.len(), snake.length()), (9, 9));
}

#[test]
fn equal_heads_in_one_cell_both_die_in_either_seat_order() {
    let (left, right): (&[_], &[_]) = (&[(1, 1), (0, 1)], &[(3, 1), (4, 1)]);
    for snakes in [[(left, Right), (right, Left)], [(right, Left), (left, Right)]] {
        let mut table = Table::open(&snakes);
        table.play(1);
        assert_eq!(table.causes(), [(0, Cause::HeadOn), (1, Cause::HeadOn)]);
    }
}

#[test]
fn the_head_on_rule_says_whether_the_longer_lives() {
    for (head_on, causes) in [
        (HeadOn::Longer, vec![(1, Cause::Longer)]),
        (HeadOn::All, vec![(0, Cause::HeadOn), (1, Cause::HeadOn)]),
    ] {
        let mut table = Table::open(&[HEADING_RIGHT, (&[(7, 5), (8, 5)], Left)]);
        table.rules.head_on = head_on;
        table.play(1);
        assert_eq!(table.causes(), causes);
        assert_eq!(
            table.deaths.last().map(|death| (death.cell, death.by)),
            Some((Cell::new(6, 5), Some(SeatId(0))))
        );
    }
}

#[test]
fn heads_that_swap_cells_both_die_at_any_length() {
    for (a, b) in [(1, 1), (1, 2), (2, 2)] {
        let mut table = Table::open(&[(&[(2, 1), (1, 1)][..a], Right), (&[(3, 1), (4, 1)][..b], Left)]);
        table.play(1);
        assert_eq!(table.causes(), [(0, Cause::Swap), (1, Cause::Swap)]);
    }
}

#[test]
fn items_score_shorten_and_let_a_snake_pass() {
    let long: Vec<_> = (0..8).map(|y| (9, 9 - y)).collect();
    let mut table = Table::open(&[HEADING_RIGHT, (&long, Down)]);
    table.put((6, 5), Item::Golden);
    table.put((7, 5), Item::Ghost);
    table.put((9, 10), Item::Scissors);
    table.play(2);
    assert_eq!(table.board.tally(SeatId(0)), Tally { score: 5, foods: 1 });
    assert_eq!(table.board.snake(SeatId(1)).unwrap().length(), 4);

    let mut table = Table::open(&[HEADING_RIGHT, (&[(7, 4), (7, 5), (7, 6), (7, 7), (7, 8)], Up)]);
    table.put((6, 5), Item::Ghost);
    assert_eq!(table.play(3), [(6, 5), (7, 5), (8, 5)]);
}

#[test]
fn a_snake_with_no_legal_move_loses_at_once_where_the_rules_say_so() {
    let mut table = Table::open(&[(&[(1, 0), (1, 1), (0, 1), (0, 2)], Left)]);
    table.board.apply(&Change::Resize { seat: SeatId(0), length: None }).unwrap();
    table.rules.trapped_loses = true;
    table.play(1);
    assert_eq!(table.causes(), [(0, Cause::Trapped)]);
}

#[test]
fn prediction_holds_a_crashing_head_at_the_obstacle() {
    let table = Table::open(&[(&[(10, 5), (9, 5)], Right)]);
    let mut predicted = table.board.clone();
    for turn in [None, None, Some(Up)] {
        predict_step(&mut predicted, &table.board, &table.rules, &[turn]);
    }
    assert_eq!(predicted.snake(SeatId(0)).map(Snake::head), Some(Cell::new(11, 5)));
}
