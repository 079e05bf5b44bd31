//! The real server does what `docs/protocol.md` tells a JSON client to expect.

use crate::manual::examples;
use crate::start_server;
use serde_json::{Value, json};
use snake_client::net::Invite;
use std::net::{SocketAddr, TcpStream};
use std::process::Command;
use std::time::Duration;
use tokio_tungstenite::tungstenite::{self, ClientRequestBuilder, Message, WebSocket};

struct Client(WebSocket<TcpStream>);

impl Client {
    fn open(server: SocketAddr, query: &str, first: &str) -> Self {
        let stream = TcpStream::connect(server).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let request = ClientRequestBuilder::new(format!("ws://{server}/ws{query}").parse().unwrap());
        let mut client =
            Self(tungstenite::client(request.with_sub_protocol("snake.v1.json"), stream).unwrap().0);
        client.send(first);
        client
    }

    /// Creates a room to watch, and returns the query that names it.
    fn host(server: SocketAddr, setup: Value) -> (Self, String) {
        let mut host = Self::open(server, "", &json!({ "hello": { "create": setup } }).to_string());
        let query = format!("?room={}", host.until("welcome")["room"].as_str().unwrap());
        (host, query)
    }

    fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    /// The next message, or the close as one.
    fn next(&mut self) -> Value {
        loop {
            match self.0.read().unwrap() {
                Message::Text(text) => return serde_json::from_str(&text).unwrap(),
                Message::Close(frame) => return json!({ "close": u16::from(frame.unwrap().code) }),
                other => assert!(other.is_ping(), "{other:?}"),
            }
        }
    }

    fn until(&mut self, name: &str) -> Value {
        std::iter::repeat_with(|| self.next()).find_map(|message| message.get(name).cloned()).unwrap()
    }
}

/// A message's name and the names of its fields.
fn outline(message: &Value) -> Vec<&String> {
    let (name, contents) = message.as_object().unwrap().iter().next().unwrap();
    [name].into_iter().chain(contents.as_object().unwrap().keys()).collect()
}

#[test]
fn the_short_game_goes_as_written() {
    let (server, _data) = start_server();
    let (_host, query) = Client::host(server.address(), json!({ "mode": "classic", "bots": 1 }));
    let mut said = examples("json client");
    let mut client = Client::open(server.address(), &query, said.next().unwrap());
    for example in examples("json server").take(5) {
        assert_eq!(outline(&client.next()), outline(&serde_json::from_str(example).unwrap()));
    }
    client.send(said.next().unwrap());
    assert_eq!(client.until("status")["phase"], "countdown");
    assert_eq!(client.until("status")["phase"], "playing");
    assert_eq!(client.until("tick")["number"], 1);

    client.send(r#"{"probe":{"sequence":9,"seen":1}}"#);
    assert_eq!(client.until("answer")["sequence"], 9);
    client.send(r#""start""#);
    client.send(r#"{"kick":0}"#);
    assert_eq!(client.until("denied")["reason"], "not-yours");
    client.send(r#""leave""#);
    assert_eq!(client.until("close"), 4000);
}

#[test]
fn a_question_or_a_refusal_ends_with_the_close_code_in_the_table() {
    let (server, _data) = start_server();
    let too_large = json!({ "hello": { "names": ["a".repeat(2048)] } }).to_string();
    for (query, first, reply, code) in [
        ("", r#"{"ask":{"question":"rooms"}}"#, "rooms", 4000),
        ("", r#"{"ask":{"question":{"leaderboard":{"mode":"arena","programs":true}}}}"#, "leaderboard", 4000),
        ("", r#"{"ask":{"question":{"replay":77}}}"#, "goodbye", 4017),
        ("", r#"{"dance":{}}"#, "goodbye", 4001),
        ("", &too_large, "goodbye", 4002),
        ("?room=KXMPT", r#"{"hello":{}}"#, "goodbye", 4006),
        ("?room=KXMPT", r#"{"hello":{"resume":"4f1c9a"}}"#, "goodbye", 4009),
        ("", r#"{"hello":{"create":{"speed":49}}}"#, "goodbye", 4015),
    ] {
        let mut client = Client::open(server.address(), query, first);
        assert!(client.next().get(reply).is_some(), "{first}");
        assert_eq!(client.until("close"), code, "{first}");
    }
}

#[test]
#[ignore = "needs python3 with examples/requirements.txt"]
fn the_python_bot_plays_and_agrees_with_every_check_sum() {
    let (server, _data) = start_server();
    let setups = [
        json!({ "mode": "arena", "map": "wormholes", "bots": 3, "speed": 200 }),
        json!({ "mode": "battlesnake-royale", "bots": 2 }),
        json!({ "mode": "trail", "bots": 2, "speed": 200 }),
    ];
    for setup in setups {
        let (mut host, query) = Client::host(server.address(), setup.clone());
        let mut bot = Command::new("python3");
        bot.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/bot.py"));
        bot.args([&format!("{}{}", Invite::from(server.address()), query), "--ticks", "80"]);
        let playing = std::thread::spawn(move || bot.output().unwrap());
        while !host.until("roster").to_string().contains(r#""kind":"program""#) {}

        let output = playing.join().unwrap();
        let report = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && report.contains("played 80 ticks"), "{setup}: {report}");
        assert!(!report.contains("matched 0"), "{setup}: {report}");
        assert!(setup["mode"] != "arena" || !report.contains("best score 0"), "{report}");
    }
}
