//! The register of rooms: finding one, choosing a thread for a new one, and listing them.

use super::gate::network_of;
use super::mail::Mailbox;
use super::room_task;
use crate::server::Shared;
use ipnet::IpNet;
use snake_protocol::wire::{Goodbye, Listing, Reason, RoomCode, Setup};
use snake_room::{BotPool, Origin, Room};
use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use tokio::runtime::Handle;
use tokio::sync::mpsc;

/// A room this far past its deadline has stopped.
const STUCK: Duration = Duration::from_secs(3);
/// A thread takes this weight of rooms, about a sixth of a core, before the next one is woken for any.
const LIGHT_LOAD: usize = 160;
/// Clients give up on getting back sooner than this. Later, a code that is chosen could only catch old invites.
const REVIVAL: Duration = Duration::from_secs(120);
const MOST_LISTED: usize = 100;

/// When a room next means to wake, in milliseconds since the hub began.
pub(crate) type NextWake = Arc<AtomicU64>;

struct Entry {
    mailbox: Mailbox,
    next_wake: NextWake,
    worker: usize,
    weight: usize,
    /// Who opened it, unless the server did for quick play.
    opener: Option<IpNet>,
    /// Shared by all the rooms of that opener.
    bots: BotPool,
    opened: Instant,
    listing: Option<Listing>,
    free_seats: usize,
}

impl Entry {
    fn is_quick(&self) -> bool {
        self.opener.is_none()
    }
}

pub(crate) struct Hub {
    rooms: Mutex<BTreeMap<RoomCode, Entry>>,
    workers: Vec<Handle>,
    began: Instant,
    /// When rooms were last lost: at the start, or by a fault. In milliseconds since the hub began.
    lost_rooms_ms: AtomicU64,
}

impl Hub {
    pub(crate) fn new(workers: Vec<Handle>) -> Self {
        Self { rooms: Mutex::default(), workers, began: Instant::now(), lost_rooms_ms: AtomicU64::new(0) }
    }

    pub(crate) fn find(&self, code: RoomCode) -> Option<Mailbox> {
        self.rooms().get(&code).map(|entry| entry.mailbox.clone())
    }

    /// The fullest quick play room that has so many free seats, or else a new one.
    pub(crate) fn quick_play(
        &self,
        seats: usize,
        address: IpAddr,
        shared: &Arc<Shared>,
    ) -> Result<Mailbox, Goodbye> {
        let mut rooms = self.rooms();
        let is_open = |entry: &Entry| entry.is_quick() || (shared.config.embedded && entry.listing.is_some());
        let open = rooms.values_mut().filter(|entry| is_open(entry) && entry.free_seats >= seats);
        let emptiness = |entry: &Entry| if shared.config.embedded { 0 } else { entry.free_seats };
        let entry = match open.min_by_key(|entry| (entry.is_quick(), emptiness(entry), entry.opened)) {
            Some(entry) => entry,
            None => self.open(&mut rooms, None, None, address, shared)?,
        };
        entry.free_seats = entry.free_seats.saturating_sub(seats);
        Ok(entry.mailbox.clone())
    }

    pub(crate) fn note_fault(&self) {
        self.lost_rooms_ms.store(self.millis(Instant::now()), Ordering::Relaxed);
    }

    /// Whether clients may still be on their way back to a room that was lost.
    pub(crate) fn expects_returns(&self, now: Instant) -> bool {
        self.millis(now) < self.lost_rooms_ms.load(Ordering::Relaxed) + REVIVAL.as_millis() as u64
    }

    /// Opens a room, under `code` if that is given. If someone has just done so, it is theirs.
    pub(crate) fn create(
        &self,
        code: Option<RoomCode>,
        setup: Setup,
        address: IpAddr,
        shared: &Arc<Shared>,
    ) -> Result<Mailbox, Goodbye> {
        let mut rooms = self.rooms();
        match code.and_then(|code| rooms.get(&code)) {
            Some(entry) => Ok(entry.mailbox.clone()),
            None => Ok(self.open(&mut rooms, code, Some(setup), address, shared)?.mailbox.clone()),
        }
    }

