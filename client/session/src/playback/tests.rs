use super::*;
use crate::net::{Connection, Incoming, Transport};
use crate::{Failure, LinkState};
use snake_protocol::rules::{Board, Cell, Change, Direction, Grid, Item, MAX_SIDE, Rules, SeatId, Steps};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Deal, Diff, Hello, ReplayWriter, ServerMessage, Snapshot};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

const SEAT: SeatId = SeatId(0);

fn largest_grid() -> Grid {
    Grid::plain(MAX_SIDE, MAX_SIDE, true)
}

/// The largest board with one snake of this length, and then so many ticks that each have the same changes.
fn game(length: Option<u16>, changes: &[Change], ticks: u32) -> impl Iterator<Item = ServerMessage> {
    let mut board = Board::new(largest_grid(), Tick(0)).unwrap();
    let cells = vec![Cell::new(0, 0)];
    board.apply(&Change::Spawn { seat: SEAT, cells, heading: Direction::Right, length }).unwrap();
    let deal = Deal { mode: "test".into(), rules: Rules::default(), par: None, board: Snapshot::of(&board) };
    let ticks = (1..=ticks).map(|tick| ServerMessage::Tick(Diff::new(Tick(tick), changes.to_vec())));
    std::iter::once(ServerMessage::Snapshot(Box::new(deal))).chain(ticks)
}

fn file_of(messages: impl Iterator<Item = ServerMessage>) -> Vec<u8> {
    let mut writer = ReplayWriter::default();
    for message in messages {
        writer.push(&message);
    }
    writer.take_piece(0).unwrap()
}

fn step() -> Change {
    Change::Move(Steps(vec![Direction::Right]))
}

fn hazards_everywhere() -> Change {
    Change::Hazard { area: largest_grid().bounds(), layers: 1 }
}

/// Ticks that are valid, but that no game has.
fn absurd_ticks() -> [Vec<Change>; 4] {
    [
        vec![hazards_everywhere(); 10_000],
        vec![Change::Path { seat: SEAT, steps: Steps(vec![Direction::Right; 255]) }; 200],
        vec![Change::Eat { seat: SEAT, item: Item::Food, points: 1 }; 10_000],
        vec![Change::Pace { step_us: 0 }; 1_000_000],
    ]
}

#[test]
fn a_valid_file_that_asks_for_too_much_is_refused() {
    for changes in absurd_ticks() {
        let file = file_of(game(None, &changes, 1));
        assert_eq!(Playback::open(&file).err(), Some(ReplayError::TooCostly), "{:?}", changes[0]);
    }
    let spread_over_ticks = file_of(game(None, &[hazards_everywhere()], 6000));
    assert!(spread_over_ticks.len() < 64_000);
    assert_eq!(Playback::open(&spread_over_ticks).err(), Some(ReplayError::TooCostly));
}

#[test]
fn the_longest_file_plays_and_takes_little_more_memory_than_its_bytes() {
    let file = file_of(game(Some(3), &[], 2_000_000));
    assert!(file.len() > 8_000_000);
    let mut playback = Playback::open(&file).unwrap();
    assert!(playback.index.size() < 3 * file.len());
    playback.seek(usize::MAX);
    assert_eq!(playback.view().board.tick(), Tick(2_000_000));
}

#[test]
fn a_long_game_on_a_board_full_of_hazards_still_plays() {
    let mut messages: Vec<_> = game(Some(3), &[hazards_everywhere()], 1).collect();
    let mut playback = Playback::open(&file_of(messages.iter().cloned())).unwrap();
    playback.seek(1);
    let mut board = playback.view().board.clone();
    for tick in (2..=600).map(Tick) {
        Diff::new(tick, vec![step()]).apply(&mut board, |_, _| {}).unwrap();
        messages.push(ServerMessage::Tick(Diff::new(tick, vec![step(), Change::Check(board.check_sum())])));
    }
    assert_eq!(Playback::open(&file_of(messages.into_iter())).unwrap().position(), (0, 600));
}

#[test]
fn a_seek_in_either_direction_shows_that_frame() {
    let mut playback = Playback::open(&file_of(game(Some(3), &[step()], 100_000))).unwrap();
    assert!(playback.index.keyframe_before(99_999).frame > 50_000);
    for frame in [100_000, 0, 70_001, 70_000, 1, 31_415, 31_416] {
        playback.seek(frame);
        let board = &playback.view().board;
        assert_eq!(board.tick(), Tick(frame as u32));
        assert_eq!(usize::from(board.snake(SEAT).unwrap().head().x), frame % usize::from(MAX_SIDE));
    }
}

type Backlog = Rc<RefCell<VecDeque<Incoming>>>;

/// A server that has already sent everything.
struct Recorded(Backlog);

impl Transport for Recorded {
    fn send(&mut self, _bytes: Vec<u8>) {}

    fn poll(&mut self) -> Option<Incoming> {
        self.0.borrow_mut().pop_front()
    }
}

/// Runs one frame of a client that has been sent these messages.
fn receive(messages: impl Iterator<Item = ServerMessage>) -> (Connection, Backlog) {
    let backlog = Backlog::new(RefCell::new([Incoming::Opened].into()));
    for message in messages {
        backlog
            .borrow_mut()
            .push_back(Incoming::Message { bytes: Encoding::Binary.encode(&message), age_us: 0 });
    }
    let sent = backlog.clone();
    let dial = move |_: &str| -> Box<dyn Transport> { Box::new(Recorded(sent.clone())) };
    let mut connection = Connection::new(dial, &"127.0.0.1".parse().unwrap(), Hello::default());
    // The first update dials.
    connection.update_at(Moment::START);
    connection.update_at(Moment::START);
    (connection, backlog)
}

#[test]
fn a_server_that_asks_for_too_much_is_left() {
    for changes in absurd_ticks() {
        let (connection, _) = receive(game(None, &changes, 1));
        let state = connection.session.state();
        assert!(matches!(state, LinkState::Ended(Failure::Garbled(_))), "{:?}: {state:?}", changes[0]);
    }
}

#[test]
fn a_frame_takes_in_a_long_backlog_of_ordinary_ticks_but_only_a_few_costly_ones() {
    let (_, backlog) = receive(game(Some(3), &[step()], 4000));
    assert_eq!(backlog.borrow().len(), 0);
    let (_, backlog) = receive(game(Some(3), &[hazards_everywhere()], 4000));
    assert!(backlog.borrow().len() > 3980);
}
