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
        (1..=20).filter(|&id| database.replay(ReplayId(id), None).unwrap().is_some()).collect();
    assert_eq!(kept, [1, 18, 19, 20]);
}