    fn open<'a>(
        &self,
        rooms: &'a mut BTreeMap<RoomCode, Entry>,
        code: Option<RoomCode>,
        setup: Option<Setup>,
        address: IpAddr,
        shared: &Arc<Shared>,
    ) -> Result<&'a mut Entry, Goodbye> {
        if rooms.len() >= shared.config.max_rooms {
            return Err(Goodbye::new(Reason::ServerFull, "the server has all the rooms it can hold"));
        }
        let opener = setup.is_some().then(|| network_of(address));
        let theirs = || rooms.values().filter(|entry| entry.opener == opener);
        if opener.is_some() && theirs().count() >= shared.config.max_rooms_per_address {
            return Err(Goodbye::new(Reason::ServerFull, "your address has all the rooms it may have"));
        }
        shared.gate.new_rooms.spend(address)?;
        let drawn = std::iter::repeat_with(|| RoomCode::from_number(rand::random())).take(64);
        let code = code
            .into_iter()
            .chain(drawn)
            .find(|code| !rooms.contains_key(code))
            .ok_or_else(|| Goodbye::new(Reason::ServerFull, "no room code is free"))?;
        let bots = match theirs().next() {
            Some(entry) => entry.bots.clone(),
            None if opener.is_none() => shared.bots.clone(),
            None => shared.bots.share(shared.config.max_bots_per_address),
        };
        let origin = setup.map_or_else(|| shared.config.quick_play(), Origin::Player);
        let room = Box::new(Room::new(code, origin, shared.limits.clone(), bots.clone(), rand::random())?);

        let load = |worker: usize| -> usize {
            rooms.values().filter(|entry| entry.worker == worker).map(|entry| entry.weight).sum()
        };
        let worker =
            (0..self.workers.len()).min_by_key(|&worker| load(worker).max(LIGHT_LOAD - 1)).unwrap_or(0);
        let (mailbox, mail) = mpsc::unbounded_channel();
        let next_wake = NextWake::new(self.millis(Instant::now()).into());
        let free_seats = room.free_seats();
        let task = room_task::run(code, room, (mailbox.clone(), mail), next_wake.clone(), shared.clone());
        shared.tasks.spawn_on(task, &self.workers[worker]);
        let entry = Entry {
            mailbox,
            next_wake,
            worker,
            weight: 1,
            opener,
            bots,
            opened: Instant::now(),
            listing: None,
            free_seats,
        };
        Ok(rooms.entry(code).or_insert(entry))
    }

    pub(crate) fn update(&self, code: RoomCode, room: &Room) {
        if let Some(entry) = self.rooms().get_mut(&code) {
            (entry.listing, entry.free_seats, entry.weight) =
                (room.listing(), room.free_seats(), room.weight());
        }
    }

    pub(crate) fn remove(&self, code: RoomCode) {
        self.rooms().remove(&code);
    }

    /// The public rooms: those with a free seat first, and the fullest of them.
    pub(crate) fn listings(&self) -> Vec<Listing> {
        let mut listings: Vec<_> = self.rooms().values().filter_map(|entry| entry.listing.clone()).collect();
        listings.sort_by_key(|room| (room.players >= room.seats, std::cmp::Reverse(room.players)));
        listings.truncate(MOST_LISTED);
        listings
    }

    pub(crate) fn mailboxes(&self) -> Vec<Mailbox> {
        self.rooms().values().map(|entry| entry.mailbox.clone()).collect()
    }

    pub(crate) fn stuck_rooms(&self) -> usize {
        let overdue = self.began.elapsed().saturating_sub(STUCK).as_millis() as u64;
        self.rooms().values().filter(|entry| entry.next_wake.load(Ordering::Relaxed) < overdue).count()
    }

    /// A moment, as [`NextWake`] holds it.
    pub(crate) fn millis(&self, moment: Instant) -> u64 {
        moment.saturating_duration_since(self.began).as_millis() as u64
    }

    fn rooms(&self) -> MutexGuard<'_, BTreeMap<RoomCode, Entry>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn returns_are_expected_for_a_while_after_the_start_and_after_a_fault() {
        let mut hub = Hub::new(Vec::new());
        assert!(hub.expects_returns(hub.began + REVIVAL / 2) && !hub.expects_returns(hub.began + REVIVAL));
        hub.began -= Duration::from_secs(1);
        hub.note_fault();
        assert!(hub.expects_returns(hub.began + REVIVAL));
    }
}
