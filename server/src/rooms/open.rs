//! Opening a room within the limits.

use super::placement::{choose_place, cohort_time};
use super::saver::save_end;
use super::task::RoomTask;
use crate::net::network::network_of;
use crate::register::command::{Command, RoomSender};
use crate::register::{Entries, Entry, Occupancy, Place};
use crate::state::ServerState;
use crate::store::Lease;
use ipnet::IpNet;
use snake_protocol::wire::{Goodbye, Reason, RoomCode, Setup};
use snake_room::{BotPool, Origin, Room};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

/// Leave to open one room.
pub(super) struct Permit {
    /// Without settings, the room is for quick play.
    setup: Option<Setup>,
    opener: Option<IpNet>,
    /// The room in whose place it fits, if the limits are reached.
    making_way: Option<RoomCode>,
}

impl Permit {
    pub(super) fn ask(address: IpAddr, setup: Option<Setup>, state: &ServerState) -> Result<Self, Goodbye> {
        let opener = setup.is_some().then(|| network_of(address));
        state.register.drain.allow_new_room()?;
        if state.register.load.is_full() {
            return Err(Goodbye::new(Reason::ServerFull, "the server is too busy for another room"));
        }
        let making_way = check_room_limits(&state.register.lock(), opener, state)?;
        state.gate.new_rooms.spend(address)?;
        Ok(Self { setup, opener, making_way })
    }
}

/// Sets so many seats aside in the fullest quick play room that has them.
pub(super) fn reserve_quick_seats(seats: usize, state: &ServerState) -> Option<RoomSender> {
    let mut rooms = state.register.lock();
    let candidates = rooms.values_mut().filter(|entry| entry.free_seats >= seats);
    let entry = if state.config.role().quick_play_joins_host {
        let public = candidates.filter(|entry| entry.is_quick_play() || entry.listing.is_some());
        public.min_by_key(|entry| (entry.is_quick_play(), entry.opened))
    } else {
        candidates.filter(|entry| entry.is_quick_play()).min_by_key(|entry| (entry.free_seats, entry.opened))
    }?;
    entry.free_seats -= seats;
    Some(entry.sender.clone())
}

/// Opens a room under a code that has been claimed for it.
pub(super) fn open(lease: Lease, permit: Permit, state: &Arc<ServerState>) -> Result<RoomSender, Goodbye> {
    let Permit { setup, opener, making_way } = permit;
    let mut rooms = state.register.lock();
    let bots = bots_for(opener, &rooms, state);
    let origin = setup.map_or_else(|| Origin::QuickPlay(state.offer.quick_play()), Origin::Player);
    let room = match Room::new(lease.code, origin, state.offer.limits(), bots.clone(), rand::random()) {
        Ok(room) => room,
        Err(why) => {
            if state.cluster.is_some() {
                save_end(lease, Vec::new(), state);
            }
            return Err(why);
        }
    };
    if let Some(entry) = making_way.and_then(|code| rooms.get_mut(&code)) {
        entry.occupancy = Occupancy::Evicted;
        let _ = entry.sender.send(Command::Evict);
    }
    tracing::info!(room = %lease.code, "room opened");
    let place = choose_place(&rooms, &state.register);
    let now = cohort_time(place, Instant::now(), &state.register);
    let task = RoomTask::new(room, now, lease, opener, state.clone());
    Ok(start(&mut rooms, task, place, opener, bots, state))
}

/// Runs a room, and enters it in the register.
pub(super) fn start(
    rooms: &mut Entries,
    task: RoomTask,
    place: Place,
    opener: Option<IpNet>,
    bots: BotPool,
    state: &ServerState,
) -> RoomSender {
    let code = task.room().code();
    let mut entry = Entry {
        sender: task.sender(),
        next_wake: task.next_wake(),
        place,
        weight: 1,
        opener,
        bots,
        opened: Instant::now(),
        listing: None,
        free_seats: 0,
        occupancy: Occupancy::InUse,
    };
    entry.update(task.room());
    state.tasks.spawn_on(task.run(), &state.register.threads[place.thread]);
    rooms.entry(code).or_insert(entry).sender.clone()
}

/// The pool that all the rooms of one opener share.
pub(super) fn bots_for(opener: Option<IpNet>, rooms: &Entries, state: &ServerState) -> BotPool {
    match rooms.values().find(|entry| entry.opener == opener) {
        Some(entry) => entry.bots.clone(),
        None if opener.is_none() => state.bots.clone(),
        None => state.bots.share(state.config.max_bots_per_address),
    }
}

/// Checks that one more room fits. If it fits only in place of one that waits, returns that one.
fn check_room_limits(
    rooms: &Entries,
    opener: Option<IpNet>,
    state: &ServerState,
) -> Result<Option<RoomCode>, Goodbye> {
    let counted = || rooms.iter().filter(|(_, entry)| entry.occupancy != Occupancy::Evicted);
    let theirs = || counted().filter(|(_, entry)| entry.opener == opener);
    let full = |detail| Goodbye::new(Reason::ServerFull, detail);
    if opener.is_some() && theirs().count() >= state.config.max_rooms_per_address {
        least_missed(theirs()).map(Some).ok_or_else(|| full("your address has all the rooms it may have"))
    } else if counted().count() >= state.config.max_rooms {
        least_missed(counted()).map(Some).ok_or_else(|| full("the server has all the rooms it can hold"))
    } else {
        Ok(None)
    }
}

/// Of the address that has the most rooms waiting, the one that has waited longest.
fn least_missed<'a>(rooms: impl Iterator<Item = (&'a RoomCode, &'a Entry)>) -> Option<RoomCode> {
    let mut by_opener: HashMap<Option<IpNet>, BTreeSet<(Instant, RoomCode)>> = HashMap::new();
    for (&code, entry) in rooms {
        if let Occupancy::WaitingSince(since) = entry.occupancy {
            by_opener.entry(entry.opener).or_default().insert((since, code));
        }
    }
    let longest_list = by_opener.values().max_by_key(|waiting| (waiting.len(), Reverse(waiting.first())))?;
    longest_list.first().map(|&(_, code)| code)
}
