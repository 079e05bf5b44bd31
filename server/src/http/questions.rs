//! Answers about rooms, scores and replays, for WebSocket and HTTP alike.

use crate::state::ServerState;
use crate::store::{KeyHash, Renaming};
use snake_protocol::rules::built_in_mode;
use snake_protocol::wire::{Goodbye, MAX_LOCAL_PLAYERS, Question, Reason, ServerMessage};
use std::net::IpAddr;

pub(super) async fn answer(
    question: Question,
    key: Option<&str>,
    address: IpAddr,
    state: &ServerState,
) -> Result<ServerMessage, Goodbye> {
    let key = KeyHash::given(key);
    if !matches!(question, Question::Rooms | Question::Offers) {
        state.gate.queries.spend(address)?;
    }
    match question {
        Question::Rooms => Ok(ServerMessage::Rooms(state.register.listings())),
        Question::Leaderboard { mode, programs } => {
            let mode = mode.trim().to_ascii_lowercase();
            if built_in_mode(&mode).is_none() {
                return Err(not_found("only the built-in modes have leaderboards"));
            }
            Ok(ServerMessage::Leaderboard(state.store.leaderboard(mode, programs, key).await?))
        }
        Question::Replays => Ok(ServerMessage::Replays(state.store.replays(key).await?)),
        Question::ReplayScores => Ok(ServerMessage::ReplayScores(state.store.replay_scores(key).await?)),
        Question::Replay(id) => match state.store.replay(id, key).await? {
            Some(file) => Ok(ServerMessage::Replay(file)),
            None => Err(not_found("there is no such replay, or it is private")),
        },
        Question::Offers => Ok(ServerMessage::Offers(state.limits.offers())),
        Question::Rename(names) => rename(key, &names, state).await,
        _ => Err(not_found("this server cannot answer that")),
    }
}

async fn rename(
    key: Option<KeyHash>,
    wanted: &[String],
    state: &ServerState,
) -> Result<ServerMessage, Goodbye> {
    let key = key.ok_or_else(|| not_found("without a key there are no entries to rename"))?;
    let names: Vec<_> =
        wanted.iter().take(MAX_LOCAL_PLAYERS).map(|name| state.limits.player_name(name)).collect();
    let given = (0..).zip(&names).filter(|(_, name)| !name.is_empty());
    state
        .store
        .rename(given.map(|(slot, name)| Renaming { key, slot, name: name.clone() }).collect())
        .await?;
    Ok(ServerMessage::Renamed(names))
}

fn not_found(detail: &str) -> Goodbye {
    Goodbye::new(Reason::NotFound, detail)
}
