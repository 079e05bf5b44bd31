//! Whole rooms on virtual time, under seeded reloads, silences, idling and restarts.

use snake_protocol::rules::{Format, Rules};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Hello, Kind, Phase, RoomCode, Roster, ServerMessage};
use snake_room::{BotPool, Checkpoint, Joiner, LinkId, Origin, Output, Room};
use snake_tests::churn::{Action, Churn};
use snake_tests::twins::{Stops, compare};
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

const SECOND: Duration = Duration::from_secs(1);
const HOLD: Duration = Duration::from_secs(30);

/// What a client knows of its own stay.
#[derive(Default)]
struct Stay {
    link: Option<LinkId>,
    seats: usize,
    is_owner: bool,
    dropped: Option<Moment>,
}

struct World {
    seed: u64,
    room: Room,
    churn: Churn,
    now: Moment,
    /// By token. One that has left or was kicked is not among them.
    stays: BTreeMap<String, Stay>,
    phase: Phase,
    rules: Rules,
    roster: Roster,
}

impl World {
    fn new(seed: u64) -> Option<Self> {
        let mut churn = Churn::new(seed);
        let setup = churn.setup();
        let origin = if seed.is_multiple_of(4) { Origin::QuickPlay(setup) } else { Origin::Player(setup) };
        let room =
            Room::new(RoomCode::from_number(seed), origin, Arc::default(), BotPool::new(100), seed).ok()?;
        Some(Self {
            seed,
            room,
            churn,
            now: Moment::START,
            stays: BTreeMap::new(),
            phase: Phase::Lobby,
            rules: Rules::default(),
            roster: Roster::default(),
        })
    }

    fn stay_on(&mut self, link: LinkId) -> Option<&mut Stay> {
        self.stays.values_mut().find(|stay| stay.link == Some(link))
    }

    fn perform(&mut self, action: Action) {
        match action {
            Action::Join(link, hello, token) => self.join(link, hello, token),
            Action::Say(link, message) => {
                let is_kick = matches!(message, ClientMessage::Kick(_));
                let people = self.room.people();
                self.room.handle(link, message, self.now);
                // Someone who is kicked while away is told nothing, so any of those may have lost their place.
                if is_kick && self.room.people() < people {
                    self.stays.retain(|_, stay| stay.link.is_some());
                }
            }
            Action::Drop(link) => {
                let dropped = Some(self.now);
                let stay = self.stay_on(link).unwrap();
                *stay = Stay { link: None, dropped, ..*stay };
                self.room.dropped(link, self.now);
            }
        }
        self.listen();
    }

    /// A token that is still within its time must give back what it had.
    fn join(&mut self, link: LinkId, hello: Hello, token: String) {
        let earlier = hello.resume.as_ref().and_then(|token| self.stays.get(token));
        let owed = earlier.filter(|stay| stay.dropped.is_none_or(|dropped| self.now < dropped + HOLD));
        let owed = owed.map(|stay| (stay.seats, stay.is_owner));
        let joined = self.room.join(Joiner::new(link, hello, token), self.now);
        self.listen();
        if let Some((seats, was_owner)) = owed {
            assert_eq!(joined, Ok(()), "seed {}", self.seed);
            let seed = self.seed;
            let stay = self.stay_on(link).unwrap();
            assert!(stay.seats == seats && stay.is_owner >= was_owner, "seed {seed}");
        }
    }

    fn restart(&mut self) {
        let checkpoint = Checkpoint::read(&self.room.checkpoint(self.now)).unwrap();
        self.room = Room::restore(checkpoint, Arc::default(), BotPool::new(100));
        self.churn.lose_connections();
        for stay in self.stays.values_mut().filter(|stay| stay.link.is_some()) {
            *stay = Stay { link: None, dropped: Some(self.now), ..*stay };
        }
    }

    fn wait(&mut self, span: Duration) {
        let end = self.now + span;
        while let Some(due) = self.room.deadline().filter(|&due| due <= end) {
            self.now = self.now.max(due);
            self.room.handle_timeout(self.now);
            self.listen();
        }
        self.now = end;
    }

