//! Faults that no client can cause, provoked inside a real server.

use super::storage::Storage;
use crate::register::command::Command;
use crate::store::failing::FailingBackend;
use crate::{Config, Server};
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Reason, RoomCode, ServerMessage, Setup};
use std::net::TcpStream;
use std::sync::Mutex;
use std::time::Duration;
use tokio_tungstenite::tungstenite::{ClientRequestBuilder, Message, WebSocket, client};

const PATIENCE: Duration = Duration::from_secs(30);

struct Player(WebSocket<TcpStream>);

impl Player {
    fn in_new_room(server: &Server) -> (Self, RoomCode) {
        Self::in_room_with(server, Setup::default())
    }

    fn in_room_with(server: &Server, setup: Setup) -> (Self, RoomCode) {
        let mut player = Self::asking_for(server, setup);
        let Some(ServerMessage::Welcome(welcome)) = player.next() else { panic!("no welcome") };
        (player, welcome.room)
    }

    fn asking_for(server: &Server, setup: Setup) -> Self {
        let request = ClientRequestBuilder::new(format!("ws://{}/ws", server.address()).parse().unwrap());
        let stream = TcpStream::connect(server.address()).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let mut player = Self(client(request.with_sub_protocol("snake.v1"), stream).unwrap().0);
        let hello = Hello {
            names: vec!["Ada".into()],
            key: Some("key".into()),
            create: Some(setup),
            ..Hello::default()
        };
        player.0.send(Message::binary(Encoding::Binary.encode(&ClientMessage::Hello(hello)))).unwrap();
        player
    }
}

impl Iterator for Player {
    type Item = ServerMessage;

    fn next(&mut self) -> Option<ServerMessage> {
        loop {
            if let Message::Binary(bytes) = self.0.read().ok()? {
                return Encoding::Binary.decode_server(&bytes).ok();
            }
        }
    }
}

fn config(folder: &tempfile::TempDir) -> Config {
    Config { listen: ([127, 0, 0, 1], 0).into(), data: folder.path().into(), ..Config::default() }
}

fn start(folder: &tempfile::TempDir) -> Server {
    Server::start(config(folder)).unwrap()
}

fn sabotage(server: &Server, room: RoomCode, fail: fn()) {
    assert!(server.state.register.find(room).unwrap().send(Command::Sabotage(fail)).is_ok());
}

#[test]
fn a_panic_ends_one_room_whose_players_are_told() {
    let folder = tempfile::tempdir().unwrap();
    let server = start(&folder);
    let mut players: Vec<_> = (0..3).map(|_| Player::in_new_room(&server)).collect();
    // So few rooms share one thread.
    let (doomed, room) = players.remove(0);
    sabotage(&server, room, || panic!("sabotage"));

    assert!(matches!(doomed.last(), Some(ServerMessage::Goodbye(why)) if why.reason == Reason::Fault));
    assert!(server.state.register.find(room).is_none());
    for (honest, _) in players {
        let ticks =
            honest.filter_map(
                |message| if let ServerMessage::Tick(diff) = message { Some(diff.number) } else { None },
            );
        assert!(ticks.take(10).eq(1..=10));
    }
}

#[test]
fn a_room_that_panicked_is_not_brought_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = start(&folder);
    let (doomed, doomed_room) = Player::in_new_room(&server);
    let (_healthy, healthy_room) = Player::in_new_room(&server);
    sabotage(&server, doomed_room, || panic!("sabotage"));
    assert!(doomed.last().is_some());
    drop(server);

    let server = start(&folder);
    // Nobody is let in before the saved rooms are back.
    Player::in_new_room(&server);
    assert!(
        server.state.register.find(healthy_room).is_some()
            && server.state.register.find(doomed_room).is_none()
    );
}

#[test]
fn the_health_check_fails_while_a_room_is_stuck() {
    static BLOCK: Mutex<()> = Mutex::new(());
    let folder = tempfile::tempdir().unwrap();
    let server = start(&folder);
    let (_player, room) = Player::in_new_room(&server);
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let reaches = |status: u16| {
        (0..300).any(|_| {
            std::thread::sleep(PATIENCE / 300);
            agent.get(format!("http://{}/healthz", server.address())).call().unwrap().status() == status
        })
    };
    assert!(reaches(200));
    let blocked = BLOCK.lock().unwrap();
    sabotage(&server, room, || drop(BLOCK.lock()));
    assert!(reaches(503));
    drop(blocked);
    assert!(reaches(200));
}

#[test]
fn a_server_whose_threads_are_all_busy_refuses_new_rooms_while_the_others_play_on() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::start(Config { max_load_percent: 1, ..config(&folder) }).unwrap();
    let (first, _) = Player::in_new_room(&server);
    // Each thread gets many tasks, which keep it a little busy.
    for thread in &server.state.register.threads {
        for _ in 0..20 {
            thread.spawn(async {
                loop {
                    std::thread::sleep(Duration::from_millis(1));
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            });
        }
    }
    let refusal = (0..100).find_map(|_| {
        std::thread::sleep(PATIENCE / 100);
        match Player::asking_for(&server, Setup::default()).next() {
            Some(ServerMessage::Goodbye(why)) => Some(why),
            _ => None,
        }
    });
    assert!(refusal.is_some_and(|why| why.reason == Reason::ServerFull && why.detail.contains("too busy")));
    assert_eq!(first.filter(|message| matches!(message, ServerMessage::Tick(_))).take(5).count(), 5);
}

#[test]
fn with_storage_that_fails_a_game_is_played_and_its_player_is_told() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("modes")).unwrap();
    std::fs::write(
        folder.path().join("modes/short.toml"),
        "width = 8\nheight = 5\nedges = 'walls'\nseats = 1",
    )
    .unwrap();
    let server = Server::start_with(config(&folder), |_, _, _| {
        Ok(Storage::alone(Box::new(|| Ok(Box::new(FailingBackend)))))
    })
    .unwrap();
    let setup = Setup { mode: "short".into(), solo: true, speed: 200, ..Setup::default() };
    let (mut player, _) = Player::in_room_with(&server, setup);
    player.0.send(Message::binary(Encoding::Binary.encode(&ClientMessage::Start))).unwrap();

    let is_receipt = |message: &_| matches!(message, ServerMessage::Saved { .. } | ServerMessage::NotSaved);
    assert_eq!(player.take(200).find(is_receipt), Some(ServerMessage::NotSaved));
    let agent = ureq::Agent::config_builder().proxy(None).http_status_as_error(false).build().new_agent();
    let leaderboard = agent.get(format!("http://{}/api/leaderboard?mode=classic", server.address())).call();
    assert_eq!(leaderboard.unwrap().status(), 503);
}
