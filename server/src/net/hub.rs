//! The register of rooms: finding one, choosing a thread for a new one, and listing them.

use super::mail::Mailbox;
use super::room_task;
use crate::room::Room;
use crate::server::Shared;
use snake_protocol::wire::{Goodbye, Listing, Reason, RoomCode, Setup};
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
const MOST_LISTED: usize = 100;

/// When a room next means to wake, in milliseconds since the hub began.
pub(crate) type NextWake = Arc<AtomicU64>;

struct Entry {
    mailbox: Mailbox,
    next_wake: NextWake,
    worker: usize,
    weight: usize,
    quick: bool,
    listing: Option<Listing>,
    free_seats: usize,
}

pub(crate) struct Hub {
    rooms: Mutex<BTreeMap<RoomCode, Entry>>,
    workers: Vec<Handle>,
    began: Instant,
}

impl Hub {
    pub(crate) fn new(workers: Vec<Handle>) -> Self {
        Self { rooms: Mutex::default(), workers, began: Instant::now() }
    }

    pub(crate) fn find(&self, code: RoomCode) -> Option<Mailbox> {
        self.rooms().get(&code).map(|entry| entry.mailbox.clone())
    }

    /// Opens a room with the given settings. Without any, prefers the fullest quick play room that has space.
    pub(crate) fn find_or_open(
        &self,
        setup: Option<Setup>,
        seats: usize,
        address: IpAddr,
        shared: &Arc<Shared>,
    ) -> Result<Mailbox, Goodbye> {
        let (mut rooms, quick) = (self.rooms(), setup.is_none());
        let open = rooms.values_mut().filter(|entry| quick && entry.quick && entry.free_seats >= seats);
        if let Some(entry) = open.min_by_key(|entry| entry.free_seats) {
            entry.free_seats -= seats;
            return Ok(entry.mailbox.clone());
        }
        if rooms.len() >= shared.config.max_rooms {
            return Err(Goodbye::new(Reason::ServerFull, "the server has all the rooms it can hold"));
        }
        shared.gate.new_rooms.spend(address)?;
        let mut codes = std::iter::repeat_with(|| RoomCode::from_number(rand::random())).take(64);
        let code = codes
            .find(|code| !rooms.contains_key(code))
            .ok_or_else(|| Goodbye::new(Reason::ServerFull, "no room code is free"))?;
        let room = Box::new(
            Room::new(code, setup, shared.config.clone(), rand::random())?.sharing(shared.bots.clone()),
        );

        let load = |worker: usize| -> usize {
            rooms.values().filter(|entry| entry.worker == worker).map(|entry| entry.weight).sum()
        };
        let worker =
            (0..self.workers.len()).min_by_key(|&worker| load(worker).max(LIGHT_LOAD - 1)).unwrap_or(0);
        let (mailbox, mail) = mpsc::unbounded_channel();
        let next_wake = NextWake::new(self.millis(Instant::now()).into());
        let free_seats = room.free_seats().saturating_sub(seats);
        rooms.insert(
            code,
            Entry {
                mailbox: mailbox.clone(),
                next_wake: next_wake.clone(),
                worker,
                weight: 1,
                quick,
                listing: None,
                free_seats,
            },
        );
        shared.tasks.spawn_on(
            room_task::run(code, room, (mailbox.clone(), mail), next_wake, shared.clone()),
            &self.workers[worker],
        );
        Ok(mailbox)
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
