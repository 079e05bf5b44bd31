//! The database as a file: its size, backups, restores, and what happens when it is taken from under a server.
#![cfg(unix)]

use crate::client::*;
use crate::faults::plays_and_is_saved;
use crate::scores::{fixture, keyed, leaderboard};
use snake_protocol::wire::*;
use snake_tests::{ServerProcess, binary};
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Runs a subcommand on the data in `folder`, with files limited to `blocks`. Returns its complaint, if any.
fn run_limited(folder: &Path, verb: &str, file: &Path, blocks: &str) -> Result<(), String> {
    let output = Command::new("sh")
        .args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" \"$@\"")])
        .arg(binary("snake-server"))
        .arg(verb)
        .arg(file)
        .env("SNAKE_DATA", folder.join("data"))
        .output()
        .unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn run(folder: &Path, verb: &str, file: &Path) -> Result<(), String> {
    run_limited(folder, verb, file, "unlimited")
}

/// How many results a database holds, once it has been found sound.
fn results_in(file: &Path) -> u32 {
    let database = rusqlite::Connection::open(file).unwrap();
    let verdict: String = database.query_row("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
    assert_eq!(verdict, "ok");
    database.query_row("SELECT count(*) FROM results WHERE mode = 'test'", [], |row| row.get(0)).unwrap()
}

fn database_named(prefix: &str, folder: &Path) -> PathBuf {
    let mut files = fs::read_dir(folder.join("data")).unwrap().map(|entry| entry.unwrap().path());
    let is_wanted = |name: &str| name.starts_with(prefix) && name.ends_with(".db");
    files.find(|file| is_wanted(file.file_name().unwrap().to_str().unwrap())).unwrap()
}

#[test]
fn a_client_that_floods_its_replay_evicts_nobody_elses() {
    let folder = folder_with_mode(SHORT_GAME);
    let limits =
        ["--max-replay-mb", "1", "--max-messages-per-second", "1000000", "--max-work-ms-per-second", "1000"];
    let server =
        ServerProcess::start(folder.path(), &[&limits[..], &["--trusted-proxy", "127.0.0.1"]].concat())
            .unwrap();
    let _honest = Bystander::new(server.address);
    assert!(plays_and_is_saved(&server));

    // Every new name puts the whole roster in the replay.
    let crowd = Setup { mode: "crowd".into(), solo: true, bots: 63, skill: Skill::Easy, ..Setup::default() };
    let hello = Hello { create: Some(crowd), ..keyed("Flood", "flood") };
    let mut flooder = Client::open(server.address, None, Some("192.0.2.9")).unwrap().greet(hello).unwrap();
    let mut flooded = 0;
    while flooded < 1_500_000 {
        flooder.send(ClientMessage::Rename(vec![flooded.to_string()]));
        flooder.skip_to(|message| matches!(message, ServerMessage::Roster(_)));
        flooded += Encoding::Binary.encode(&flooder.roster).len();
    }
    flooder.send(ClientMessage::Leave);
    let closed = format!("room closed room={}", flooder.room().unwrap());
    wait_until("the room to end", || server.log().contains(&closed));

    let replays_of = |key| match Client::ask(server.address, Some(key), Question::Replays) {
        ServerMessage::Replays(list) => list.len(),
        other => panic!("{other:?}"),
    };
    assert_eq!((replays_of("key"), replays_of("flood")), (1, 0));
    let database = rusqlite::Connection::open(folder.path().join("data/snake.db")).unwrap();
    let opener = database.query_row("SELECT opener FROM replays WHERE mode = 'test'", [], |row| row.get(0));
    assert_eq!(opener, Ok("127.0.0.1".to_owned()));
}

#[test]
fn a_backup_that_fails_halfway_leaves_no_file_and_can_be_tried_again() {
    let folder = folder_with_mode(SHORT_GAME);
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    let _honest = Bystander::new(server.address);
    assert!(plays_and_is_saved(&server));
    let backups = tempfile::tempdir().unwrap();
    let file = backups.path().join("today.db");

    assert!(run_limited(folder.path(), "backup", &file, "40").unwrap_err().contains("cannot back up"));
    assert_eq!(fs::read_dir(&backups).unwrap().count(), 0);
    run(folder.path(), "backup", &file).unwrap();
    assert_eq!((results_in(&file), file.metadata().unwrap().permissions().mode() & 0o777), (1, 0o600));
}

#[test]
fn a_restore_waits_for_no_server_to_be_there_and_keeps_what_it_replaces() {
    let folder = folder_with_mode(SHORT_GAME);
    let backup = folder.path().join("backup.db");
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    let waiting = Client::join(server.address, None, creating("survival", false, hello("Ada")));
    assert!(plays_and_is_saved(&server));
    run(folder.path(), "backup", &backup).unwrap();
    assert!(plays_and_is_saved(&server));
    assert!(run(folder.path(), "restore", &backup).unwrap_err().contains("a server is using that folder"));

    // A killed server leaves its write-ahead log behind.
    drop(server);
    run(folder.path(), "restore", &backup).unwrap();
    assert_eq!(results_in(&database_named("snake-replaced", folder.path())), 2);
    assert_eq!(results_in(&folder.path().join("data/snake.db")), 1);
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    assert!(Client::try_join(server.address, waiting.room(), hello("Bob")).is_err());
    assert!(plays_and_is_saved(&server));
}

#[test]
fn a_restore_takes_the_first_releases_backup_and_refuses_what_is_damaged_newer_or_foreign() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("backup.db");
    let good = fs::read(fixture("snake.db")).unwrap();
    fs::write(&file, &good).unwrap();
    run(folder.path(), "restore", &file).unwrap();
    let restored = fs::read(folder.path().join("data/snake.db")).unwrap();

    let mut newer = good.clone();
    // The header holds `user_version` at bytes 60 to 63.
    newer[63] = 99;
    let bad_files = [
        (good[..good.len() / 2].to_vec(), "is damaged"),
        (b"not a database at all".to_vec(), "is damaged"),
        (newer, "newer version"),
        (Vec::new(), "not a backup"),
    ];
    for (bytes, words) in bad_files {
        fs::write(&file, bytes).unwrap();
        let complaint = run(folder.path(), "restore", &file).unwrap_err();
        assert!(complaint.contains(words), "{complaint}");
        assert!(fs::read(folder.path().join("data/snake.db")).unwrap() == restored);
    }
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    assert_eq!(leaderboard(server.address, None, false).all_time[0].name, "João");
}

