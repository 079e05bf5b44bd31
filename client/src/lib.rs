//! The Snake client.
//!
//! [`main`] is the whole game. A program that plays needs only a [`session`], which follows and predicts a
//! game without I/O, and [`net`], which puts one on a socket. Both come from the crate `snake-session`, which
//! needs no window library.

mod app;
mod asking;
mod board;
#[cfg(not(target_arch = "wasm32"))]
mod bridge;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod clip;
mod context;
mod controls;
mod errands;
mod explain;
mod game_view;
mod in_place;
mod input;
mod lang;
mod library;
mod link;
mod menu;
mod notices;
mod paint;
mod passwords;
mod platform;
mod renamer;
mod screens;
mod settings;
mod sharing;
mod sketch;
mod sound;
mod tickets;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use {cli::main, game_view::FrameBench};

#[cfg(target_arch = "wasm32")]
pub use browser::main;

pub use snake_session::net;

pub mod session {
    //! The client core, which follows and predicts a game without I/O.

    pub use snake_session::{
        Event, Failure, LinkState, LinkStats, Playback, Pose, Press, Review, Session, View,
    };
}
