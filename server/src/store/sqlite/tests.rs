//! Ranking, weeks, and the cap on replays.

use super::*;
use crate::store::{GameResult, ReplayPiece};
use snake_room::records::ReplayEnd;

/// A Monday, 00:00 UTC.
const MONDAY: u64 = 1_797_811_200;

fn result(name: &str, score: u32, replay: Option<u64>) -> Write {
    let mut result = GameResult::ranked(KeyHash::of(name), name, "classic", score);
    result.replay = replay.map(ReplayId);
    Write::Result(Box::new(result))
}

fn replay(id: u64) -> Write {
    let end = Some(ReplayEnd { mode: "classic".into(), public: true, seconds: 1, viewers: Vec::new() });
    Write::Replay(Box::new(ReplayPiece::new(ReplayId(id), 0, vec![0; 1000], end)))
}

#[test]
fn each_player_ranks_once_by_their_best_of_all_time_and_of_the_week() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), 1 << 20).unwrap();
    assert_eq!(
        database.save(&[result("Ada", 9, None), result("Bob", 5, None)], MONDAY - 1).unwrap(),
        [true, true]
    );
    assert_eq!(
        database
            .save(&[result("Ada", 3, None), result("Bob", 7, None), result("Bob", 7, None)], MONDAY)
            .unwrap(),
        [false, true, false]
    );

    let board = database.leaderboard("classic", false, Some(KeyHash::of("Bob")), MONDAY).unwrap();
    let scores = |entries: &[snake_protocol::wire::Entry]| {
        entries.iter().map(|entry| (entry.score, entry.yours)).collect::<Vec<_>>()
    };
    assert_eq!(scores(&board.all_time), [(9, false), (7, true)]);
    assert_eq!(scores(&board.week), [(7, true), (3, false)]);
    assert_eq!(board.yours.map(|totals| (totals.best, totals.games, totals.points)), Some((7, 3, 19)));
}

#[test]
fn replays_stay_under_the_cap_and_those_of_standing_records_go_last() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), 5000).unwrap();
    database.save(&[replay(1), result("Ada", 9, Some(1))], MONDAY).unwrap();
    for id in 2..=20 {
        database.save(&[replay(id), result("Ada", 1, Some(id))], MONDAY + id).unwrap();
    }
    let kept: Vec<_> =
        (1..=20).filter(|&id| database.replay_size(ReplayId(id), None).unwrap().is_some()).collect();
    assert_eq!(kept, [1, 18, 19, 20]);
}

/// A finished minute of play, or with no `seconds` the start of a replay.
fn opened_by(opener: Option<&str>, id: u64, size: usize, seconds: Option<u32>) -> Write {
    let end =
        seconds.map(|seconds| ReplayEnd { mode: "arena".into(), public: true, seconds, viewers: Vec::new() });
    let mut piece = ReplayPiece::new(ReplayId(id), 0, vec![0; size], end);
    piece.opener = opener.map(|address| address.parse().unwrap());
    Write::Replay(Box::new(piece))
}

fn stored_ids(database: &Database) -> Vec<u32> {
    let mut ids = database.connection.prepare("SELECT id FROM replays ORDER BY id").unwrap();
    ids.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}

#[test]
fn whoever_fills_the_store_evicts_only_their_own_replays() {
    let many_small = |id| opened_by(Some("192.0.2.9"), id, 50_000, Some(60));
    let never_finished = |id| opened_by(Some("192.0.2.9"), id, 50_000, None);
    let flood_in_quick_play = |id| opened_by(None, id, 300_000, Some(10));
    let flood_as_a_guest = |id| opened_by(Some("192.0.2.1"), id, 300_000, Some(10));
    let fillers: [fn(u64) -> Write; 4] = [many_small, never_finished, flood_in_quick_play, flood_as_a_guest];
    for fill in fillers {
        let folder = tempfile::tempdir().unwrap();
        let mut database = Database::open(folder.path(), 1_000_000).unwrap();
        let honest =
            [opened_by(Some("192.0.2.1"), 1, 11_000, Some(60)), opened_by(None, 2, 11_000, Some(60))];
        database.save(&honest, MONDAY).unwrap();
        for id in 10..50 {
            database.save(&[fill(id)], MONDAY + id).unwrap();
        }
        let kept = stored_ids(&database);
        assert!(kept.starts_with(&[1, 2]) && !kept.contains(&10), "{kept:?}");
    }
}

#[test]
fn after_a_month_an_unfinished_replay_and_all_addresses_are_forgotten() {
    let folder = tempfile::tempdir().unwrap();
    let mut database = Database::open(folder.path(), 1 << 20).unwrap();
    let opener = Some("192.0.2.1");
    let mut scored = GameResult::ranked(KeyHash::of("Ada"), "Ada", "classic", 9);
    scored.address = "192.0.2.1".parse().ok();
    let writes =
        [opened_by(opener, 1, 9, Some(1)), opened_by(opener, 2, 9, None), Write::Result(Box::new(scored))];
    database.save(&writes, MONDAY).unwrap();
    let addresses = |database: &Database| -> u32 {
        let count = "SELECT count(opener) + (SELECT count(*) FROM player_addresses) FROM replays";
        database.connection.query_row(count, [], |row| row.get(0)).unwrap()
    };

    database.save(&[], MONDAY + 29 * 86_400).unwrap();
    assert_eq!((stored_ids(&database), addresses(&database)), (vec![1, 2], 3));
    database.save(&[], MONDAY + 32 * 86_400).unwrap();
    assert_eq!((stored_ids(&database), addresses(&database)), (vec![1], 0));
}

#[cfg(unix)]
#[test]
fn a_new_database_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let _open = Database::open(folder.path(), 1 << 20).unwrap();
    for name in ["snake.db", "snake.db-wal", "snake.db-shm"] {
        assert_eq!(
            folder.path().join(name).metadata().unwrap().permissions().mode() & 0o777,
            0o600,
            "{name}"
        );
    }
}
