//! What every database must do. Each test runs against SQLite, and against PostgreSQL when ignored tests are run.

use super::*;
use snake_protocol::wire::{Entry, ReplayId, RoomCode};
use snake_room::records::ReplayEnd;
use std::time::{Duration, SystemTime};

/// A Monday, 00:00 UTC.
const MONDAY: u64 = 1_797_811_200;
const DAY: u64 = 86_400;

/// An empty database, with one open room.
pub(super) struct Subject {
    pub(super) backend: Box<dyn Backend>,
    pub(super) lease: Lease,
    /// Runs a query that gives one number.
    pub(super) count: Box<dyn Fn(&str) -> i64>,
}

fn sqlite(replay_cap: u64) -> Subject {
    let folder = tempfile::tempdir().unwrap();
    let backend = Box::new(Database::open(folder.path(), replay_cap).unwrap());
    let count = move |sql: &str| {
        let db = rusqlite::Connection::open(folder.path().join("snake.db")).unwrap();
        db.query_row(sql, [], |row| row.get(0)).unwrap()
    };
    Subject { backend, lease: Lease::new(RoomCode::from_number(1)), count: Box::new(count) }
}

macro_rules! on_both_databases {
    ($($test:ident),* $(,)?) => {
        mod sqlite {
            $(#[test]
            fn $test() {
                super::$test(super::sqlite);
            })*
        }

        #[cfg(feature = "postgres")]
        mod postgres {
            $(#[test]
            #[ignore = "needs PostgreSQL"]
            fn $test() {
                super::$test(crate::store::postgres::tests::subject);
            })*
        }
    };
}

on_both_databases! {
    each_player_ranks_once_by_their_best_of_all_time_and_of_the_week,
    a_replay_is_read_in_parts_by_those_who_may_see_it,
    the_host_renames_removes_and_bans,
    replays_stay_under_the_cap_and_those_of_standing_records_go_last,
    whoever_fills_the_store_evicts_only_their_own_replays,
    after_a_month_an_unfinished_replay_and_all_addresses_are_forgotten,
    a_room_has_one_checkpoint_until_it_ends,
    each_date_has_its_own_list_and_a_game_counts_for_the_date_of_its_deal,
    a_streak_counts_dates_in_a_row_with_a_ranked_score,
    a_profile_has_only_its_players_totals_and_games,
    a_pairing_code_works_once_and_for_five_minutes,
}

/// Makes a subject that keeps so many bytes of replays.
type Open = fn(u64) -> Subject;

pub(super) fn at(seconds: u64) -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_secs(seconds)
}

pub(super) fn transaction(lease: Lease, writes: Vec<Write>) -> Transaction {
    Transaction { number: rand::random(), batches: vec![Batch { lease, writes, notice: Notice::default() }] }
}

impl Subject {
    /// Returns for each result whether it is a best.
    fn save(&mut self, writes: impl Into<Vec<Write>>, now: u64) -> Vec<bool> {
        match &self.backend.save(&transaction(self.lease, writes.into()), at(now)).unwrap()[..] {
            [Outcome::Saved { bests }] => bests.clone(),
            other => panic!("{other:?}"),
        }
    }

    fn has_replay(&self, id: u64) -> bool {
        (self.count)(&format!("SELECT count(*) FROM replays WHERE id = {id}")) == 1
    }

    fn names(&mut self) -> Vec<String> {
        let board = self.backend.leaderboard("classic", false, None, at(MONDAY)).unwrap();
        board.all_time.into_iter().map(|entry| entry.name).collect()
    }
}

pub(super) fn result(name: &str, score: u32, replay: Option<u64>) -> Write {
    let mut result = GameResult::ranked(KeyHash::of(name), name, "classic", score);
    result.replay = replay.map(ReplayId);
    result.address = format!("192.0.2.{score}").parse().ok();
    Write::Result(Box::new(result))
}

pub(super) fn checkpoint(code: RoomCode, byte: u8) -> Write {
    Write::Room(Box::new(SavedRoom { code, opener: None, checkpoint: vec![byte] }))
}

/// A piece of a private replay, which is the last if it names the `viewers`.
fn piece(id: u64, offset: usize, bytes: &[u8], viewers: Option<&[&str]>) -> Write {
    let end = viewers.map(|names| ReplayEnd {
        mode: "classic".into(),
        public: false,
        seconds: 7,
        viewers: names.iter().map(|name| KeyHash::of(name)).collect(),
    });
    Write::Replay(Box::new(ReplayPiece::new(ReplayId(id), offset, bytes.to_vec(), end)))
}

