//! The PostgreSQL backend, which several servers share.

mod address;
mod backend;
mod directory;
mod pairings;
mod profile;
mod replays;
mod retention;
mod saving;
mod schema;
mod scores;
mod session;
#[cfg(test)]
pub(super) mod tests;
mod tls;
mod transfer;

pub(crate) use address::Address;
pub(crate) use backend::PostgresBackend;
pub(crate) use directory::PostgresDirectory;
pub(crate) use transfer::{Copied, export, import};

use super::StoreError;
use session::Connection;
use std::sync::Arc;
use std::time::Duration;

const START_PATIENCE: Duration = Duration::from_secs(10);

/// Checks that the database can be used, and brings its tables up to date.
pub(crate) async fn prepare(address: Arc<Address>) -> Result<(), StoreError> {
    schema::migrate(&Connection::open(address, START_PATIENCE).await?).await
}