/// Saves one result, backs up and saves another. Then `tamper` is given the database's path and the backup's.
/// Returns the folder once the server has been seen to notice, and has stopped.
fn after_tampering(tamper: fn(&Path, &Path)) -> tempfile::TempDir {
    let folder = folder_with_mode(SHORT_GAME);
    let backup = folder.path().join("backup.db");
    let mut server = ServerProcess::start(folder.path(), &[]).unwrap();
    let honest = Bystander::new(server.address);
    assert!(plays_and_is_saved(&server));
    run(folder.path(), "backup", &backup).unwrap();
    assert!(plays_and_is_saved(&server));
    assert_eq!(
        (get(server.address, "/healthz/saving").0, server.metric("snake_saving").unwrap()),
        (200, 1.0)
    );

    tamper(&folder.path().join("data/snake.db"), &backup);
    assert!(!plays_and_is_saved(&server) && !plays_and_is_saved(&server));
    assert_eq!(get(server.address, "/healthz"), (200, b"ok, but scores are not being saved\n".to_vec()));
    assert_eq!(
        (get(server.address, "/healthz/saving").0, server.metric("snake_saving").unwrap()),
        (503, 0.0)
    );
    drop(honest);
    assert!(server.stop("TERM").unwrap().success());
    assert!(server.log().contains("deleted or replaced"), "{}", server.log());
    folder
}

#[test]
fn once_the_database_is_deleted_nobody_is_told_saved_and_its_contents_are_rescued() {
    let folder = after_tampering(|database, _| fs::remove_file(database).unwrap());
    assert_eq!(results_in(&database_named("snake-rescued", folder.path())), 2);
}

#[test]
fn once_the_write_ahead_log_is_deleted_nobody_is_told_saved_and_nothing_is_lost() {
    let folder = after_tampering(|database, _| fs::remove_file(database.with_extension("db-wal")).unwrap());
    assert_eq!(results_in(&folder.path().join("data/snake.db")), 2);
}

#[test]
fn a_backup_that_is_moved_or_copied_over_the_open_database_stays_whole() {
    let move_over = |database: &Path, backup: &Path| fs::rename(backup, database).unwrap();
    let copy_over = |database: &Path, backup: &Path| assert!(fs::copy(backup, database).is_ok());
    for tamper in [move_over, copy_over] {
        assert_eq!(results_in(&after_tampering(tamper).path().join("data/snake.db")), 1);
    }
}

#[test]
fn the_records_of_version_1_1_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "restore", &fixture("../v1.1/snake.db")).unwrap();
    let server = ServerProcess::start(folder.path(), &[]).unwrap();
    let ask = |question| Client::ask(server.address, Some("fixture"), question);
    let ServerMessage::Profile(profile) = ask(Question::Profile) else { panic!("no profile") };
    let game = &profile.recent[0];
    assert_eq!((&*game.mode, game.score, game.steps, profile.streak.longest), ("daily", 5, 44, 1));
    let ServerMessage::Replay(file) = ask(Question::Replay(game.replay.unwrap())) else {
        panic!("no replay")
    };
    assert!(Replay::read(&file).unwrap().final_sum.is_some());
}
