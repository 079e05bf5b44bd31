//! Scores and replays, from the game's end to the leaderboard, through crashes and across versions.

use crate::client::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use snake_client::session::Playback;
use snake_protocol::rules::Direction;
use snake_protocol::wire::*;
use snake_server::Config;
use snake_tests::{ServerProcess, binary};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicU64, Ordering};
use std::thread;
use std::time::Duration;

pub(crate) fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/v1").join(name)
}

pub(crate) fn keyed(name: &str, key: &str) -> Hello {
    Hello { key: Some(key.into()), ..hello(name) }
}

pub(crate) fn leaderboard(address: SocketAddr, key: Option<&str>, programs: bool) -> Leaderboard {
    match Client::ask(address, key, Question::Leaderboard { mode: "puzzle".into(), programs }) {
        ServerMessage::Leaderboard(board) => board,
        other => panic!("{other:?}"),
    }
}

/// Plays the puzzle by heading for the wall, dealt again until there is food on the way.
pub(crate) fn score_in_the_puzzle(address: SocketAddr, hello: Hello, setup: Setup) {
    score_while_watched(address, hello, setup, None);
}

/// The same, with a watcher who has this key.
fn score_while_watched(address: SocketAddr, hello: Hello, setup: Setup, watcher: Option<&str>) {
    let setup = Setup { mode: "puzzle".into(), ..setup };
    let mut client = Client::join(address, None, Hello { create: Some(setup.clone()), ..hello });

    let promising = |client: &Client| {
        let board = client.board.as_ref().unwrap();
        board
            .grid()
            .ray(board.snakes().next().unwrap().1.head(), Direction::Right)
            .any(|cell| board.items().contains_key(&cell))
    };
    while !promising(&client) {
        client.send(ClientMessage::Configure(setup.clone()));
        client.skip_to(|message| matches!(message, ServerMessage::Status(_)));
    }
    client.send(ClientMessage::Start);
    client.skip_to(
        |message| matches!(message, ServerMessage::Status(status) if status.phase == Phase::Playing),
    );
    let watch =
        |key: &str| Client::join(address, client.room(), Hello { key: Some(key.into()), ..Hello::default() });
    let _watcher = watcher.map(watch);
    assert_eq!(client.go_right_to_the_end(true), Some(true));
}

#[test]
fn a_record_belongs_to_its_key_and_a_private_replay_to_those_who_were_there() {
    let site = Site::new(Config::default());
    let address = site.address();
    score_while_watched(address, keyed("Ada", "first"), Setup::default(), Some("friend"));
    score_in_the_puzzle(address, keyed("Ada", "second"), Setup { public: true, ..Setup::default() });
    score_in_the_puzzle(address, keyed("Accompanied", "third"), Setup { bots: 1, ..Setup::default() });
    score_in_the_puzzle(address, Hello { program: true, ..keyed("Script", "fourth") }, Setup::default());

    let board = leaderboard(address, Some("first"), false);
    assert_eq!(board.all_time.iter().map(|entry| &*entry.name).collect::<Vec<_>>(), ["Ada", "Ada"]);
    assert_eq!(leaderboard(address, None, true).all_time[0].name, "Script");
    let mine = board.all_time.iter().find(|entry| entry.yours).unwrap();
    assert_eq!(board.yours.map(|totals| (totals.best, totals.games)), Some((mine.score, 1)));

    let private = mine.replay.unwrap();
    let ServerMessage::Replay(file) = Client::ask(address, Some("first"), Question::Replay(private)) else {
        panic!()
    };
    assert!(Playback::open(&file).unwrap().is_whole());
    assert!(matches!(
        Client::ask(address, Some("second"), Question::Replay(private)),
        ServerMessage::Goodbye(_)
    ));
    assert_eq!(get(address, &format!("/api/replays/{}", private.0)).0, 404);

    let open: Leaderboard = serde_json::from_slice(&get(address, "/api/leaderboard?mode=Puzzle").1).unwrap();
    let [public] = open.all_time.iter().filter_map(|entry| entry.replay).collect::<Vec<_>>()[..] else {
        panic!("{open:?}")
    };
    assert!(Playback::open(&get(address, &format!("/api/replays/{}", public.0)).1).unwrap().is_whole());
    assert_eq!(get(address, "/api/leaderboard?mode=%27%3B%20DROP%20TABLE%20bests").0, 404);
}

