//! What only a shared database must do. These run under `tests/cluster/with-postgres`, which starts one.

use super::session::Connection;
use super::{Address, PostgresBackend, PostgresDirectory, prepare};
use crate::store::directory::{Claim, Contact, Directory, Holder, Purpose};
use crate::store::tests::{Subject, at, checkpoint, result, transaction};
use crate::store::{Backend, KeyHash, Lease, Outcome, ServerId, Write};
use futures_util::future::join_all;
use snake_protocol::wire::{Replay, RoomCode};
use snake_room::Checkpoint;
use std::sync::Arc;
use std::time::Duration;
use tokio::runtime::{Builder, Runtime};

const PATIENCE: Duration = Duration::from_secs(60);

/// A new database without tables.
struct Site {
    address: Arc<Address>,
    runtime: Runtime,
}

impl Site {
    fn new() -> Self {
        let server =
            std::env::var("SNAKE_TEST_POSTGRES").expect("run this under tests/cluster/with-postgres");
        let site = |name: &str| Self {
            address: Arc::new(Address::parse(&format!("{server}/{name}")).unwrap()),
            runtime: Builder::new_current_thread().enable_all().build().unwrap(),
        };
        let name = format!("test_{}", rand::random::<u64>());
        let first = site("postgres");
        first.runtime.block_on(first.connect().script(&format!("CREATE DATABASE {name}"))).unwrap();
        site(&name)
    }

    fn with_tables() -> Self {
        let site = Self::new();
        site.runtime.block_on(prepare(site.address.clone())).unwrap();
        site
    }

    fn connect(&self) -> Connection {
        self.runtime.block_on(Connection::open(self.address.clone(), PATIENCE)).unwrap()
    }

    fn count(&self, sql: &str) -> i64 {
        self.runtime.block_on(self.connect().client.query_one(sql, &[])).unwrap().get(0)
    }

    fn backend(&self, replay_cap: u64) -> PostgresBackend {
        PostgresBackend::new(self.address.clone(), replay_cap).unwrap()
    }

    fn enrol(&self) -> (PostgresDirectory, ServerId) {
        let directory = PostgresDirectory::new(&self.address);
        let contact = Contact { address: String::new(), secret: String::new() };
        let id = self.runtime.block_on(directory.enrol(&contact, 1)).unwrap();
        (directory, id)
    }

    /// A room that a new server has claimed.
    fn open_room(&self) -> (Lease, ServerId) {
        let (directory, id) = self.enrol();
        let lease = Lease::new(RoomCode::from_number(1));
        assert_eq!(self.runtime.block_on(directory.claim(id, lease, Purpose::Own)).unwrap(), Claim::Granted);
        (lease, id)
    }
}

pub(in crate::store) fn subject(replay_cap: u64) -> Subject {
    let site = Site::with_tables();
    let (lease, _) = site.open_room();
    Subject {
        backend: Box::new(site.backend(replay_cap)),
        lease,
        count: Box::new(move |sql| site.count(sql)),
    }
}

#[test]
#[ignore = "needs PostgreSQL"]
fn servers_that_start_at_once_migrate_once_and_a_newer_schema_is_refused() {
    let site = Site::new();
    let starts = site.runtime.block_on(join_all((0..6).map(|_| prepare(site.address.clone()))));
    assert!(starts.iter().all(Result::is_ok), "{starts:?}");
    site.count("INSERT INTO schema_version VALUES (99) RETURNING version");
    let refusal = site.runtime.block_on(prepare(site.address.clone())).unwrap_err().to_string();
    assert!(refusal.contains("schema version 99"), "{refusal}");
}

