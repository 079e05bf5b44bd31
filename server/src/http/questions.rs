//! Answers about rooms, scores and replays, for WebSocket and HTTP alike.

use super::download::Download;
use super::pairing;
use crate::register::MOST_LISTED;
use crate::state::ServerState;
use crate::store::{KeyHash, Renaming};
use snake_protocol::rules::{DAILY_MODE, built_in_mode};
use snake_protocol::wire::{
    Daily, Entry, Goodbye, Leaderboard, MAX_LOCAL_PLAYERS, Question, Reason, ServerMessage,
};
use std::net::IpAddr;

/// What stands on a leaderboard in place of a name that holds a blocked word.
const BLOCKED_NAME: &str = "***";

pub(super) enum Answer {
    Message(ServerMessage),
    /// A replay is too large to hold for as long as its reader may take.
    Replay(Download),
}

pub(super) async fn answer(
    question: Question,
    key: Option<&str>,
    address: IpAddr,
    state: &ServerState,
) -> Result<Answer, Goodbye> {
    let given_key = key;
    let key = KeyHash::given(key);
    if !matches!(question, Question::Rooms | Question::Offers) {
        state.gate.queries.spend(address)?;
    }
    let message = match question {
        Question::Rooms => ServerMessage::Rooms(match &state.cluster {
            Some(cluster) => cluster.listings(MOST_LISTED).await,
            None => state.register.listings(),
        }),
        Question::Leaderboard { mode, programs } => {
            ServerMessage::Leaderboard(leaderboard(&mode, programs, key, state).await?)
        }
        Question::Replays => ServerMessage::Replays(state.store.replays(key).await?),
        Question::ReplayScores => ServerMessage::ReplayScores(state.store.replay_scores(key).await?),
        Question::Replay(id) => {
            let size = state.store.replay_size(id, key).await?;
            let size = size.ok_or_else(|| not_found("there is no such replay, or it is private"))?;
            return Ok(Answer::Replay(Download::new(id, size)));
        }
        Question::Offers => ServerMessage::Offers(state.offer.limits().offers()),
        Question::Rename(names) => rename(key, &names, state).await?,
        Question::Daily => ServerMessage::Daily(Box::new(daily(key, state).await?)),
        Question::Profile => ServerMessage::Profile(Box::new(state.store.profile(key).await?)),
        Question::Pair(belongings) => pairing::offer(given_key, belongings, state).await?,
        Question::Redeem(code) => pairing::redeem(&code, address, state).await?,
        _ => return Err(not_found("this server cannot answer that")),
    };
    Ok(Answer::Message(message))
}

async fn leaderboard(
    mode: &str,
    programs: bool,
    asker: Option<KeyHash>,
    state: &ServerState,
) -> Result<Leaderboard, Goodbye> {
    let mode = mode.trim().to_ascii_lowercase();
    if built_in_mode(&mode).is_none() {
        return Err(not_found("only the built-in modes have leaderboards"));
    }
    let mut board = state.store.leaderboard(mode, programs, asker).await?;
    hide_blocked_names(board.all_time.iter_mut().chain(&mut board.week), state);
    Ok(board)
}

async fn daily(asker: Option<KeyHash>, state: &ServerState) -> Result<Daily, Goodbye> {
    let mut daily = state.store.daily(DAILY_MODE, asker).await?;
    hide_blocked_names(daily.entries.iter_mut(), state);
    Ok(daily)
}

fn hide_blocked_names<'a>(entries: impl Iterator<Item = &'a mut Entry>, state: &ServerState) {
    let limits = state.offer.limits();
    for entry in entries {
        if limits.blocked_words.blocks(&entry.name) {
            entry.name = BLOCKED_NAME.into();
        }
    }
}

async fn rename(
    key: Option<KeyHash>,
    wanted: &[String],
    state: &ServerState,
) -> Result<ServerMessage, Goodbye> {
    let key = key.ok_or_else(|| not_found("without a key there are no entries to rename"))?;
    let names: Vec<_> =
        wanted.iter().take(MAX_LOCAL_PLAYERS).map(|name| state.offer.limits().player_name(name)).collect();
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
