use crate::rules::*;
use crate::wire::{Diff, Snapshot};

const A: SeatId = SeatId(0);
const B: SeatId = SeatId(1);

fn hunt() -> Rules {
    built_in_mode("hunt").unwrap().clone()
}

/// A walled board on which each snake lies straight behind its head.
fn board(snakes: &[((u8, u8), Direction, u16)]) -> Board {
    let mut board = Board::new(Grid::plain(40, 20, false), Tick(0)).unwrap();
    for (seat, &(head, heading, length)) in (0..).map(SeatId).zip(snakes) {
        let behind = board.grid().ray(head.into(), heading.opposite());
        let cells = [head.into()].into_iter().chain(behind).take(length.into()).collect();
        board.apply(&Change::Spawn { seat, cells, heading, length: Some(length) }).unwrap();
    }
    board
}

/// Plays one tick as the server does, checks that its diff does the same, and returns that.
fn tick(board: &mut Board, held: &[SeatId], dash_turns: &[Option<Direction>]) -> Diff {
    let rules = hunt();
    let mut copy = Snapshot::of(board).board().unwrap();
    let dashers: Vec<_> = board.snakes().filter(|(_, it)| it.is_boosting).map(|(seat, _)| seat).collect();
    let mut journal = Journal::new(board);
    dash(&mut journal, &rules, dash_turns);
    step(&mut journal, &rules, &[]);
    for &seat in held {
        boost(&mut journal, &rules, seat, dashers.contains(&seat));
    }
    let diff = Diff::new(journal.tick(), journal.finish());
    diff.apply(&mut copy, |_, _| {}).unwrap();
    assert_eq!(&copy, board);
    diff
}

#[test]
fn boost_doubles_the_speed_and_drops_what_it_costs_until_nothing_is_left_to_pay() {
    let mut board = board(&[((6, 3), Direction::Right, 6), ((6, 9), Direction::Right, 6)]);
    for _ in 0..5 {
        tick(&mut board, &[A], &[]);
    }
    assert_eq!([A, B].map(|seat| board.snake(seat).unwrap().head().x), [15, 11]);
    for _ in 0..10 {
        tick(&mut board, &[A], &[]);
    }
    let snake = board.snake(A).unwrap();
    assert_eq!((snake.length(), snake.is_boosting, board.items().len()), (3, false, 3));
}

#[test]
fn a_dash_can_turn_and_cannot_jump_over_a_body() {
    let mut board = board(&[((6, 3), Direction::Right, 6), ((10, 4), Direction::Right, 9)]);
    tick(&mut board, &[A], &[]);
    let deaths: Vec<_> = tick(&mut board, &[A], &[Some(Direction::Down)]).deaths().collect();
    assert_eq!(deaths, [Death { seat: A, cause: Cause::Body, cell: Cell::new(7, 4), by: Some(B) }]);
}

#[test]
fn the_longer_head_wins_a_frontal_meeting_at_any_distance_and_speed() {
    for gap in 3..12 {
        for held in [&[][..], &[A], &[B], &[A, B]] {
            let mut board = board(&[((12, 3), Direction::Right, 12), ((12 + gap, 3), Direction::Left, 6)]);
            let deaths: Vec<_> =
                (0..8).flat_map(|_| tick(&mut board, held, &[]).deaths().collect::<Vec<_>>()).collect();
            let fates: Vec<_> = deaths.iter().map(|death| (death.seat, death.cause, death.by)).collect();
            assert_eq!(fates, [(B, Cause::Longer, Some(A))], "{gap} apart, {held:?} boosting");
        }
    }
}

#[test]
fn food_that_a_snake_left_adds_length_but_no_score() {
    let mut board = board(&[((6, 3), Direction::Right, 6)]);
    board.apply(&Change::Put { cell: Cell::new(7, 3), item: Item::Food, until: Some(Tick(9)) }).unwrap();
    board.apply(&Change::Put { cell: Cell::new(8, 3), item: Item::Food, until: None }).unwrap();
    tick(&mut board, &[], &[]);
    tick(&mut board, &[], &[]);
    assert_eq!((board.snake(A).unwrap().length(), board.tally(A).score), (8, 1));
}

#[test]
fn a_tap_counts_once_and_a_flood_of_switches_ends_as_the_last_one_says() {
    let mut queue = BoostQueue::default();
    for is_held in [true, false] {
        queue.push(BoostSwitch { tick: Tick(2), is_held });
    }
    assert_eq!([1, 2, 3].map(|tick| queue.take(Tick(tick))), [false, true, false]);
    for number in 0..1001 {
        queue.push(BoostSwitch { tick: Tick(9), is_held: number % 2 == 0 });
    }
    assert_eq!([9, 10].map(|tick| queue.take(Tick(tick))), [true, true]);
}
