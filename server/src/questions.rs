//! Answers about rooms, scores and replays, for WebSocket and HTTP alike.

use crate::server::Shared;
use crate::store::KeyHash;
use snake_protocol::rules::built_in_mode;
use snake_protocol::wire::{Goodbye, Question, Reason, ServerMessage};
use std::net::IpAddr;

pub(crate) async fn answer(
    question: Question,
    key: Option<&str>,
    address: IpAddr,
    shared: &Shared,
) -> Result<ServerMessage, Goodbye> {
    let (store, key) = (&shared.store, KeyHash::given(key));
    let not_found = |detail: &str| Goodbye::new(Reason::NotFound, detail);
    if question != Question::Rooms {
        shared.gate.queries.spend(address)?;
    }
    let reply = match question {
        Question::Rooms => Some(ServerMessage::Rooms(shared.hub.listings())),
        Question::Leaderboard { mode, programs } => {
            let mode = mode.trim().to_ascii_lowercase();
            built_in_mode(&mode).ok_or_else(|| not_found("only the built-in modes have leaderboards"))?;
            store
                .ask(move |db, now| db.leaderboard(&mode, programs, key, now))
                .await
                .map(ServerMessage::Leaderboard)
        }
        Question::Replays => store.ask(move |db, _| db.replays(key)).await.map(ServerMessage::Replays),
        Question::Replay(id) => {
            let file = store.ask(move |db, _| db.replay(id, key)).await;
            file.map(|file| file.ok_or_else(|| not_found("there is no such replay, or it is private")))
                .transpose()?
                .map(ServerMessage::Replay)
        }
        _ => return Err(not_found("this server cannot answer that")),
    };
    reply.ok_or_else(|| {
        Goodbye::new(Reason::Unavailable, "this server's scores cannot be read, and are not being saved")
    })
}
