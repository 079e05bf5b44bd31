//! Mock Battlesnake bots play whole games through `snake bridge` on a real server.

mod mock;
mod shape;

use mock::{Fault, Mock, Script, circling};
use shape::{Point, Request};
use snake_client::net::{Connection, Invite, dial};
use snake_protocol::wire::{Hello, Kind, Setup};
use snake_server::Server;
use std::process::Command;
use std::time::{Duration, Instant};

const HOSTILE_NAME: &str = "\"}<b>\\";

/// Runs a bridge to its end, and returns what it reported.
fn bridge(words: &[&str]) -> anyhow::Result<String> {
    let mut command = Command::new(snake_tests::binary("snake"));
    let output = command.env_remove("SNAKE_PASSWORD").arg("bridge").args(words).output()?;
    anyhow::ensure!(output.status.success(), "{}", String::from_utf8(output.stderr)?);
    Ok(String::from_utf8(output.stdout)?)
}

fn server() -> (Server, tempfile::TempDir) {
    server_in(tempfile::tempdir().unwrap())
}

fn server_with_mode(name: &str, rules: &str) -> (Server, tempfile::TempDir) {
    let data = tempfile::tempdir().unwrap();
    std::fs::create_dir(data.path().join("modes")).unwrap();
    std::fs::write(data.path().join(format!("modes/{name}.toml")), rules).unwrap();
    server_in(data)
}

fn server_in(data: tempfile::TempDir) -> (Server, tempfile::TempDir) {
    (Server::start(snake_tests::on_loopback(data.path())).unwrap(), data)
}

/// Plays a bot with `faults` against one that gives up on turn `last`, checks all that both were sent,
/// and returns the first one's log.
fn duel(ruleset: &str, faults: Vec<Fault>, last: u32) -> String {
    let (server, _data) = server();
    // At half speed, so that a busy machine cannot make a good reply late.
    let create = Some(Setup { mode: format!("battlesnake-{ruleset}"), speed: 50, ..Setup::default() });
    let mut watcher = Connection::new(dial, &server.address().into(), Hello { create, ..Hello::default() });
    let began = Instant::now();
    let mut watch_until = |is_done: &dyn Fn(&Connection) -> bool| {
        while !is_done(&watcher) {
            assert!(began.elapsed() < Duration::from_secs(60), "{:?}", watcher.session.status());
            std::thread::sleep(Duration::from_millis(5));
            watcher.update(began.elapsed().as_micros() as u64);
        }
        watcher.invite().to_string()
    };
    let invite = watch_until(&|watcher| watcher.session.room().is_some());

    let scripts =
        [Script { faults, ..Script::default() }, Script { gives_up: Some(last), ..Script::default() }];
    let mocks = scripts.clone().map(Mock::start);
    let bridges = [(0, vec![]), (1, vec!["--name", HOSTILE_NAME])].map(|(bot, more): (usize, Vec<&str>)| {
        let url = mocks[bot].url.clone();
        let invite = invite.clone();
        std::thread::spawn(move || {
            bridge(&[&[&url, "--connect", &invite, "--games", "1"], &more[..]].concat())
        })
    });
    watch_until(&|watcher| {
        watcher.session.roster().players.iter().filter(|p| p.kind == Kind::Program).count() == 2
    });
    watch_until(&|_| bridges.iter().all(|bridge| bridge.is_finished()));
    let [winner_log, loser_log] = bridges.map(|bridge| bridge.join().unwrap().unwrap());
    assert!(winner_log.contains(&format!("game over after {} turns: won", last + 1)), "{winner_log}");
    assert!(loser_log.contains("died (itself)") && !loser_log.contains("repeated"), "{loser_log}");

    let winner = check_game(&mocks[0], &scripts[0], ruleset, last);
    let loser = check_game(&mocks[1], &scripts[1], ruleset, last);
    assert_eq!((&*winner.you.name, &*loser.you.name), ("Mock", HOSTILE_NAME));
    assert_eq!(winner.board.snakes, std::slice::from_ref(&winner.you));
    assert_eq!(loser.board.snakes.iter().map(|snake| &snake.id).collect::<Vec<_>>(), [&winner.you.id]);
    winner_log
}

