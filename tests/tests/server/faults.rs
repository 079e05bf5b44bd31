//! Faults of the machine: signals, no descriptors, no disk, a damaged database.
#![cfg(unix)]

use crate::client::*;
use snake_protocol::wire::*;
use snake_tests::{ServerProcess, binary};
use std::net::TcpStream;
use std::path::Path;
use std::process::Command;

fn under_ulimit(limit: &str, folder: &Path) -> ServerProcess {
    let mut shell = Command::new("sh");
    // With the signal ignored, a write past the size limit fails as it does on a full disk.
    shell
        .args(["-c", &format!("trap '' XFSZ; ulimit {limit}; exec \"$0\" \"$@\"")])
        .arg(binary("snake-server"));
    ServerProcess::start_with(shell, folder, &["--max-new-rooms-per-minute", "10000"]).unwrap()
}

pub(crate) fn plays_and_is_saved(server: &ServerProcess) -> bool {
    let hello = Hello { key: Some("key".into()), ..hello("Ada") };
    Client::join(server.address, None, creating("test", true, hello)).play_out().unwrap()
}

#[test]
fn a_signal_tells_the_players_saves_their_games_and_exits_cleanly() {
    for signal in ["TERM", "INT"] {
        let folder = tempfile::tempdir().unwrap();
        let mut server = ServerProcess::start(folder.path(), &[]).unwrap();
        let mut player =
            Client::join(server.address, None, Hello { key: Some("key".into()), ..hello("Ada") });
        while player.board.as_ref().unwrap().snake(player.seats[0]).is_none() {
            player.ticks(1);
        }
        player.ticks(2);
        assert!(server.stop(signal).unwrap().success());
        assert_eq!(player.goodbye(), Reason::Shutdown);

        let server = ServerProcess::start(folder.path(), &[]).unwrap();
        let resume =
            Hello { resume: player.welcome.clone().map(|welcome| welcome.token), ..Hello::default() };
        let mut returned = Client::join(server.address, player.room(), resume);
        assert_eq!(returned.board, player.board);
        returned.send(ClientMessage::Leave);
        wait_for("the room's end", || (server.metric("snake_rooms").unwrap() == 0.0).then_some(()));
        let question = Question::Leaderboard { mode: "arena".into(), programs: false };
        let ServerMessage::Leaderboard(board) = Client::ask(server.address, Some("key"), question) else {
            panic!()
        };
        assert!(board.yours.is_some_and(|totals| totals.games > 0));
        assert!(
            matches!(Client::ask(server.address, Some("key"), Question::Replays), ServerMessage::Replays(list) if list.len() == 1)
        );
    }
}

#[test]
fn running_out_of_descriptors_is_survived() {
    let folder = tempfile::tempdir().unwrap();
    let cores = std::thread::available_parallelism().unwrap().get();
    let server = under_ulimit(&format!("-n {}", 48 + 5 * cores), folder.path());
    let honest = Bystander::new(server.address);
    let crowd: Vec<_> = (0..60 + 5 * cores).map(|_| TcpStream::connect(server.address).unwrap()).collect();
    wait_until("the warning", || server.log().contains("cannot accept"));
    drop(crowd);
    Client::join(server.address, honest.room, hello("Later")).ticks(1);
    drop(honest);
}

#[test]
fn with_a_full_disk_play_goes_on_and_player_and_host_are_told() {
    let folder = folder_with_mode(SHORT_GAME);
    let server = under_ulimit("-f 400", folder.path());
    let honest = Bystander::new(server.address);
    assert!((0..100).any(|_| !plays_and_is_saved(&server)));
    wait_until("the warning", || server.log().contains("scores are not being saved"));
    drop(honest);
}

#[test]
fn a_database_that_cannot_be_opened_is_tried_again_and_then_its_bans_apply() {
    // A folder in the file's place stops root too, as a read-only folder would not.
    let folder = folder_with_mode(SHORT_GAME);
    let obstacle = folder.path().join("data/snake.db");
    std::fs::create_dir(&obstacle).unwrap();
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    assert!(!plays_and_is_saved(&server));
    wait_until("the warning", || server.log().contains("scores are not being saved"));
    let scores = Client::ask(server.address, None, Question::Replays);
    assert!(matches!(scores, ServerMessage::Goodbye(why) if why.reason == Reason::Unavailable));

    std::fs::remove_dir(&obstacle).unwrap();
    std::fs::copy(crate::scores::fixture("snake.db"), &obstacle).unwrap();
    rusqlite::Connection::open(obstacle)
        .unwrap()
        .execute("INSERT INTO bans VALUES ('127.0.0.1/32')", [])
        .unwrap();
    assert!(plays_and_is_saved(&server));
    assert_eq!(Client::try_join(server.address, None, hello("Banned")).err(), Some(Reason::Banned));
}

#[test]
fn a_damaged_or_newer_database_is_reported_and_left_untouched() {
    let good = std::fs::read(crate::scores::fixture("snake.db")).unwrap();
    let mut scrambled = good.clone();
    let mut newer = good;
    scrambled[4096..12_288].fill(0xab);
    // The header holds `user_version` at bytes 60 to 63.
    newer[63] = 99;
    for (bytes, words) in [
        (b"not a database at all".to_vec(), "is damaged"),
        (scrambled, "is damaged"),
        (newer, "newer version"),
    ] {
        let folder = folder_with_mode(SHORT_GAME);
        let file = folder.path().join("data/snake.db");
        std::fs::write(&file, &bytes).unwrap();
        let mut server = ServerProcess::start(folder.path(), &[]).unwrap();
        assert!(!plays_and_is_saved(&server));
        assert!(server.stop("TERM").unwrap().success());
        assert!(server.log().contains(words), "{}", server.log());
        assert!(std::fs::read(file).unwrap() == bytes);
    }
}
