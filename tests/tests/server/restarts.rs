//! Rooms that outlive their server.

use crate::client::*;
use crate::scores::keyed;
use snake_protocol::wire::*;
use snake_server::{Config, Server};
use snake_session::Event;
use snake_tests::{ServerProcess, binary, configured, on_loopback};
use std::net::SocketAddr;
use std::process::Command;

fn resume(address: SocketAddr, client: &Client) -> Result<Client, Reason> {
    let token = client.welcome.as_ref().unwrap().token.clone();
    Client::try_join(address, client.room(), Hello { resume: Some(token), ..Hello::default() })
}

fn playing(address: SocketAddr, solo: bool, name: &str) -> Client {
    let mut client = Client::join(address, None, creating("arena", solo, keyed(name, name)));
    while client.board.as_ref().unwrap().snake(client.seats[0]).is_none() {
        client.ticks(1);
    }
    client.ticks(2);
    client
}

#[test]
fn the_games_own_client_resumes_in_quick_play_by_itself() {
    let site = Site::new(Config::default());
    let mut desktop = Desktop::new(site.address(), hello("Ada"));
    desktop.until_event(&Event::Phase(Phase::Playing));
    let room = desktop.connection.session.room();
    let site = site.restart();
    desktop.until_event(&Event::Resumed);
    desktop.until_event(&Event::Phase(Phase::Countdown));
    assert_eq!(desktop.connection.session.room(), room);
    assert_eq!(Client::join(site.address(), None, hello("Bob")).room(), room, "it is still quick play");
}

#[test]
fn a_solo_game_on_the_desktop_goes_on_at_the_next_start_and_a_hosted_one_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let mut config = on_loopback(folder.path());
    config.embedded = true;
    let server = Server::start(config.clone()).unwrap();
    let (mut solo, hosted) =
        (playing(server.address(), true, "Ada"), playing(server.address(), false, "Bob"));
    drop(server);
    assert_eq!(solo.goodbye(), Reason::Shutdown);
    let database = rusqlite::Connection::open(folder.path().join("snake.db")).unwrap();
    database.execute("UPDATE rooms SET at = at - 86400", []).unwrap();

    let server = Server::start(config.clone()).unwrap();
    assert_eq!(resume(server.address(), &solo).unwrap().board, solo.board);
    assert_eq!(resume(server.address(), &hosted).err(), Some(Reason::Expired));
    let second_window = Server::start(config).unwrap();
    assert_eq!(resume(second_window.address(), &solo).err(), Some(Reason::Expired), "it would run twice");
}

#[test]
fn a_token_needs_no_password() {
    let site = Site::new(configured(|it| it.password = Some("sesame".into())));
    let client =
        Client::join(site.address(), None, Hello { password: Some("sesame".into()), ..hello("Ada") });
    assert_eq!(resume(site.address(), &client).unwrap().seats, client.seats);
}

#[cfg(unix)]
#[test]
fn a_damaged_stale_or_newer_saved_room_costs_only_itself_and_the_log_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = ServerProcess::start(folder.path(), &[]).unwrap();
    let [good, damaged, stale, newer] =
        ["Good", "Damaged", "Stale", "Newer"].map(|name| playing(server.address, false, name));
    assert!(server.stop("TERM").unwrap().success());

    let file = folder.path().join("data/snake.db");
    let database = rusqlite::Connection::open(&file).unwrap();
    for (client, change) in [
        (&damaged, "checkpoint = substr(checkpoint, 1, 200)"),
        (&stale, "at = at - 7200"),
        (&newer, "checkpoint = x'534e414b452d524f4f4d63'"),
    ] {
        let code = client.room().unwrap().to_string();
        assert_eq!(database.execute(&format!("UPDATE rooms SET {change} WHERE code = ?"), [code]), Ok(1));
    }
    drop(database);
    let token = good.welcome.as_ref().unwrap().token.as_bytes();
    assert!(!std::fs::read(file).unwrap().windows(token.len()).any(|bytes| bytes == token));

    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    resume(server.address, &good).unwrap().ticks(1);
    for (client, words) in [(&damaged, "is damaged"), (&stale, "is stale"), (&newer, "newer version")] {
        assert_eq!(resume(server.address, client).err(), Some(Reason::Expired));
        let code = client.room().unwrap().to_string();
        let is_about_it = |line: &str| line.contains(words) && line.contains(&code);
        wait_for("the log's line", || server.log().lines().any(is_about_it).then_some(()));
    }
    let replays = Client::ask(server.address, Some("Stale"), Question::Replays);
    assert!(
        matches!(replays, ServerMessage::Replays(list) if list.len() == 1),
        "a stale room's game is kept"
    );
}

#[cfg(unix)]
#[test]
fn no_seat_or_result_is_lost_or_doubled_by_a_stop_or_a_crash() {
    let arguments = ["restarts", "--players", "8", "--stops", "1", "--crashes", "1"];
    let output = Command::new(binary("snake-lab")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["results"]["saved"].as_u64() >= Some(8), "{report}");
}
