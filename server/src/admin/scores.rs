//! Looking at, renaming and removing leaderboard entries.

use super::{AdminError, Done, counted};
use crate::state::ServerState;
use crate::store::{PlayerId, RankedEntry};
use snake_protocol::rules::{built_in_mode, built_in_modes};

/// The modes that have leaderboards.
pub(super) fn ranked_modes() -> Vec<&'static str> {
    built_in_modes().iter().map(|&(name, _)| name).collect()
}

pub(crate) async fn entries(mode: &str, state: &ServerState) -> Result<Vec<RankedEntry>, AdminError> {
    Ok(state.store.entries(ranked_mode(mode)?).await?)
}

/// Removes a player's entries in one mode, or in all.
pub(crate) async fn remove(player: PlayerId, mode: Option<&str>, state: &ServerState) -> Done {
    match state.store.remove_entries(player, mode.map(ranked_mode).transpose()?).await? {
        0 => Err(AdminError::NotFound(format!("player {} has no such entries", player.0))),
        removed => Ok(format!("removed {} of player {}", counted(removed, "entry", "entries"), player.0)),
    }
}

/// Shows all of a player's entries under `wanted`, or if that is blank under their own name again.
pub(crate) async fn rename(player: PlayerId, wanted: &str, state: &ServerState) -> Done {
    let name = state.offer.limits().player_name(wanted);
    if name.is_empty() && !wanted.trim().is_empty() {
        return Err(AdminError::Invalid("that name is invisible, or holds a blocked word".into()));
    }
    let name = if name.is_empty() { None } else { Some(name) };
    if !state.store.impose_name(player, name.clone()).await? {
        return Err(AdminError::NotFound(format!("there is no player {}", player.0)));
    }
    Ok(match name {
        Some(name) => format!("player {} is now shown as {name:?}", player.0),
        None => format!("player {} is shown under their own name again", player.0),
    })
}

fn ranked_mode(mode: &str) -> Result<String, AdminError> {
    let mode = mode.trim().to_ascii_lowercase();
    if built_in_mode(&mode).is_none() {
        let known = ranked_modes().join(", ");
        return Err(AdminError::NotFound(format!("{mode:?} has no leaderboard; these have: {known}")));
    }
    Ok(mode)
}
