//! The session against a scripted server, on a virtual clock with no delay.

mod party;
mod reconnecting;

use super::*;
use snake_protocol::rules::Direction::{Down, Right, Up};
use snake_protocol::rules::{Cause, Cell, Change, Death, Grid, Item, Micros, Steps};
use snake_protocol::wire::{Goodbye, Reason, Snapshot};

const ME: SeatId = SeatId(0);
const RIVAL: SeatId = SeatId(1);
const STEP_US: u64 = 100_000;

fn spawn(seat: SeatId, y: u8) -> Change {
    Change::Spawn { seat, cells: vec![Cell::new(2, y), Cell::new(1, y)], heading: Right, length: Some(2) }
}

/// Two snakes head right from column 2, with food two cells ahead of ours. Tick n is due at n steps.
fn joined() -> Session {
    let mut session = Session::new(Hello::default(), None);
    assert!(session.poll_dial(0));
    session.opened(0);
    let food = Change::Put { cell: Cell::new(4, 5), item: Item::Food, until: None };
    let changes = vec![Change::Pace { step_us: STEP_US as u32 }, spawn(ME, 5), spawn(RIVAL, 9), food];
    let mut rules = Rules::default();
    rules.step = Micros(STEP_US as u32);
    let board = Snapshot { grid: Grid::plain(20, 20, false), tick: Tick(0), changes };
    for message in [
        ServerMessage::Welcome(Welcome {
            room: RoomCode::from_number(0),
            token: "token".into(),
            time_us: 0,
            modes: vec![],
            maps: vec![],
        }),
        ServerMessage::Seats { seats: vec![ME], owner: false },
        ServerMessage::Snapshot(Box::new(Deal { mode: "test".into(), rules, par: None, board })),
        ServerMessage::Status(Status {
            phase: Phase::Playing,
            next_tick_us: Some(STEP_US),
            ..Status::default()
        }),
    ] {
        session.receive(message, 0);
    }
    session.update(0);
    events(&mut session);
    session
}

fn events(session: &mut Session) -> Vec<Event> {
    std::iter::from_fn(|| session.poll_event()).collect()
}

/// Draws a frame every 10 ms up to `until_us`.
fn run(session: &mut Session, until_us: u64) {
    for now_us in (session.link.updated_at().as_micros()..=until_us).step_by(10_000) {
        session.update(now_us);
    }
}

fn tick(session: &mut Session, number: u32, changes: Vec<Change>) {
    session.receive_at(ServerMessage::Tick(Diff::new(Tick(number), changes)), session.link.updated_at());
}

fn moves(mine: Direction, theirs: Direction) -> Change {
    Change::Move(Steps(vec![mine, theirs]))
}

fn head(session: &Session, seat: SeatId) -> Cell {
    session.view().unwrap().board.snake(seat).unwrap().head()
}

#[test]
fn the_head_answers_in_the_next_frame_and_turns_in_the_cell_shown() {
    let mut session = joined();
    run(&mut session, 120_000);
    assert_eq!(head(&session, ME), Cell::new(3, 5));
    session.press(0, Up, 125_000).unwrap();
    assert!(matches!(session.outbox.back(), Some(ClientMessage::Turn { tick: Tick(2), direction: Up, .. })));
    session.update(130_000);
    assert_eq!(session.view().unwrap().pose(ME).facing, Up);
    run(&mut session, 220_000);
    assert_eq!(head(&session, ME), Cell::new(3, 4));
}

#[test]
fn a_meal_is_reported_once_however_often_its_tick_is_replayed() {
    let mut session = joined();
    run(&mut session, 320_000);
    assert!(matches!(events(&mut session)[..], [Event::Ate { seat: ME, .. }]));
    tick(&mut session, 1, vec![moves(Right, Right)]);
    run(&mut session, 340_000);
    tick(&mut session, 2, vec![moves(Right, Right), Change::Eat { seat: ME, item: Item::Food, points: 1 }]);
    run(&mut session, 360_000);
    assert_eq!(events(&mut session), []);
}

#[test]
fn a_rivals_unforeseen_turn_is_eased_in() {
    let drawn = |session: &Session| {
        let view = session.view().unwrap();
        let (x, y) = view.head_position(view.board.snake(RIVAL).unwrap());
        let (dx, dy) = view.pose(RIVAL).drift;
        (x + dx, y + dy)
    };
    let mut session = joined();
    run(&mut session, 250_000);
    assert_eq!(session.view().unwrap().pose(RIVAL).unconfirmed, 2);
    let before = drawn(&session);
    tick(&mut session, 1, vec![moves(Right, Down)]);
    session.update(251_000);
    let after = drawn(&session);
    assert_eq!(head(&session, RIVAL), Cell::new(2, 11));
    assert!((after.0 - before.0).abs() + (after.1 - before.1).abs() < 0.1, "{before:?} to {after:?}");
    run(&mut session, 700_000);
    assert_eq!(session.view().unwrap().pose(RIVAL).drift, (0.0, 0.0));
}

