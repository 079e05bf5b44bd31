//! The Snake client.
//!
//! [`main`] is the whole game. A program that plays needs only a [`session`], which follows and predicts a
//! game without I/O, and [`net`], which puts one on a socket.

mod app;
#[cfg(not(target_arch = "wasm32"))]
mod bridge;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod context;
mod controls;
mod explain;
mod input;
mod lang;
mod menu;
pub mod net;
mod notices;
mod paint;
mod platform;
mod scene;
mod screens;
pub mod session;
mod settings;
mod show;
mod sound;
mod window;

#[cfg(not(target_arch = "wasm32"))]
pub use {cli::main, show::FrameBench};

#[cfg(target_arch = "wasm32")]
pub use platform::web::main;
