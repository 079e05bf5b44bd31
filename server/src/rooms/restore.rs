//! Bringing back rooms that were open when this server, or another, stopped.

use super::open::{bots_for, start};
use super::placement::choose_place;
use super::saver::save_end;
use super::task::RoomTask;
use crate::state::ServerState;
use crate::store::{Lease, StoredRoom, Write};
use snake_room::{BotPool, Checkpoint, Output, Room};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// Starts every saved room that can go on.
pub(crate) async fn restore_rooms(state: &Arc<ServerState>) {
    if !state.rooms_lock.may_keep_rooms() {
        tracing::warn!("another server uses this data folder, so this one's rooms will not outlive it");
        return;
    }
    // The log already says why, if the database cannot be read.
    let Ok(stored) = state.store.rooms().await else { return };
    for room in stored {
        let lease = Lease::new(room.room.code);
        restore(room, lease, state);
    }
}

/// Starts a saved room if it can go on. One that cannot costs only itself.
pub(super) fn restore(stored: StoredRoom, lease: Lease, state: &Arc<ServerState>) {
    if catch_unwind(AssertUnwindSafe(|| read_and_start(stored, lease, state))).is_err() {
        tracing::error!(room = %lease.code, "a saved room is dropped: restoring it caused a fault");
        save_end(lease, Vec::new(), state);
    }
}

fn read_and_start(stored: StoredRoom, lease: Lease, state: &Arc<ServerState>) {
    let code = lease.code;
    let checkpoint = match Checkpoint::read(&stored.room.checkpoint) {
        Ok(checkpoint) => checkpoint,
        Err(error) => {
            tracing::warn!(room = %code, "a saved room is dropped: {error}");
            return save_end(lease, Vec::new(), state);
        }
    };
    let role = state.config.role();
    let is_stale = stored.at.elapsed().is_ok_and(|age| age > role.keeps_rooms_for);
    if is_stale || state.register.room_count() >= role.most_restored_rooms {
        tracing::warn!(room = %code, "a saved room is stale: its results are saved, and it is closed");
        let room = Room::restore(checkpoint, state.offer.limits(), BotPool::new(0));
        return save_end(lease, last_writes(room), state);
    }
    let opener = stored.room.opener.and_then(|network| network.parse().ok());
    let now = checkpoint.time();
    let mut rooms = state.register.lock();
    let bots = bots_for(opener, &rooms, state);
    let room = Room::restore(checkpoint, state.offer.limits(), bots.clone());
    let task = RoomTask::new(room, now, lease, opener, state.clone());
    let place = choose_place(&rooms, &state.register);
    start(&mut rooms, task, place, opener, bots, state);
    tracing::info!(room = %code, "room restored");
}

/// The results and the end of the replay that a room still owes.
fn last_writes(mut room: Room) -> Vec<Write> {
    room.shut_down();
    let mut writes = Vec::new();
    while let Some(output) = room.poll_output() {
        if let Output::Store(write) = output {
            writes.push(write);
        }
    }
    writes
}
