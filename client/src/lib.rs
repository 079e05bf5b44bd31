//! The Snake client: a session that predicts the game, and the window around it.

#[cfg(not(target_arch = "wasm32"))]
pub mod bridge;
pub mod net;
pub mod session;