#[test]
fn anyone_can_watch_a_solo_game_that_a_leaderboard_shows_but_not_the_players_others() {
    let site = Site::new(Config::default());
    let address = site.address();
    for _ in 0..2 {
        score_in_the_puzzle(address, keyed("Ada", "key"), Setup { solo: true, ..Setup::default() });
    }
    let ServerMessage::ReplayScores(games) = Client::ask(address, Some("key"), Question::ReplayScores) else {
        panic!()
    };
    let best = leaderboard(address, Some("stranger"), false).all_time.remove(0);
    assert_eq!((games.len(), games.iter().map(|game| game.score).max()), (2, Some(best.score)));
    assert!(best.replay.is_some());
    for game in games {
        let reply = Client::ask(address, Some("stranger"), Question::Replay(game.id));
        let plays = matches!(reply, ServerMessage::Replay(file) if Playback::open(&file).unwrap().is_whole());
        assert_eq!(plays, best.replay == Some(game.id));
    }
}

#[test]
fn every_acknowledged_result_survives_fifty_kills() {
    const PLAYERS: usize = 4;
    let folder = folder_with_mode(SHORT_GAME);
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(7);
    let acknowledged = [const { AtomicU64::new(0) }; PLAYERS];
    let total = || acknowledged.iter().map(|count| count.load(Ordering::Relaxed)).sum::<u64>();
    for kill in 0..50 {
        let server = ServerProcess::start(folder.path(), &[]).unwrap();
        let address = server.address;
        let before = total();
        let clients = (0..PLAYERS).map(|player| {
            Client::join(
                address,
                None,
                creating("test", true, keyed(&player.to_string(), &player.to_string())),
            )
        });
        thread::scope(|scope| {
            for (mut client, count) in clients.zip(&acknowledged) {
                scope.spawn(move || {
                    while let Some(saved) = client.play_out() {
                        assert!(saved);
                        count.fetch_add(1, Ordering::Relaxed);
                    }
                });
            }
            // Half of the kills follow hard on an acknowledgement. The rest fall around the first commit.
            if kill % 2 == 0 {
                wait_until("an acknowledgement", || total() > before);
            }
            thread::sleep(Duration::from_micros(
                dice.random_range(0..if kill % 2 == 0 { 3_000 } else { 120_000 }),
            ));
            drop(server);
        });
    }

    let database = rusqlite::Connection::open(folder.path().join("data/snake.db")).unwrap();
    assert_eq!(
        database.query_row("PRAGMA integrity_check", [], |row| row.get::<_, String>(0)).unwrap(),
        "ok"
    );
    for (player, count) in acknowledged.iter().enumerate() {
        let stored: i64 = database
            .query_row("SELECT count(*) FROM results WHERE name = ?", [player.to_string()], |row| row.get(0))
            .unwrap();
        assert!(stored as u64 >= count.load(Ordering::Relaxed));
    }
    assert!(total() >= 25);
}

