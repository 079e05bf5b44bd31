//! What version 1.0's client said in one solo game, kept in `tests/fixtures/wire`, is said again to today's server.

use crate::golden::{hex, unhex};
use crate::start_server;
use snake_client::net::{Connection, Incoming, Invite, Transport, dial};
use snake_client::session::{LinkState, Session};
use snake_protocol::rules::Direction;
use snake_protocol::wire::{ClientMessage, Encoding, Hello, Setup};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const RECORDED: &str = include_str!("../../fixtures/wire/conversation.txt");
const PATIENCE: Duration = Duration::from_secs(60);

/// What a session knows that does not depend on luck or timing.
fn facts(session: &Session) -> String {
    if let LinkState::Ended(why) = session.state() {
        return format!("ended {why:?}");
    }
    let snake =
        session.confirmed().zip(session.seats().first()).and_then(|((board, _), &seat)| board.snake(seat));
    let setup = &session.roster().setup;
    let names = session.roster().players.iter().map(|player| &*player.name);
    let names = names.collect::<String>();
    let heading = snake.map(|snake| snake.heading);
    format!(
        "{names} {} {} {:?} {heading:?} resyncs={}",
        setup.mode,
        setup.speed,
        session.status().phase,
        session.stats().resyncs
    )
}

#[test]
fn the_recorded_client_is_still_understood() {
    let (server, _data) = start_server();
    let mut transport = dial(&Invite::from(server.address()).socket_url());
    // It only listens: what it would say is never sent.
    let mut listener = Session::new(Hello::default(), None);
    listener.poll_dial(0);
    let began = Instant::now();
    let mut awaited = 0;
    for (verb, rest) in RECORDED.lines().filter_map(|line| line.split_once(' ')) {
        if verb == "send" {
            transport.send(unhex(rest));
        }
        awaited += usize::from(verb == "await");
        while verb == "await" && !facts(&listener).contains(rest) {
            assert!(began.elapsed() < PATIENCE, "wanted {rest}, but have {}", facts(&listener));
            match transport.poll() {
                Some(Incoming::Message { bytes, .. }) => {
                    listener.receive(Encoding::Binary.decode_server(&bytes).unwrap(), 0);
                }
                Some(Incoming::Closed(why)) => panic!("{why}, while waiting for {rest}"),
                _ => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }
    assert_eq!(awaited, script().len());
}

enum Act {
    Wait,
    Press(Direction),
    Say(ClientMessage),
}

/// What the player does, each with the facts that follow. Classic wraps, so a slow machine cannot crash the snake.
fn script() -> Vec<(Act, &'static str)> {
    let faster = Setup { mode: "classic".into(), speed: 200, ..Setup::default() };
    vec![
        (Act::Wait, "Zoë endless 100 Lobby"),
        (Act::Say(ClientMessage::Configure(faster)), "Zoë classic 200 Lobby"),
        (Act::Say(ClientMessage::Ready(true)), "Playing Some(Right)"),
        (Act::Press(Direction::Up), "Playing Some(Up)"),
        (Act::Say(ClientMessage::Pause(true)), "Paused Some(Up)"),
        (Act::Say(ClientMessage::Pause(false)), "Countdown"),
        (Act::Press(Direction::Left), "Playing Some(Left) resyncs=0"),
        (Act::Say(ClientMessage::Leave), "reason: Done"),
    ]
}

static TAPE: Mutex<String> = Mutex::new(String::new());

struct Tapped(Box<dyn Transport>);

impl Transport for Tapped {
    fn send(&mut self, bytes: Vec<u8>) {
        *TAPE.lock().unwrap() += &format!("send {}\n", hex(&bytes));
        self.0.send(bytes);
    }

    fn poll(&mut self) -> Option<Incoming> {
        self.0.poll()
    }
}

/// With `SNAKE_RECORD=FILE`, this also writes the conversation there, for a release to add to the fixtures.
#[test]
fn todays_client_plays_the_same_script() {
    let (server, _data) = start_server();
    let create = Some(Setup { mode: "endless".into(), solo: true, ..Setup::default() });
    let hello =
        Hello {
            names: vec!["Zoë".into()], key: Some("0123456789abcdef".into()), create, ..Hello::default()
        };
    let mut client = Connection::new(|url| Box::new(Tapped(dial(url))), &server.address().into(), hello);
    let began = Instant::now();
    let now_us = || began.elapsed().as_micros() as u64;
    for (act, fact) in script() {
        match act {
            Act::Wait => {}
            Act::Press(direction) => assert!(client.press(0, direction, now_us()).is_some()),
            Act::Say(message) => client.request(message),
        }
        while !facts(&client.session).contains(fact) {
            assert!(began.elapsed() < PATIENCE, "wanted {fact}, but have {}", facts(&client.session));
            std::thread::sleep(Duration::from_millis(2));
            client.update(now_us());
        }
        *TAPE.lock().unwrap() += &format!("await {fact}\n");
    }
    if let Some(path) = std::env::var_os("SNAKE_RECORD") {
        std::fs::write(path, &*TAPE.lock().unwrap()).unwrap();
    }
}
