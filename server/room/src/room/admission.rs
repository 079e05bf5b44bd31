//! Who may come in, and who may sit down.

use super::Limits;
use super::reports::Reports;
use crate::records::KeyHash;
use snake_protocol::wire::{Goodbye, MAX_LOCAL_PLAYERS, Reason};

/// The refusal of a token whose seats are gone.
pub fn expired() -> Goodbye {
    Goodbye::new(Reason::Expired, "those seats are no longer held")
}

pub(super) fn kicked() -> Goodbye {
    Goodbye::new(Reason::Kicked, "the room's owner removed you")
}

/// Checks a newcomer who wants seats for so many players, or with 0 wants to watch.
pub(super) fn check_newcomer(
    room: Reports,
    limits: &Limits,
    key: Option<KeyHash>,
    players: usize,
) -> Result<(), Goodbye> {
    if room.members.has_had_any() && !room.settings.policy.admits_guests {
        return Err(Goodbye::new(Reason::RoomFull, "that is a solo game"));
    }
    if key.is_some_and(|key| room.members.was_kicked(key)) {
        return Err(kicked());
    }
    let watchers = room.members.iter().filter(|member| member.is_watcher()).count();
    if players == 0 && watchers >= limits.max_watchers {
        return Err(full());
    }
    check_seats(room, players)
}

/// Checks that one connection can have so many seats.
pub(super) fn check_seats(room: Reports, players: usize) -> Result<(), Goodbye> {
    check_party(players)?;
    // Whoever opens a room chose its mode, so for them it is the mode that is wrong.
    if !room.members.has_had_any() {
        room.settings.check_seats_for(players)?;
    }
    if players > room.seats.free_for_people() {
        return Err(full());
    }
    Ok(())
}

/// Checks that so many players can share one connection.
pub(super) fn check_party(players: usize) -> Result<(), Goodbye> {
    if players > MAX_LOCAL_PLAYERS {
        let detail = format!("one connection can hold {MAX_LOCAL_PLAYERS} seats at most");
        return Err(Goodbye::new(Reason::Malformed, detail));
    }
    Ok(())
}

fn full() -> Goodbye {
    Goodbye::new(Reason::RoomFull, "the room is full")
}