/// A finished public replay, or with no `seconds` the start of one.
fn opened_by(opener: Option<&str>, id: u64, size: usize, seconds: Option<u32>) -> Write {
    let end =
        seconds.map(|seconds| ReplayEnd { mode: "arena".into(), public: true, seconds, viewers: Vec::new() });
    let mut piece = ReplayPiece::new(ReplayId(id), 0, vec![0; size], end);
    piece.opener = opener.map(|address| address.parse().unwrap());
    Write::Replay(Box::new(piece))
}

fn each_player_ranks_once_by_their_best_of_all_time_and_of_the_week(open: Open) {
    let mut db = open(1 << 20);
    assert_eq!(db.save([result("Ada", 9, None), result("Bob", 5, None)], MONDAY - 1), [true, true]);
    let writes =
        [result("Ada", 3, None), piece(1, 0, b"a", None), result("Bob", 7, None), result("Bob", 7, None)];
    assert_eq!(db.save(writes, MONDAY), [false, true, false]);

    let board = db.backend.leaderboard("classic", false, Some(KeyHash::of("Bob")), at(MONDAY)).unwrap();
    let scores =
        |entries: &[Entry]| entries.iter().map(|entry| (entry.score, entry.yours)).collect::<Vec<_>>();
    assert_eq!(scores(&board.all_time), [(9, false), (7, true)]);
    assert_eq!(scores(&board.week), [(7, true), (3, false)]);
    assert_eq!(board.yours.map(|totals| (totals.best, totals.games, totals.points)), Some((7, 3, 19)));
    assert_eq!(db.backend.leaderboard("classic", true, None, at(MONDAY)).unwrap().all_time, []);
}

fn a_replay_is_read_in_parts_by_those_who_may_see_it(open: Open) {
    let mut db = open(1 << 20);
    let [ada, bob, eve] = ["Ada", "Bob", "Eve"].map(|name| Some(KeyHash::of(name)));
    db.save([piece(1, 0, b"abc", None), piece(1, 9, b"after a gap", None)], MONDAY);
    assert_eq!(db.backend.replay_size(ReplayId(1), ada).unwrap(), None);
    db.save(
        [piece(1, 3, b"de", Some(&["Ada", "Bob"])), result("Ada", 2, Some(1)), result("Ada", 4, Some(1))],
        MONDAY,
    );
    db.save([piece(2, 0, b"alone", Some(&["Bob"])), result("Bob", 3, Some(2))], MONDAY + 1);

    let sizes = [ada, bob, eve, None].map(|viewer| db.backend.replay_size(ReplayId(1), viewer).unwrap());
    assert_eq!(sizes, [Some(5), Some(5), None, None]);
    // A record that one person set alone is for anyone to watch.
    assert_eq!(db.backend.replay_size(ReplayId(2), None).unwrap(), Some(5));
    let offered = db.backend.leaderboard("classic", false, eve, at(MONDAY)).unwrap().all_time;
    assert_eq!(offered.iter().map(|entry| entry.replay).collect::<Vec<_>>(), [None, Some(ReplayId(2))]);

    let parts = [0, 3, 5].map(|offset| db.backend.replay_part(ReplayId(1), offset, 2).unwrap());
    assert_eq!(parts, [&b"abc"[..], b"de", b""]);
    let listed: Vec<_> =
        db.backend.replays(bob).unwrap().iter().map(|info| (info.id.0, info.at, info.seconds)).collect();
    assert_eq!(listed, [(2, MONDAY + 1, 7), (1, MONDAY, 7)]);
    let scores: Vec<_> =
        db.backend.replay_scores(ada).unwrap().iter().map(|best| (best.id.0, best.score)).collect();
    assert_eq!(scores, [(1, 4)]);
}