#[test]
fn a_death_and_a_respawn_within_one_frame_both_apply_in_order() {
    let mut session = joined();
    tick(
        &mut session,
        1,
        vec![Change::Die(Death { seat: ME, cause: Cause::Wall, cell: Cell::new(2, 5), by: None })],
    );
    tick(&mut session, 2, vec![spawn(ME, 15)]);
    session.update(200_000);
    assert!(matches!(events(&mut session)[..], [Event::Died { .. }, Event::Spawned { seat: ME, .. }]));
    assert_eq!(head(&session, ME), Cell::new(2, 15));
}

#[test]
fn after_a_pause_in_drawing_only_the_death_that_the_player_comes_back_to_is_reported() {
    let death = |seat, y| Death { seat, cause: Cause::Wall, cell: Cell::new(2, y), by: None };
    for is_back in [false, true] {
        let mut session = joined();
        tick(&mut session, 1, vec![Change::Die(death(ME, 5))]);
        tick(&mut session, 2, vec![spawn(ME, 15)]);
        tick(&mut session, 3, vec![Change::Die(death(ME, 15)), Change::Die(death(RIVAL, 9))]);
        tick(&mut session, 4, is_back.then(|| spawn(ME, 12)).into_iter().collect());
        session.update_at(Moment::START + 2 * STALE);
        let body = vec![Cell::new(2, 15), Cell::new(1, 15)];
        let told = (!is_back).then_some(Event::Died { death: death(ME, 15), body });
        assert_eq!(events(&mut session), Vec::from_iter(told));
    }
}

#[test]
fn a_gap_or_a_wrong_check_sum_asks_once_for_the_board() {
    for (number, changes) in [(2, vec![]), (1, vec![Change::Check([0; 4])]), (1, vec![spawn(SeatId(200), 1)])]
    {
        let mut session = joined();
        tick(&mut session, number, changes);
        tick(&mut session, 9, vec![]);
        assert_eq!(session.outbox.iter().filter(|&message| *message == ClientMessage::Resync).count(), 1);
    }
}

#[test]
fn silence_freezes_the_picture_and_then_redials_with_the_token() {
    let mut session = joined();
    run(&mut session, 2_000_000);
    assert!(session.stats().poor);
    assert_eq!(session.view().unwrap().board.tick(), Tick(7));
    run(&mut session, 5_000_000);
    assert_eq!(session.state(), &LinkState::Reconnecting);
    assert!(session.poll_dial(5_000_000));
    session.opened(5_000_000);
    assert!(matches!(session.poll_send(), Some(ClientMessage::Hello(Hello { resume: Some(_), .. }))));
}

#[test]
fn a_page_that_slept_through_a_drop_still_tries_for_90_seconds() {
    let mut session = joined();
    session.receive(ServerMessage::Goodbye(Goodbye::new(Reason::Shutdown, "")), 0);
    let gives_up = |&second: &u64| {
        if session.poll_dial(second * 1_000_000) {
            session.closed(Failure::NothingListening, second * 1_000_000);
        }
        matches!(session.state(), LinkState::Ended(_))
    };
    assert!(matches!((600..700).find(gives_up), Some(690..=693)));
}

#[test]
fn the_review_says_how_late_a_fatal_turn_came() {
    let mut session = joined();
    run(&mut session, 120_000);
    let sequence = session.press(0, Up, 120_000).unwrap();
    tick(&mut session, 1, vec![moves(Right, Right)]);
    let death = Death { seat: ME, cause: Cause::Body, cell: Cell::new(4, 5), by: Some(RIVAL) };
    tick(&mut session, 2, vec![moves(Right, Right), Change::Die(death)]);
    session.receive(ServerMessage::Answer { sequence, early_ms: 60 }, 300_000);

    let review = session.review(ME).unwrap();
    assert_eq!((review.death, review.late_ms(), review.frames.len()), (death, Some(40), 3));
    assert_eq!((review.presses[0].pressed_in, review.presses[0].applied_in), (Cell::new(3, 5), None));
    assert_eq!(session.stats().late_turns, 1);
}

#[test]
fn a_guest_whose_room_is_gone_gives_the_owner_time_and_then_creates_it_as_it_last_was() {
    let mut session = joined();
    let latest = Setup { mode: "trail".into(), ..Setup::default() };
    let room = session.room();
    session.receive(ServerMessage::Roster(Roster { setup: latest.clone(), ..Roster::default() }), 0);
    let mut hellos = Vec::new();
    let mut now_us = 0;
    for reason in [Reason::Shutdown, Reason::Expired, Reason::NoSuchRoom] {
        session.receive(ServerMessage::Goodbye(Goodbye::new(reason, "")), now_us);
        now_us = (now_us..).step_by(100_000).find(|&now_us| session.poll_dial(now_us)).unwrap();
        session.opened(now_us);
        let Some(ClientMessage::Hello(hello)) = session.poll_send() else { panic!("no hello") };
        hellos.push((now_us / 100_000, hello.resume.is_some(), hello.create));
    }
    assert_eq!(hellos, [(1, true, None), (1, false, None), (36, false, Some(latest))]);
    assert_eq!(session.room(), room);
}
