//! Reading the data folder and the bans again, and telling the rooms what is now on offer.

use super::{AdminError, Done, counted, people};
use crate::offer::Contents;
use crate::register::command::Command;
use crate::state::ServerState;
use std::time::SystemTime;

pub(crate) async fn reload(state: &ServerState) -> Done {
    let bans = reload_bans(state).await;
    let config = state.config.clone();
    let earlier = state.offer.limits();
    let kept =
        |cause: String| AdminError::Invalid(format!("the modes, maps and words stay as they were: {cause}"));
    let contents = tokio::task::spawn_blocking(move || Contents::read(&config, Some(&earlier)))
        .await
        .map_err(|error| kept(error.to_string()))?
        .map_err(|why| kept(format!("quick play cannot use its mode: {}", why.detail)))?;
    let mut report = format!("reloaded {}; {bans}", contents.summary());
    for fault in &contents.faults {
        report += &format!("\nskipped {fault}");
    }
    contents.log();
    state.offer.replace(contents, SystemTime::now());
    tell_rooms(state);
    Ok(report)
}

/// Moves quick play on, if the time of its entry in the rotation is over.
pub(crate) fn follow_rotation(state: &ServerState) {
    if state.offer.rotate(SystemTime::now()) {
        tell_rooms(state);
    }
}

async fn reload_bans(state: &ServerState) -> String {
    let Ok(bans) = state.store.bans().await else {
        return "the bans stay as they were, since the database cannot be used".into();
    };
    let report = counted(bans.len(), "ban", "bans");
    state.gate.replace_bans(bans);
    people::enforce_bans(state).await;
    report
}

fn tell_rooms(state: &ServerState) {
    for room in state.register.senders() {
        let _ = room.send(Command::AdoptOffer);
    }
}
