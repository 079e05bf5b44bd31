//! Reading the data folder and the bans again, and telling the rooms what is now on offer.

use super::others::Others;
use super::{AdminError, Done, counted, people};
use crate::cluster::peers::route;
use crate::offer::Contents;
use crate::register::command::Command;
use crate::state::ServerState;
use std::time::SystemTime;

/// Has every server read its own data folder.
pub(crate) async fn everywhere(state: &ServerState) -> Done {
    let (own, others) =
        tokio::join!(reload(state), Others::<Result<String, String>>::ask(route::RELOAD, &(), state));
    let mut has_failed = own.is_err();
    let mut report = own.unwrap_or_else(|error| error.to_string());
    for (server, answer) in others.answers() {
        let (Ok(words) | Err(words)) = answer;
        has_failed |= answer.is_err();
        report += &format!("\nserver {}: {words}", server.id.0);
    }
    if has_failed { Err(AdminError::Invalid(report)) } else { others.all_done(report) }
}

pub(crate) async fn reload(state: &ServerState) -> Done {
    let bans = match people::load_bans(state).await {
        Ok(count) => counted(count, "ban", "bans"),
        Err(_) => "the bans stay as they were, since the database cannot be used".into(),
    };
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
    state.register.tell_all(|| Command::AdoptOffer);
    Ok(report)
}

/// Moves quick play on, if the time of its entry in the rotation is over.
pub(crate) fn follow_rotation(state: &ServerState) {
    if state.offer.rotate(SystemTime::now()) {
        state.register.tell_all(|| Command::AdoptOffer);
    }
}