/// Checks every call to one bot, and returns the `/end`.
fn check_game(mock: &Mock, script: &Script, ruleset: &str, last: u32) -> Request {
    let calls = mock.calls();
    assert_eq!(format!("{} {}", calls[0].method, calls[0].uri), "GET /bot/?token=a");
    let mut requests: Vec<Request> = Vec::new();
    for (number, call) in calls.iter().enumerate().skip(1) {
        let route = if number == 1 {
            "start"
        } else if number + 1 < calls.len() {
            "move"
        } else {
            "end"
        };
        assert_eq!(format!("{} {}", call.method, call.uri), format!("POST /bot/{route}?token=a"));
        assert_eq!(call.content_type.as_deref(), Some("application/json"));
        let request: Request = serde_json::from_str(&call.body).unwrap();
        request.check(ruleset);
        let looks = &request.you.customizations;
        assert_eq!([&looks.color, &looks.head, &looks.tail], ["#12ab34", "fang", "bolt"]);
        requests.push(request);
    }
    let start = requests.remove(0);
    let end = requests.pop().unwrap();
    assert_eq!(start, requests[0]);
    assert_eq!((start.you.health, start.board.snakes.len()), (100, 2));
    assert_eq!(start.you.body, vec![start.you.head.clone(); 3]);
    assert!([start.you.head.x, start.you.head.y].iter().all(|at| [1, 5, 9].contains(at)));
    assert!(ruleset == "constrictor" || start.board.food.contains(&Point { x: 5, y: 5 }));
    assert_eq!((end.turn, &end.game.id), (last + 1, &start.game.id));

    // As in Battlesnake's own runner, the winner may be asked once more before the news of the end arrives.
    requests.pop_if(|request| request.turn == last + 1 && script.gives_up.is_none());
    assert!(requests.iter().map(|request| request.turn).eq(0..=last));
    for pair in requests.windows(2) {
        let before = &pair[0];
        let after = &pair[1];
        assert_eq!(after.game.id, start.game.id);
        assert!(after.board.snakes.contains(&after.you));
        check_turn(before, after, ruleset == "constrictor");
        let fault = script.fault(before.turn);
        assert_eq!(
            after.you.shout,
            if fault.is_none() { format!("turn {}", before.turn) } else { String::new() }
        );
        assert!(fault != Some(Fault::Late) || after.you.latency == before.game.timeout.to_string());
    }
    end
}

/// Works out each snake's next body and health by Battlesnake's rules.
fn check_turn(before: &Request, after: &Request, constrictor: bool) {
    assert_eq!(before.board.snakes.len(), after.board.snakes.len());
    for (was, is) in before.board.snakes.iter().zip(&after.board.snakes) {
        let head = was.head.towards(circling(before.turn));
        let mut body = [std::slice::from_ref(&head), &was.body[..was.length - 1]].concat();
        let eats = before.board.food.contains(&head);
        if eats || (constrictor && body[body.len() - 1] != body[body.len() - 2]) {
            body.push(body[body.len() - 1].clone());
        }
        let hurt = was.health - 1 - if before.board.hazards.contains(&head) { 14 } else { 0 };
        let health = if eats || constrictor { 100 } else { hurt };
        assert_eq!((&is.id, &is.body, is.health), (&was.id, &body, health), "turn {}", before.turn);
    }
}

#[test]
fn a_late_or_bad_reply_repeats_the_last_move_and_is_explained() {
    let faults = [
        (Fault::NoMove, "turn 0: the move is null"),
        (Fault::Late, "turn 3: no reply within"),
        (Fault::Status, "turn 5: the status is 418"),
        (Fault::NotJson, "turn 7: the reply is not the JSON expected"),
        (Fault::Capitals, "turn 9: the move is \"DOWN\""),
        (Fault::Huge, "turn 11: the request failed"),
    ];
    let log = duel("standard", faults.iter().map(|fault| fault.0).collect(), 14);
    for (_, words) in faults {
        assert!(log.contains(words), "{words:?} is not in {log}");
    }
    assert_eq!(log.matches("repeated").count(), faults.len(), "{log}");
    assert!(!log.contains('\u{1b}'), "a bot's reply must not reach the terminal raw");
}

