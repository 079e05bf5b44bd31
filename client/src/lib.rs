//! The Snake client: a session that predicts the game, and the window around it.

mod app;
#[cfg(not(target_arch = "wasm32"))]
pub mod bridge;
mod context;
mod controls;
mod input;
mod lang;
mod menu;
pub mod net;
mod paint;
pub mod platform;
mod scene;
mod screens;
pub mod session;
mod settings;
mod sound;
pub mod window;

pub use app::{Launch, Opening};

#[cfg(not(target_arch = "wasm32"))]
pub use screens::FrameBench;
pub use screens::usual_bots;
