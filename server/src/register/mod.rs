//! The register of rooms: what other threads may know of each, and how to reach its task.

pub(crate) mod command;
mod drain;
pub(crate) mod info;
mod load;

use command::{Command, RoomSender};
use drain::Drain;
use ipnet::IpNet;
use load::Load;
use parking_lot::{Mutex, MutexGuard};
use snake_protocol::time::Moment;
use snake_protocol::wire::{Listing, RoomCode};
use snake_room::{BotPool, Room};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};
use tokio::runtime::Handle;

/// A room this far past its deadline has stopped.
const STUCK: Duration = Duration::from_secs(3);
/// For this long after a room was lost, a client may open it again under its old code. Clients give up sooner,
/// and later a chosen code could only catch old invites.
const REVIVAL: Duration = Duration::from_secs(120);
pub(crate) const MOST_LISTED: usize = 100;

/// A moment on the register's clock that one thread sets and others read, without a lock.
#[derive(Default)]
pub(crate) struct AtomicMoment(AtomicU64);

impl AtomicMoment {
    pub(crate) fn set(&self, moment: Moment) {
        self.0.store(moment.as_micros(), Ordering::Relaxed);
    }

    fn get(&self) -> Moment {
        Moment::from_micros(self.0.load(Ordering::Relaxed))
    }
}

/// One room, as the rest of the server sees it.
pub(crate) struct Entry {
    pub(crate) sender: RoomSender,
    /// When the room's task next means to wake.
    pub(crate) next_wake: Arc<AtomicMoment>,
    pub(crate) place: Place,
    /// Its relative cost in processor time.
    pub(crate) weight: usize,
    /// Who opened it, unless the server did for quick play.
    pub(crate) opener: Option<IpNet>,
    /// All the rooms of one opener have the same pool.
    pub(crate) bots: BotPool,
    pub(crate) opened: Instant,
    pub(crate) listing: Option<Listing>,
    pub(crate) free_seats: usize,
    pub(crate) occupancy: Occupancy,
}

/// Where a room runs.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    /// Which of the register's threads runs it.
    pub(crate) thread: usize,
    /// Which of that thread's rooms it ticks together with.
    pub(crate) cohort: usize,
}

/// Whether a room is in use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Occupancy {
    InUse,
    /// Nobody has been connected since then.
    WaitingSince(Instant),
    /// It has been told to make way, and no longer counts against the limits.
    Evicted,
}

impl Entry {
    pub(crate) fn is_quick_play(&self) -> bool {
        self.opener.is_none()
    }

    pub(crate) fn update(&mut self, room: &Room) {
        self.listing = room.listing();
        self.free_seats = room.free_seats();
        self.weight = room.weight();
        if !room.is_waiting() {
            self.occupancy = Occupancy::InUse;
        } else if self.occupancy == Occupancy::InUse {
            self.occupancy = Occupancy::WaitingSince(Instant::now());
        }
    }
}

pub(crate) type Entries = BTreeMap<RoomCode, Entry>;

pub(crate) struct Register {
    rooms: Mutex<Entries>,
    /// It is held from the choice of a code until its room is entered, which may take a word with the database.
    pub(crate) opening: tokio::sync::Mutex<()>,
    /// The threads that run rooms.
    pub(crate) threads: Vec<Handle>,
    pub(crate) load: Load,
    pub(crate) drain: Drain,
    began: Instant,
    /// When rooms were last lost: at the start, or by a fault.
    rooms_lost: AtomicMoment,
}

impl Register {
    pub(crate) fn new(threads: Vec<Handle>, most_load_percent: u8) -> Self {
        Self {
            load: Load::new(threads.len(), most_load_percent),
            rooms: Mutex::default(),
            opening: tokio::sync::Mutex::default(),
            threads,
            drain: Drain::default(),
            began: Instant::now(),
            rooms_lost: AtomicMoment::default(),
        }
    }

    pub(crate) fn find(&self, code: RoomCode) -> Option<RoomSender> {
        self.lock().get(&code).map(|entry| entry.sender.clone())
    }

    pub(crate) fn note_fault(&self) {
        self.rooms_lost.set(self.moment_of(Instant::now()));
    }

    /// Whether clients may still be on their way back to a room that was lost.
    pub(crate) fn expects_returns(&self, now: Instant) -> bool {
        self.moment_of(now) < self.rooms_lost.get() + REVIVAL
    }

    pub(crate) fn update(&self, code: RoomCode, room: &Room) {
        if let Some(entry) = self.lock().get_mut(&code) {
            entry.update(room);
        }
    }

    /// Ends the rooms that were opened from a network and to which nobody is connected.
    pub(crate) fn evict_opened_by(&self, network: IpNet) {
        let overlaps = |opener: IpNet| network.contains(&opener) || opener.contains(&network);
        for entry in self.lock().values().filter(|entry| entry.opener.is_some_and(overlaps)) {
            let _ = entry.sender.send(Command::Evict);
        }
    }

    pub(crate) fn remove(&self, code: RoomCode) {
        self.lock().remove(&code);
    }

    /// The public rooms: those with a free seat first, and the fullest of them.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let mut listings: Vec<_> = self.lock().values().filter_map(|entry| entry.listing.clone()).collect();
        listings.sort_by_key(|room| (room.players >= room.seats, std::cmp::Reverse(room.players)));
        listings.truncate(MOST_LISTED);
        listings
    }

    pub(crate) fn senders(&self) -> Vec<RoomSender> {
        self.lock().values().map(|entry| entry.sender.clone()).collect()
    }

    /// Sends every room a command, and returns how many there are.
    pub(crate) fn tell_all(&self, command: impl Fn() -> Command) -> usize {
        let rooms = self.senders();
        for room in &rooms {
            let _ = room.send(command());
        }
        rooms.len()
    }

    pub(crate) fn room_count(&self) -> usize {
        self.lock().len()
    }

    pub(crate) fn stuck_rooms(&self) -> usize {
        let overdue = self.moment_of(Instant::now()) - STUCK;
        self.lock().values().filter(|entry| entry.next_wake.get() < overdue).count()
    }

    /// Where an instant lies on the register's clock.
    pub(crate) fn moment_of(&self, instant: Instant) -> Moment {
        Moment::START + instant.saturating_duration_since(self.began)
    }

    /// All entries, for a change that must look at several of them at once.
    pub(crate) fn lock(&self) -> MutexGuard<'_, Entries> {
        self.rooms.lock()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn returns_are_expected_for_a_while_after_the_start_and_after_a_fault() {
        let mut register = Register::new(Vec::new(), 100);
        assert!(register.expects_returns(register.began + REVIVAL / 2));
        assert!(!register.expects_returns(register.began + REVIVAL));
        register.began -= Duration::from_secs(1);
        register.note_fault();
        assert!(register.expects_returns(register.began + REVIVAL));
    }
}