    fn listen(&mut self) {
        while let Some(output) = self.room.poll_output() {
            self.churn.hear(&output);
            match output {
                Output::Send(link, ServerMessage::Welcome(welcome)) => {
                    self.stays.insert(welcome.token, Stay { link: Some(link), ..Stay::default() });
                }
                Output::Send(link, ServerMessage::Seats { seats, owner }) => {
                    let stay = self.stay_on(link).unwrap();
                    stay.seats = seats.len();
                    stay.is_owner = owner;
                }
                Output::Close(link, _) => self.stays.retain(|_, stay| stay.link != Some(link)),
                Output::Broadcast(ServerMessage::Roster(roster)) => self.roster = roster,
                Output::Broadcast(ServerMessage::Status(status)) => self.phase = status.phase,
                Output::Broadcast(ServerMessage::Snapshot(deal)) => self.rules = deal.rules,
                _ => {}
            }
        }
    }

    /// Whether people are seated in a match that should come to an end.
    fn holds_people_in_a_match(&self) -> bool {
        let is_on = !self.phase.is_gathering() && self.rules.format != Format::Respawn;
        is_on && !self.room.is_solo() && self.room.people() > 0 && !self.room.is_waiting()
    }
}

#[test]
fn no_seat_is_lost_within_its_time_and_no_room_goes_on_for_ever() {
    let mut matches_left_idle = 0;
    for mut world in (0..150).filter_map(World::new) {
        for step in 0..150 {
            let action = world.churn.act(world.room.board().tick());
            // In every other room the players do not leave, so that more are there at the end.
            if world.seed % 2 == 0 || !matches!(action, Action::Say(_, ClientMessage::Leave)) {
                world.perform(action);
            }
            if step % 60 == 30 {
                world.restart();
            }
            let pause = world.churn.pause();
            world.wait(pause);
        }

        // Now everyone walks away from the keyboard, and their links fall silent.
        matches_left_idle += usize::from(world.holds_people_in_a_match());
        let mut began = world.now;
        while world.holds_people_in_a_match() {
            let people = world.room.people();
            world.wait(SECOND);
            // Those who are left once an idler is out may only now be the ones who hold the match up.
            if world.room.people() < people {
                began = world.now;
            }
            // Bots and stand-ins play a match to its end, however long that takes.
            let limit = if world.roster.players.iter().any(|player| player.kind == Kind::Bot || player.away) {
                7200 * SECOND
            } else {
                120 * SECOND + Duration::from_micros(world.rules.time_limit.0.into())
            };
            assert!(
                world.now.since(began) < limit,
                "seed {}: the match does not end: {:?}",
                world.seed,
                world.roster
            );
        }
        for link in world.stays.values().filter_map(|stay| stay.link).collect::<Vec<_>>() {
            world.perform(Action::Drop(link));
        }
        world.wait(700 * SECOND);
        assert!(world.room.is_abandoned() && world.room.deadline().is_none(), "seed {}", world.seed);
    }
    assert!(matches_left_idle > 20, "{matches_left_idle}");
}

#[test]
fn a_room_that_is_stopped_in_any_phase_goes_on_as_its_twin_does() {
    let mut stops = Stops::new();
    let limits = Arc::default();
    for seed in 0..40 {
        compare(seed, &limits, &mut stops).unwrap();
    }
    for kind in ["game lobby", "game gameover", "respawn playing", "rounds countdown", "rounds roundover"] {
        assert!(stops.contains_key(kind), "no stop in {kind}: {stops:?}");
    }
}

/// Each file is a room as a release saved it, named after its board's check sum. They never change.
#[test]
fn the_saved_rooms_of_every_release_go_on() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/rooms");
    let mut rooms = 0;
    for file in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_none_or(|extension| extension != "room") {
            continue;
        }
        let checkpoint = Checkpoint::read(&std::fs::read(&file).unwrap())
            .unwrap_or_else(|error| panic!("{file:?}: {error}"));
        let mut world = World::new(1).unwrap();
        world.now = checkpoint.time();
        world.room = Room::restore(checkpoint, Arc::default(), BotPool::new(100));
        let name = file.file_stem().unwrap().to_str().unwrap();
        let sum = u32::from_be_bytes(world.room.board().check_sum());
        assert!(name.ends_with(&format!("{sum:08x}")), "{name} has the board {sum:08x}");

        let resume = Hello { resume: Some("token".into()), ..Hello::default() };
        world.join(LinkId(1), resume, "unused".into());
        assert_eq!(world.room.names_on(LinkId(1)), ["Ada"], "{name}");
        let before = world.room.board().clone();
        world.perform(Action::Say(LinkId(1), ClientMessage::Ready(true)));
        world.wait(50 * SECOND);
        assert_ne!(world.room.board(), &before, "{name}");
        rooms += 1;
    }
    assert!(rooms >= 8);
}
