//! Opening a room within the limits, and choosing a thread for it.

use super::task::RoomTask;
use crate::net::gate::network_of;
use crate::register::command::RoomSender;
use crate::register::{Entries, Entry};
use crate::state::ServerState;
use snake_protocol::wire::{Goodbye, Reason, RoomCode, Setup};
use snake_room::{Origin, Room};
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
    if rooms.len() >= state.config.max_rooms {
        return Err(Goodbye::new(Reason::ServerFull, "the server has all the rooms it can hold"));
    }
    let opener = setup.is_some().then(|| network_of(address));
    let theirs = || rooms.values().filter(|entry| entry.opener == opener);
    if opener.is_some() && theirs().count() >= state.config.max_rooms_per_address {
        return Err(Goodbye::new(Reason::ServerFull, "your address has all the rooms it may have"));
    }
    state.gate.new_rooms.spend(address)?;
    let code = match code {
        Some(code) => code,
        None => free_code(rooms)?,
    };
    let bots = match theirs().next() {
        Some(entry) => entry.bots.clone(),
        None if opener.is_none() => state.bots.clone(),
        None => state.bots.share(state.config.max_bots_per_address),
    };
    let origin = setup.map_or_else(|| state.config.quick_play(), Origin::Player);
    let room = Box::new(Room::new(code, origin, state.limits.clone(), bots.clone(), rand::random())?);

    let free_seats = room.free_seats();
    let task = RoomTask::new(code, room, state.clone());
    let entry = Entry {
        sender: task.sender(),
        next_wake: task.next_wake(),
        thread: choose_thread(rooms, state.register.threads.len()),
        weight: 1,
        opener,
        bots,
        opened: Instant::now(),
        listing: None,
        free_seats,
    };
    state.tasks.spawn_on(task.run(), &state.register.threads[entry.thread]);
    Ok(rooms.entry(code).or_insert(entry))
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
