//! The shell around the rooms: accepting, admitting and greeting connections, and one task a room.

pub(crate) mod accept;
mod bell;
pub(crate) mod gate;
pub(crate) mod greet;
pub(crate) mod hub;
pub(crate) mod link;
pub(crate) mod room_task;
mod socket;

#[cfg(test)]
mod tests;
