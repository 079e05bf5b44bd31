//! The real window keeps its place through a silent link and a restart.

use crate::desk::Desk;
use snake_protocol::rules::{Board, SeatId};
use snake_protocol::time::Moment;
use snake_protocol::wire::Hello;
use snake_session::net::{Connection, Invite, dial};
use snake_session::{Event, Session};
use snake_tests::{DelayingProxy, ServerProcess};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(90);

/// A client that watches the window's room over a sound link.
pub(crate) struct Witness {
    pub connection: Connection,
    began: Instant,
    deaths: usize,
}

impl Witness {
    pub(crate) fn new(room: &Invite) -> Self {
        Self { connection: Connection::new(dial, room, Hello::default()), began: Instant::now(), deaths: 0 }
    }

    pub(crate) fn wait(&mut self, what: &str, done: impl Fn(&Session) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !done(&self.connection.session) {
            assert!(Instant::now() < deadline, "no {what}");
            std::thread::sleep(Duration::from_millis(5));
            self.connection.update_at(Moment::START + self.began.elapsed());
            while let Some(event) = self.connection.session.poll_event() {
                self.deaths += usize::from(matches!(event, Event::Died { .. }));
            }
        }
    }
}

/// How many steps the first snake has left before the edge, if it goes straight on.
fn steps_to_wall(board: &Board) -> Option<usize> {
    let snake = board.snake(SeatId(0))?;
    Some(std::iter::successors(Some(snake.head()), |&cell| board.grid().beside(cell, snake.heading)).count())
}

fn tick(session: &Session) -> u32 {
    session.confirmed().map_or(0, |(board, _)| board.tick().0)
}

#[test]
#[ignore = "needs Xvfb"]
fn a_snake_outlives_ten_seconds_of_silence_that_begin_a_second_and_a_half_from_a_wall() {
    let folder = tempfile::tempdir().unwrap();
    let rules = "preset = 'arena'\nedges = 'walls'\nwidth = 50\nheight = 50\nstep_ms = 100";
    std::fs::create_dir_all(folder.path().join("data/modes")).unwrap();
    std::fs::write(folder.path().join("data/modes/walled.toml"), rules).unwrap();
    let server =
        ServerProcess::start(folder.path(), &["--quick-mode", "walled", "--quick-snakes", "0"]).unwrap();
    let proxy = DelayingProxy::start(server.address.port(), Duration::ZERO).unwrap();
    let mut desk = Desk::new();
    desk.launch(&format!("--connect {}", proxy.address));
    desk.wait_for("playing");
    let mut witness = Witness::new(&server.address.into());
    witness.wait("wall ahead", |session| {
        session.confirmed().is_some_and(|(board, _)| matches!(steps_to_wall(board), Some(15..=16)))
    });
    witness.deaths = 0;
    proxy.set_silent(true);
    let began = tick(&witness.connection.session);
    witness.wait("ten seconds", |session| tick(session) >= began + 100);
    assert_eq!(witness.deaths, 0);
    proxy.set_silent(false);
    desk.wait_for("room reconnecting");
    desk.wait_for("Your snake is yours again");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_that_is_killed_and_started_again_is_offered_its_seat() {
    let folder = tempfile::tempdir().unwrap();
    let server = ServerProcess::start(folder.path(), &["--quick-snakes", "0"]).unwrap();
    let mut desk = Desk::new();
    desk.launch(&format!("--connect {} --name Ana", server.address));
    let room = desk.wait_for("playing players=1");
    let mut witness = Witness::new(&server.address.into());
    witness.wait("roster", |session| session.roster().players.len() == 1);
    desk.launch("");
    witness.wait("stand-in", |session| session.roster().players[0].away);
    desk.keys("Return");
    assert_eq!(desk.wait_for("playing"), room);
    witness.wait(
        "return",
        |session| matches!(&session.roster().players[..], [ana] if ana.name == "Ana" && !ana.away),
    );
}
