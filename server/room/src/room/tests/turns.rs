//! Which turns count, and when.

use super::*;

#[test]
fn a_turn_that_names_another_connections_seat_is_refused() {
    let mut table = Table::of("arena", &[ADA, BOB]);
    table.until(|table| table.snake(0).is_some());
    let (_, heading) = table.snake(0).unwrap();
    table.turn(BOB, 0, heading.turned(1));
    table.wait(SECOND / 2);
    assert_eq!(table.denials(), [(BOB, Reason::NotYours)]);
    assert_eq!(table.snake(0).unwrap().1, heading);
}

#[test]
fn an_answer_says_how_long_before_the_next_tick_a_turn_came() {
    let mut table = Table::of("arena", &[ADA]);
    table.wait(millis(1030));
    table.inboxes.clear();
    table.turn(ADA, 0, Direction::Up);
    assert!(table.inbox(ADA).is_empty());
    table.wait(millis(70));
    assert!(matches!(
        table.inbox(ADA),
        [ServerMessage::Answer { sequence: 9, early_ms: 70 }, ServerMessage::Tick(_)]
    ));
}

#[test]
fn a_turn_pressed_while_paused_is_forgotten_and_play_resumes_after_a_countdown() {
    let mut table = Table::of("endless", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    table.until_phase(Phase::Playing);
    table.say(ADA, ClientMessage::Pause(true));
    let (head, heading) = table.snake(0).unwrap();
    table.turn(ADA, 0, Direction::Up);
    table.wait(5 * SECOND);
    table.say(ADA, ClientMessage::Pause(false));
    table.wait(SECOND);
    assert_eq!((table.status().phase, table.snake(0)), (Phase::Countdown, Some((head, Direction::Right))));
    table.until_phase(Phase::Playing);
    assert_eq!(table.snake(0), Some((Cell::new(head.x + 1, head.y), heading)));
}

#[test]
fn the_puzzle_steps_once_for_each_key_and_never_by_itself() {
    let mut table = Table::of("puzzle", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    for (direction, head) in [
        (Direction::Right, (4, 3)),
        (Direction::Right, (5, 3)),
        (Direction::Left, (5, 3)),
        (Direction::Up, (5, 2)),
    ] {
        table.turn(ADA, 0, direction);
        table.wait(60 * SECOND);
        assert_eq!(table.snake(0).unwrap().0, head.into());
    }
}

#[test]
fn a_turn_that_was_pressed_on_an_earlier_board_is_ignored() {
    let mut table = Table::of("puzzle", &[ADA]);
    table.say(ADA, ClientMessage::Ready(true));
    let (seat, direction) = (SeatId(0), Direction::Up);
    table.say(ADA, ClientMessage::Turn { seat, sequence: 0, tick: Tick(1), direction, seen: Tick(5) });
    assert_eq!(table.inbox(ADA).last(), Some(&ServerMessage::Pong { sequence: 0, time_us: 0 }));
    table.wait(SECOND);
    assert_eq!(table.room.board().tick(), Tick(0));
    table.turn(ADA, 0, direction);
    table.wait(SECOND);
    assert_eq!(table.room.board().tick(), Tick(1));
}
