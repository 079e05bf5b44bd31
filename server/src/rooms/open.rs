//! Opening a room within the limits, and choosing a thread for it.

use super::task::RoomTask;
use crate::net::network::network_of;
use crate::register::command::{Command, RoomSender};
use crate::register::{Entries, Entry, Occupancy};
use crate::state::ServerState;
use ipnet::IpNet;
use snake_protocol::time::Moment;
use snake_protocol::wire::{Goodbye, Reason, RoomCode, Setup};
use snake_room::{BotPool, Origin, Room};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

/// A thread takes this weight of rooms, about a sixth of a core, before the next one is woken for any.
const LIGHT_LOAD: usize = 160;
const CODE_TRIES: usize = 64;

/// The fullest quick play room that has so many free seats, or else a new one.
pub(crate) fn quick_play(
    seats: usize,
    address: IpAddr,
    state: &Arc<ServerState>,
) -> Result<RoomSender, Goodbye> {
    let mut rooms = state.register.lock();
    let candidates = rooms.values_mut().filter(|entry| entry.free_seats >= seats);
    let chosen = if state.config.role().quick_play_joins_host {
        let public = candidates.filter(|entry| entry.is_quick_play() || entry.listing.is_some());
        public.min_by_key(|entry| (entry.is_quick_play(), entry.opened))
    } else {
        candidates.filter(|entry| entry.is_quick_play()).min_by_key(|entry| (entry.free_seats, entry.opened))
    };
    let entry = match chosen {
        Some(entry) => entry,
        None => open(&mut rooms, None, None, address, state)?,
    };
    entry.free_seats = entry.free_seats.saturating_sub(seats);
    Ok(entry.sender.clone())
}

/// Opens a room, under `code` if that is given. If someone else has just opened that code, returns their room.
pub(crate) fn create(
    code: Option<RoomCode>,
    setup: Setup,
    address: IpAddr,
    state: &Arc<ServerState>,
) -> Result<RoomSender, Goodbye> {
    let mut rooms = state.register.lock();
    match code.and_then(|code| rooms.get(&code)) {
        Some(entry) => Ok(entry.sender.clone()),
        None => Ok(open(&mut rooms, code, Some(setup), address, state)?.sender.clone()),
    }
}

/// Opens a room with the given settings, or without any for quick play.
fn open<'a>(
    rooms: &'a mut Entries,
    code: Option<RoomCode>,
    setup: Option<Setup>,
    address: IpAddr,
    state: &Arc<ServerState>,
) -> Result<&'a mut Entry, Goodbye> {
    let opener = setup.is_some().then(|| network_of(address));
    state.register.drain.allow_new_room()?;
    let making_way = check_room_limits(rooms, opener, state)?;
    state.gate.new_rooms.spend(address)?;
    let code = match code {
        Some(code) => code,
        None => free_code(rooms)?,
    };
    let bots = bots_for(opener, rooms, state);
    let origin = setup.map_or_else(|| Origin::QuickPlay(state.offer.quick_play()), Origin::Player);
    let room = Room::new(code, origin, state.offer.limits(), bots.clone(), rand::random())?;
    if let Some(entry) = making_way.and_then(|code| rooms.get_mut(&code)) {
        entry.occupancy = Occupancy::Evicted;
        let _ = entry.sender.send(Command::Evict);
    }
    tracing::info!(room = %code, "room opened");
    Ok(start(rooms, room, Moment::START, opener, bots, state))
}

/// Runs a room whose clock shows `now`, and enters it in the register.
pub(super) fn start<'a>(
    rooms: &'a mut Entries,
    room: Room,
    now: Moment,
    opener: Option<IpNet>,
    bots: BotPool,
    state: &Arc<ServerState>,
) -> &'a mut Entry {
    let code = room.code();
    let task = RoomTask::new(room, now, opener, state.clone());
    let mut entry = Entry {
        sender: task.sender(),
        next_wake: task.next_wake(),
        thread: choose_thread(rooms, state.register.threads.len()),
        weight: 1,
        opener,
        bots,
        opened: Instant::now(),
        listing: None,
        free_seats: 0,
        occupancy: Occupancy::InUse,
    };
    entry.update(task.room());
    state.tasks.spawn_on(task.run(), &state.register.threads[entry.thread]);
    rooms.entry(code).or_insert(entry)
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

fn free_code(rooms: &Entries) -> Result<RoomCode, Goodbye> {
    for _ in 0..CODE_TRIES {
        let code = RoomCode::from_number(rand::random());
        if !rooms.contains_key(&code) {
            return Ok(code);
        }
    }
    Err(Goodbye::new(Reason::ServerFull, "no room code is free"))
}

/// The first thread that is lightly loaded, or else the one with the least load.
fn choose_thread(rooms: &Entries, threads: usize) -> usize {
    let load = |thread: usize| -> usize {
        rooms.values().filter(|entry| entry.thread == thread).map(|entry| entry.weight).sum()
    };
    (0..threads).min_by_key(|&thread| load(thread).max(LIGHT_LOAD - 1)).unwrap_or(0)
}
