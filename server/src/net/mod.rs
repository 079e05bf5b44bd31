//! Single connections: who may open one, and reading and writing it. Nothing here knows of rooms or routes.

pub(crate) mod budget;
pub(crate) mod connection;
pub(crate) mod gate;
pub(crate) mod network;
pub(crate) mod secret;
mod socket;
pub(crate) mod unsaved_bans;
pub(crate) mod visitors;
