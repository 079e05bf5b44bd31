//! Winding down: no new rooms, and a stop once no match is under way or the time is up.

use super::{AdminError, Done, rooms};
use crate::register::info::RoomInfo;
use crate::state::ServerState;
use std::time::{Duration, Instant};

const DEFAULT_SECONDS: u64 = 600;
const MOST_SECONDS: u64 = 86_400;

/// Begins to drain, for at most the `seconds` that the host wrote. Blank means the default.
pub(crate) fn begin(seconds: &str, state: &ServerState) -> Done {
    let seconds = match seconds.trim() {
        "" => Some(DEFAULT_SECONDS),
        given => given.parse().ok().filter(|&seconds| seconds <= MOST_SECONDS),
    };
    let seconds = seconds
        .ok_or_else(|| AdminError::Invalid(format!("give a number of seconds, up to {MOST_SECONDS}")))?;
    state.register.drain.set_deadline(Some(Instant::now() + Duration::from_secs(seconds)));
    let which =
        state.cluster.as_ref().map_or("the server".into(), |cluster| format!("server {}", cluster.id().0));
    Ok(format!("draining: {which} stops once no match is under way, or in {seconds} s"))
}

pub(crate) fn cancel(state: &ServerState) -> Done {
    if state.register.drain.deadline().is_none() {
        return Err(AdminError::NotFound("the server is not draining".into()));
    }
    state.register.drain.set_deadline(None);
    Ok("the server opens new rooms again".into())
}

/// Whether the server is draining, and has nothing left to wait for.
pub(crate) async fn is_complete(state: &ServerState) -> bool {
    match state.register.drain.deadline() {
        None => false,
        Some(deadline) if Instant::now() >= deadline => true,
        Some(_) => !rooms::here(state).await.iter().any(RoomInfo::has_match_under_way),
    }
}