#[test]
#[ignore = "needs PostgreSQL"]
fn the_database_of_version_1_1_opens_whole() {
    let site = Site::new();
    let dump = include_str!("../../../../tests/fixtures/v1.1/postgres.sql");
    site.runtime.block_on(site.connect().script(dump)).unwrap();
    site.runtime.block_on(prepare(site.address.clone())).unwrap();

    let mut backend = site.backend(1 << 20);
    let key = Some(KeyHash::of("fixture"));
    let profile = backend.profile(key, at(1_798_517_836)).unwrap();
    let game = &profile.recent[0];
    assert_eq!((&*game.mode, game.score, game.steps, profile.streak.longest), ("daily", 5, 44, 1));
    let replay = backend.replay_part(game.replay.unwrap(), 0, 1 << 20).unwrap();
    assert!(Replay::read(&replay).unwrap().final_sum.is_some());
    assert_eq!(backend.bans().unwrap(), ["192.0.2.0/24".parse().unwrap()]);

    let (directory, heir) = site.enrol();
    let lease = Lease::new("BBBBB".parse().unwrap());
    let saved = site.runtime.block_on(directory.adopt(heir, lease)).unwrap().unwrap();
    assert!(Checkpoint::read(&saved.room.checkpoint).is_ok());
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_transaction_whose_answer_was_lost_is_not_saved_again() {
    let site = Site::with_tables();
    let (lease, _) = site.open_room();
    let mut backend = site.backend(1 << 20);
    let last = transaction(lease, vec![result("Ada", 9, None), Write::RoomEnded(lease.code)]);
    for _ in 0..2 {
        assert_eq!(backend.save(&last, at(1)).unwrap(), [Outcome::Saved { bests: vec![true] }]);
    }
    assert_eq!(site.count("SELECT games FROM totals"), 1);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_server_that_was_replaced_saves_nothing() {
    let site = Site::with_tables();
    let (old, frozen) = site.open_room();
    let code = old.code;
    let mut backend = site.backend(1 << 20);
    backend.save(&transaction(old, vec![checkpoint(code, 1)]), at(1)).unwrap();

    let (directory, heir) = site.enrol();
    let new = Lease::new(code);
    site.runtime.block_on(async {
        assert!(
            directory.adopt(heir, new).await.unwrap().is_none(),
            "a room that has a holder stays with it"
        );
        assert!(!directory.remove(frozen, PATIENCE).await.unwrap(), "it has not been silent for long");
        assert!(directory.remove(frozen, Duration::ZERO).await.unwrap());
        assert_eq!(directory.locate(code).await.unwrap(), Some(Holder::Nobody));
        assert_eq!(directory.adopt(heir, new).await.unwrap().unwrap().room.checkpoint, [1]);
        let members = directory.beat(frozen, 1).await.unwrap().members;
        assert_eq!(members.iter().map(|member| member.id).collect::<Vec<_>>(), [heir]);
    });
    let late = transaction(old, vec![result("Ada", 9, None), Write::RoomEnded(code)]);
    assert_eq!(backend.save(&late, at(2)).unwrap(), [Outcome::Superseded]);
    assert_eq!(
        (site.count("SELECT count(*) FROM results"), site.count("SELECT holder FROM rooms")),
        (0, heir.0)
    );
}

#[test]
#[ignore = "needs PostgreSQL"]
fn a_room_opened_during_an_outage_claims_its_code_unless_that_is_taken() {
    let site = Site::with_tables();
    let (taken, server) = site.open_room();
    let mut backend = site.backend(1 << 20);
    let mut save = |code| {
        let lease = Lease { unclaimed_by: Some(server), ..Lease::new(code) };
        backend.save(&transaction(lease, vec![checkpoint(code, 1)]), at(1)).unwrap()
    };
    assert_eq!(save(RoomCode::from_number(2)), [Outcome::Saved { bests: Vec::new() }]);
    assert_eq!(save(taken.code), [Outcome::Superseded]);
}

#[test]
#[ignore = "needs PostgreSQL"]
fn of_servers_that_open_quick_play_at_once_one_does_and_the_others_go_there() {
    let site = Site::with_tables();
    let servers: Vec<_> = (0..4).map(|_| site.enrol()).collect();
    let claims = site.runtime.block_on(join_all(servers.iter().map(|(directory, id)| {
        directory.claim(*id, Lease::new(RoomCode::from_number(id.0 as u64)), Purpose::QuickPlayUnlessOpen(1))
    })));
    let winner = ServerId(site.count("SELECT holder FROM rooms"));
    for ((_, id), claim) in servers.iter().zip(claims) {
        assert_eq!(claim.unwrap(), if *id == winner { Claim::Granted } else { Claim::GoTo(winner) });
    }
}
