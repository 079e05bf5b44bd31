//! The shell around the rooms: accepting, admitting and greeting connections, and one task a room.

pub(crate) mod accept;
pub(crate) mod gate;
pub(crate) mod greet;
pub(crate) mod hub;
pub(crate) mod link;
pub(crate) mod mail;
mod room_links;
mod room_task;
mod socket;
mod wakers;

#[cfg(test)]
mod tests;