fn the_host_renames_removes_and_bans(open: Open) {
    let mut db = open(1 << 20);
    db.save([result("Ada", 9, None), result("Bob", 5, None), result("Cy", 4, None)], MONDAY);
    let entries = db.backend.entries("classic", at(MONDAY)).unwrap();
    assert_eq!((entries.len(), entries[0].address), (6, "192.0.2.9".parse().ok()));
    let ada = entries[0].player;

    assert!(
        db.backend.impose_name(ada, Some("Imposed")).unwrap()
            && !db.backend.impose_name(PlayerId(99), None).unwrap()
    );
    let renaming =
        |key: &str| Renaming { key: KeyHash::of(key), slot: 0, name: format!("{key}'); DROP TABLE bests") };
    db.backend.rename(&[renaming("Ada"), renaming("Bob")]).unwrap();
    assert_eq!(db.names(), ["Imposed", "Bob'); DROP TABLE bests", "Cy"]);

    assert_eq!(db.backend.remove_entries(ada, Some("arena")).unwrap(), 0);
    assert_eq!(db.backend.remove_entries(ada, None).unwrap(), 2);
    assert_eq!(db.backend.remove_entries_from("192.0.2.5/32".parse().unwrap()).unwrap(), 2);
    assert_eq!(db.names(), ["Cy"]);

    let [kept, lifted] = ["2001:db8::/64", "192.0.2.0/24"].map(|network| network.parse().unwrap());
    for (network, banned) in [(kept, true), (lifted, true), (kept, true), (lifted, false)] {
        db.backend.set_ban(network, banned).unwrap();
    }
    assert_eq!(db.backend.bans().unwrap(), [kept]);
}

fn replays_stay_under_the_cap_and_those_of_standing_records_go_last(open: Open) {
    let mut db = open(5000);
    db.save([opened_by(None, 1, 1000, Some(1)), result("Ada", 9, Some(1))], MONDAY);
    for id in 2..=20 {
        db.save([opened_by(None, id, 1000, Some(1)), result("Ada", 1, Some(id))], MONDAY + id);
    }
    let kept: Vec<_> =
        (1..=20).filter(|&id| db.backend.replay_size(ReplayId(id), None).unwrap().is_some()).collect();
    assert_eq!(kept, [1, 18, 19, 20]);
}

fn whoever_fills_the_store_evicts_only_their_own_replays(open: Open) {
    let many_small = |id| opened_by(Some("192.0.2.9"), id, 50_000, Some(60));
    let never_finished = |id| opened_by(Some("192.0.2.9"), id, 50_000, None);
    let flood_in_quick_play = |id| opened_by(None, id, 300_000, Some(10));
    let flood_as_a_guest = |id| opened_by(Some("192.0.2.1"), id, 300_000, Some(10));
    let fillers: [fn(u64) -> Write; 4] = [many_small, never_finished, flood_in_quick_play, flood_as_a_guest];
    for fill in fillers {
        let mut db = open(1_000_000);
        db.save(
            [opened_by(Some("192.0.2.1"), 1, 11_000, Some(60)), opened_by(None, 2, 11_000, Some(60))],
            MONDAY,
        );
        for id in 10..50 {
            db.save([fill(id)], MONDAY + id);
        }
        assert_eq!([1, 2, 10].map(|id| db.has_replay(id)), [true, true, false]);
    }
}

fn after_a_month_an_unfinished_replay_and_all_addresses_are_forgotten(open: Open) {
    let mut db = open(1 << 20);
    let opener = Some("192.0.2.1");
    db.save(
        [opened_by(opener, 1, 9, Some(1)), opened_by(opener, 2, 9, None), result("Ada", 9, None)],
        MONDAY,
    );
    let kept = |db: &Subject| {
        let addresses =
            (db.count)("SELECT count(opener) + (SELECT count(*) FROM player_addresses) FROM replays");
        (db.has_replay(1), db.has_replay(2), addresses)
    };
    db.save([], MONDAY + 29 * DAY);
    assert_eq!(kept(&db), (true, true, 3));
    db.save([], MONDAY + 32 * DAY);
    assert_eq!(kept(&db), (true, false, 0));
}

fn a_room_has_one_checkpoint_until_it_ends(open: Open) {
    let mut db = open(1 << 20);
    let code = db.lease.code;
    db.save([checkpoint(code, 1)], MONDAY);
    db.save([checkpoint(code, 2)], MONDAY + 2);
    assert_eq!((db.count)("SELECT max(at) FROM rooms WHERE length(checkpoint) = 1"), MONDAY as i64 + 2);
    assert_eq!((db.count)("SELECT count(*) FROM rooms"), 1);
    db.save([Write::RoomEnded(code)], MONDAY + 3);
    assert_eq!((db.count)("SELECT count(*) FROM rooms"), 0);
}

const FIRST_DAY: u32 = (MONDAY / DAY) as u32;

