//! What the end-to-end tests and `snake-lab` share.

mod binary;
mod process;
mod proxy;
pub mod sim;

pub use binary::binary;
pub use process::ServerProcess;
pub use proxy::DelayingProxy;
