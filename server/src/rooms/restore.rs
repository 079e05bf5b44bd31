//! Bringing back the rooms that were open when the server last stopped.

use super::open::{bots_for, start};
use crate::state::ServerState;
use crate::store::{PendingWrite, StoredRoom, Write};
use snake_protocol::wire::RoomCode;
use snake_room::{BotPool, Checkpoint, Output, Room};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

/// Starts every saved room that can go on. One that cannot costs only itself.
pub(crate) async fn restore_rooms(state: &Arc<ServerState>) {
    if !state.rooms_lock.is_held() {
        tracing::warn!("another server uses this data folder, so this one's rooms will not outlive it");
        return;
    }
    // The log already says why, if the database cannot be read.
    let Ok(stored) = state.store.rooms().await else { return };
    for room in stored {
        let code = room.room.code;
        if catch_unwind(AssertUnwindSafe(|| restore(room, state))).is_err() {
            tracing::error!(room = %code, "a saved room is dropped: restoring it caused a fault");
            end(code, Vec::new(), state);
        }
    }
}

fn restore(stored: StoredRoom, state: &Arc<ServerState>) {
    let code = stored.room.code;
    let checkpoint = match Checkpoint::read(&stored.room.checkpoint) {
        Ok(checkpoint) => checkpoint,
        Err(error) => {
            tracing::warn!(room = %code, "a saved room is dropped: {error}");
            return end(code, Vec::new(), state);
        }
    };
    let role = state.config.role();
    let is_stale = stored.at.elapsed().is_ok_and(|age| age > role.keeps_rooms_for);
    if is_stale || state.register.room_count() >= role.most_restored_rooms {
        tracing::warn!(room = %code, "a saved room is stale: its results are saved, and it is closed");
        let room = Room::restore(checkpoint, state.offer.limits(), BotPool::new(0));
        return end(code, last_writes(room), state);
    }
    let opener = stored.room.opener.and_then(|network| network.parse().ok());
    let now = checkpoint.time();
    let mut rooms = state.register.lock();
    let bots = bots_for(opener, &rooms, state);
    let room = Room::restore(checkpoint, state.offer.limits(), bots.clone());
    start(&mut rooms, room, now, opener, bots, state);
    tracing::info!(room = %code, "room restored");
}

/// The results and the end of the replay that a room still owes.
fn last_writes(mut room: Room) -> Vec<PendingWrite> {
    room.shut_down();
    let mut writes = Vec::new();
    while let Some(output) = room.poll_output() {
        if let Output::Store(write) = output {
            writes.push(write.into());
        }
    }
    writes
}

fn end(code: RoomCode, mut writes: Vec<PendingWrite>, state: &ServerState) {
    writes.push(Write::RoomEnded(code).into());
    state.store.write(writes, true);
}
