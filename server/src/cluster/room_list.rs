//! The public rooms as last read, so that however many ask for them, the database is seldom asked.

use crate::store::Unavailable;
use snake_protocol::wire::Listing;
use std::time::{Duration, Instant};
use tokio::sync::Mutex;

const FRESH: Duration = Duration::from_millis(250);

#[derive(Default)]
struct Reading {
    listings: Vec<Listing>,
    at: Option<Instant>,
}

#[derive(Default)]
pub(super) struct RoomList(Mutex<Reading>);

impl RoomList {
    /// The list, which is replaced by what `read` gives if it is no longer fresh.
    pub(super) async fn get(
        &self,
        read: impl Future<Output = Result<Vec<Listing>, Unavailable>>,
    ) -> Vec<Listing> {
        let mut last = self.0.lock().await;
        if last.at.is_none_or(|at| at.elapsed() > FRESH)
            && let Ok(listings) = read.await
        {
            *last = Reading { listings, at: Some(Instant::now()) };
        }
        last.listings.clone()
    }
}
