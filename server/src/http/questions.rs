//! Answers about rooms, scores and replays, for WebSocket and HTTP alike.

use crate::state::ServerState;
use crate::store::KeyHash;
use snake_protocol::rules::built_in_mode;
use snake_protocol::wire::{Goodbye, Question, Reason, ServerMessage};
use std::net::IpAddr;

pub(super) async fn answer(
    question: Question,
    key: Option<&str>,
    address: IpAddr,
    state: &ServerState,
) -> Result<ServerMessage, Goodbye> {
    let key = KeyHash::given(key);
    if question != Question::Rooms {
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
        _ => Err(not_found("this server cannot answer that")),
    }
}

fn not_found(detail: &str) -> Goodbye {
    Goodbye::new(Reason::NotFound, detail)
}