#[test]
fn a_wrapped_game_is_played() {
    duel("wrapped", Vec::new(), 10);
}

#[test]
fn a_constrictor_game_is_played() {
    duel("constrictor", Vec::new(), 6);
}

#[test]
fn a_royale_game_is_played_until_hazards_hurt() {
    duel("royale", Vec::new(), 27);
}

#[test]
fn given_only_a_server_it_creates_a_room_and_prints_the_invite() {
    let (server, _data) = server();
    let mock = Mock::start(Script { gives_up: Some(2), ..Script::default() });
    let log = bridge(&[&mock.url, "--connect", &server.address().to_string(), "--bots", "1", "--games", "2"])
        .unwrap();
    let invite: Invite = log.lines().next().unwrap().strip_prefix("joined ").unwrap().parse().unwrap();
    assert!(invite.room.is_some());
    assert_eq!(log.matches("game over").count(), 2, "{log}");
    let starts = mock.calls().into_iter().filter(|call| call.uri.path() == "/bot/start");
    let starts: Vec<Request> = starts.map(|call| serde_json::from_str(&call.body).unwrap()).collect();
    assert!(starts.len() == 2 && starts[0].game.id != starts[1].game.id && starts[1].turn == 0);
}

#[test]
fn where_snakes_respawn_each_life_is_a_game() {
    let mode = "preset = \"arena\"\nedges = \"walls\"\nwidth = 12\nheight = 12\nrespawn_ms = 300\n";
    let (server, _data) = server_with_mode("pen", mode);
    // It never replies well, so it runs straight into a wall.
    let mock = Mock::start(Script { mute: true, ..Script::default() });
    let log =
        bridge(&[&mock.url, "--connect", &server.address().to_string(), "--mode", "pen", "--games", "2"])
            .unwrap();
    assert_eq!(log.matches("died (wall)").count(), 2, "{log}");
    let calls = mock.calls();
    let routes: Vec<_> =
        calls.iter().map(|call| call.uri.path()).filter(|&path| path != "/bot/move").collect();
    assert_eq!(routes, ["/bot/", "/bot/start", "/bot/end", "/bot/start", "/bot/end"]);
    for call in calls.iter().filter(|call| call.uri.path() == "/bot/start") {
        assert_eq!(serde_json::from_str::<Request>(&call.body).unwrap().turn, 0);
    }
}

#[test]
fn where_there_is_no_clock_a_late_reply_holds_nobody_up() {
    let (server, _data) = server_with_mode("slow", "preset = 'battlesnake-standard'\nstep_ms = 0");
    let mock = Mock::start(Script { faults: vec![Fault::Late], gives_up: Some(2), ..Script::default() });
    let address = server.address().to_string();
    let log =
        bridge(&[&mock.url, "--connect", &address, "--mode", "slow", "--bots", "1", "--games", "1"]).unwrap();
    assert!(log.contains("turn 0: no reply within") && log.contains("game over after 3 turns"), "{log}");
}

#[test]
fn what_cannot_work_is_said_at_once() {
    let (server, _data) = server();
    let mock = Mock::start(Script::default());
    let address = server.address().to_string();
    let not_a_bot = mock.url.replace("/bot", "/other");
    let unknown_room = format!("{address}/?room=KXMPT");
    for (words, cause) in [
        (&[&not_a_bot, "--connect", &address][..], "no Battlesnake bot at"),
        (&[&mock.url, "--connect", &unknown_room], "no room KXMPT"),
        (&[&mock.url, "--connect", &unknown_room, "--bots", "1"], "for a new room"),
        (&[&mock.url, "--connect", &address, "--mode", "nope"], "nope"),
    ] {
        let error = format!("{:#}", bridge(words).unwrap_err());
        assert!(error.contains(cause) && !error.contains("token"), "{error}");
    }
}
