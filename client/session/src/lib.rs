//! The client core: messages, key presses and the time go in; messages, events and the board to draw come out.
//!
//! It has no socket and reads no clock. Times come from any clock that never runs backwards.
//! In each frame: [`Session::press_at`], then [`Session::receive_at`], then [`Session::update_at`], then draw.

mod boost_key;
mod clock;
mod cost;
mod dialer;
mod event;
mod event_queue;
mod failure;
mod link_meter;
pub mod net;
mod party;
mod playback;
mod probes;
mod release1;
mod requests;
mod review;
mod room_state;
mod session;
mod spare;
mod stats;
mod steering;
mod upload;
mod view;
mod wishes;
mod world;

pub use dialer::LinkState;
pub use event::Event;
pub use failure::Failure;
pub use party::Party;
pub use playback::Playback;
pub use review::{Press, Review};
pub use session::Session;
pub use spare::Spare;
pub use stats::LinkStats;
pub use view::{Pose, View};