#[test]
fn a_backup_made_while_the_server_runs_restores_its_scores() {
    let folder = tempfile::tempdir().unwrap();
    let restored = folder_with_mode("");
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    score_in_the_puzzle(server.address, keyed("Ada", "key"), Setup::default());
    let backup = || {
        Command::new(binary("snake-server"))
            .env("SNAKE_DATA", folder.path().join("data"))
            .arg("backup")
            .arg(restored.path().join("data/snake.db"))
            .output()
            .unwrap()
    };
    assert!(backup().status.success());
    assert!(String::from_utf8(backup().stderr).unwrap().contains("already exists"));
    let copy = ServerProcess::start(restored.path(), &[]).unwrap();
    assert_eq!(
        leaderboard(copy.address, Some("key"), false).all_time,
        leaderboard(server.address, Some("key"), false).all_time
    );
    assert_eq!(leaderboard(copy.address, Some("key"), false).all_time.len(), 1);
}

#[test]
fn two_servers_share_one_data_folder_as_two_windows_do() {
    let folder = tempfile::tempdir().unwrap();
    let start = || snake_server::Server::start(snake_tests::on_loopback(folder.path()));
    let servers = [start().unwrap(), start().unwrap()];
    thread::scope(|scope| {
        for address in servers.iter().map(snake_server::Server::address) {
            scope.spawn(move || {
                for _ in 0..3 {
                    score_in_the_puzzle(address, keyed("Ada", "key"), Setup::default());
                }
            });
        }
    });
    assert_eq!(leaderboard(servers[0].address(), Some("key"), false).yours.unwrap().games, 6);
}

#[test]
fn the_first_releases_database_and_replay_still_open() {
    let folder = folder_with_mode("");
    std::fs::copy(fixture("snake.db"), folder.path().join("data/snake.db")).unwrap();
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    let board = leaderboard(server.address, Some("fixture"), false);
    let [entry] = &board.all_time[..] else { panic!("{board:?}") };
    assert_eq!((&*entry.name, entry.yours, board.yours.unwrap().games), ("João", true, 1));
    let ServerMessage::Replay(stored) =
        Client::ask(server.address, Some("fixture"), Question::Replay(entry.replay.unwrap()))
    else {
        panic!()
    };
    assert!(Playback::open(&stored).unwrap().is_whole());

    let mut playback = Playback::open(&std::fs::read(fixture("arena.snakereplay")).unwrap()).unwrap();
    playback.seek(usize::MAX);
    assert!(playback.is_whole() && playback.view().mode == "arena" && playback.position().0 >= 300);
}

#[test]
fn a_cut_off_replay_plays_up_to_the_cut_and_any_other_file_is_refused() {
    let file = std::fs::read(fixture("arena.snakereplay")).unwrap();
    let lengths: Vec<_> = (0..file.len())
        .step_by(37)
        .filter_map(|cut| Playback::open(&file[..cut]).ok())
        .map(|cut| (cut.is_whole(), cut.position().1))
        .collect();
    assert!(lengths.is_sorted() && lengths.last().is_some_and(|&(whole, frames)| !whole && frames > 250));
    assert_eq!(Playback::open(b"GIF89a").err(), Some(ReplayError::NotAReplay));
    assert_eq!(Playback::open(b"SNAKE-REPLAY\x02").err(), Some(ReplayError::Newer(2)));
}

#[test]
fn a_new_name_reaches_the_leaderboard_from_a_room_and_from_outside_one() {
    let site = Site::new(Config::default());
    score_in_the_puzzle(site.address(), keyed("Ada", "key"), Setup { solo: true, ..Setup::default() });
    let name = || leaderboard(site.address(), None, false).all_time[0].name.clone();
    assert_eq!(name(), "Ada");

    let reply = Client::ask(site.address(), Some("key"), Question::Rename(vec![" Ada  L ".into()]));
    assert_eq!((reply, name()), (ServerMessage::Renamed(vec!["Ada L".into()]), "Ada L".to_owned()));
    Client::ask(site.address(), Some("another key"), Question::Rename(vec!["Eve".into()]));
    assert_eq!(name(), "Ada L");

    let mut player = Client::join(site.address(), None, keyed("Ada L", "key"));
    player.send(ClientMessage::Rename(vec!["Countess".into()]));
    wait_for("the new name", || (name() == "Countess").then_some(()));
}
