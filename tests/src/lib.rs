//! What the end-to-end tests and `snake-lab` share.

mod binary;
pub mod churn;
pub mod cluster;
pub mod evening;
pub mod journey;
pub mod pace;
mod process;
mod proxy;
mod settings;
pub mod sim;
pub mod twins;

pub use binary::binary;
pub use process::ServerProcess;
pub use proxy::DelayingProxy;
pub use settings::{configured, on_loopback};