/// A daily game that was dealt so many days after `MONDAY`.
fn daily_result(name: &str, score: u32, days_later: u32, ranked: bool) -> Write {
    let mut result = GameResult::ranked(KeyHash::of(name), name, "daily", score);
    result.day = Some(FIRST_DAY + days_later);
    result.ranked = ranked;
    Write::Result(Box::new(result))
}

fn each_date_has_its_own_list_and_a_game_counts_for_the_date_of_its_deal(open: Open) {
    let mut db = open(1 << 20);
    db.save(Vec::from_iter((1..=12).map(|score| daily_result(&format!("P{score}"), score, 0, true))), MONDAY);
    db.save([daily_result("Late", 99, 0, true), daily_result("P1", 5, 1, true)], MONDAY + DAY);
    let mut list = |now| db.backend.daily("daily", Some(KeyHash::of("P1")), at(now)).unwrap();

    let monday = list(MONDAY);
    assert_eq!((monday.day, monday.players, monday.entries.len()), (FIRST_DAY, 13, 10));
    assert_eq!(monday.entries[0].name, "Late");
    assert_eq!(monday.yours.map(|own| (own.place, own.entry.score)), Some((13, 1)));
    let tuesday = list(MONDAY + DAY);
    assert_eq!((tuesday.players, tuesday.yours.unwrap().place), (1, 1));
    let board = db.backend.leaderboard("daily", false, Some(KeyHash::of("P1")), at(MONDAY + DAY)).unwrap();
    assert_eq!((board.week, board.all_time[0].score), (tuesday.entries, 99));

    db.save([daily_result("P1", 5, 2, true)], MONDAY + 2 * DAY);
    assert_eq!((db.count)("SELECT count(*) FROM bests WHERE period < 0"), 2);
}

fn a_streak_counts_dates_in_a_row_with_a_ranked_score(open: Open) {
    let mut db = open(1 << 20);
    let mut play = |day: u32, ranked| {
        let now = MONDAY + u64::from(day) * DAY;
        db.save([daily_result("Ada", 3, day, ranked)], now);
        let streak = db.backend.profile(Some(KeyHash::of("Ada")), at(now)).unwrap().streak;
        (streak.days, streak.longest)
    };
    assert_eq!([0, 0, 1, 2].map(|day| play(day, true)), [(1, 1), (1, 1), (2, 2), (3, 3)]);
    assert_eq!([3, 4].map(|day| play(day, false)), [(3, 3), (0, 3)]);
    assert_eq!([5, 6].map(|day| play(day, true)), [(1, 3), (2, 3)]);
}

fn a_profile_has_only_its_players_totals_and_games(open: Open) {
    let mut db = open(1 << 20);
    db.save(
        [piece(7, 0, b"game", Some(&["Ada"])), result("Ada", 9, Some(7)), result("Bob", 50, None)],
        MONDAY,
    );
    db.save([result("Ada", 4, Some(8)), daily_result("Ada", 6, 0, false)], MONDAY + 1);
    let profile = db.backend.profile(Some(KeyHash::of("Ada")), at(MONDAY)).unwrap();
    let modes = profile.modes.iter().map(|it| (&*it.mode, it.totals.best, it.totals.games, it.replay));
    assert_eq!(Vec::from_iter(modes), [("classic", 9, 2, Some(ReplayId(7))), ("daily", 0, 1, None)]);
    let recent = profile.recent.iter().map(|game| (game.score, game.ranked, game.replay));
    assert_eq!(Vec::from_iter(recent), [(6, false, None), (4, true, None), (9, true, Some(ReplayId(7)))]);
    assert_eq!(db.backend.profile(None, at(MONDAY)).unwrap(), Default::default());
}

fn a_pairing_code_works_once_and_for_five_minutes(open: Open) {
    let mut db = open(1 << 20);
    for (code, owner) in [("REPLACED", "Ada"), ("USED", "Ada"), ("LATE", "Bob")] {
        let pairing = Pairing { code: code.into(), owner: KeyHash::of(owner), handover: owner.into() };
        db.backend.add_pairing(&pairing, at(MONDAY)).unwrap();
    }
    let tries = [("REPLACED", 0), ("USED", 299), ("USED", 299), ("LATE", 300)];
    let taken = tries.map(|(code, later)| db.backend.take_pairing(code, at(MONDAY + later)).unwrap());
    assert_eq!(taken, [None, Some("Ada".into()), None, None]);
}
