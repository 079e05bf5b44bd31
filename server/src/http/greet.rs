//! A new WebSocket's first message: a question to answer, or a hello to take to a room.

use super::join::join;
use super::questions::{self, Answer};
use crate::net::connection::{Connection, Received};
use crate::net::gate::banned;
use crate::register::command::Refusal;
use crate::state::ServerState;
use snake_protocol::wire::{Ask, ClientMessage, Goodbye, Hello, Reason};
use std::future::poll_fn;
use std::sync::Arc;
use std::time::Duration;

/// Enough for the largest replay on a poor link.
const REPLY_PATIENCE: Duration = Duration::from_secs(60);

pub(super) async fn greet(mut connection: Box<Connection>, room: Option<String>, state: Arc<ServerState>) {
    let first = tokio::time::timeout(state.config.max_greeting(), poll_fn(|cx| connection.poll_read(cx)));
    let why = match state.stopping.run_until_cancelled(first).await {
        None => state.shutdown_goodbye(),
        Some(_) if state.gate.is_banned(connection.peer.address) => banned(),
        Some(Err(_)) => Goodbye::new(Reason::TooSlow, "no hello came in time"),
        Some(Ok(Received::End(None))) => return state.metrics.closed(None),
        Some(Ok(Received::End(Some(why)))) => why,
        Some(Ok(Received::Message(ClientMessage::Ask(ask)))) => return answer(connection, ask, &state).await,
        Some(Ok(Received::Message(ClientMessage::Hello(hello)))) => {
            return take_to_room(connection, hello, room, &state).await;
        }
        Some(Ok(Received::Message(ClientMessage::Spare(token)))) => {
            // A server that falls behind looks like a stall to all its clients, and their spares would add to the load.
            if state.gate.is_half_empty(connection.peer.address) && !state.register.load.is_full() {
                connection.is_spare = true;
                let hello = Hello { resume: Some(token), ..Hello::default() };
                return take_to_room(connection, hello, room, &state).await;
            }
            Goodbye::new(Reason::ServerFull, "the server is too busy for spare connections")
        }
        Some(Ok(_)) => Goodbye::new(Reason::Malformed, "the first message must be a hello or a question"),
    };
    state.dismiss(connection, why);
}

async fn take_to_room(
    connection: Box<Connection>,
    hello: Hello,
    room: Option<String>,
    state: &Arc<ServerState>,
) {
    if let Err(Refusal { connection, why }) = join(connection, hello, room, state).await {
        // A room that is being saved seems to be gone, and a client that hears so throws its token away.
        let why = if state.stopping.is_cancelled() { state.shutdown_goodbye() } else { why };
        state.dismiss(connection, why);
    }
}

/// Answers a question, and closes the connection.
async fn answer(connection: Box<Connection>, ask: Ask, state: &ServerState) {
    let address = connection.peer.address;
    if let Err(why) = state.gate.check_password(ask.password.as_deref(), address) {
        return state.dismiss(connection, why);
    }
    match questions::answer(ask.question, ask.key.as_deref(), address, state).await {
        Ok(answer) => {
            state.metrics.closed(Some(Reason::Done));
            state.stopping.run_until_cancelled(reply_and_close(connection, answer, state)).await;
        }
        Err(why) => state.dismiss(connection, why),
    }
}

async fn reply_and_close(mut connection: Box<Connection>, answer: Answer, state: &ServerState) {
    let last = match answer {
        Answer::Message(message) => Some(message),
        Answer::Replay(download) => {
            let sent = tokio::time::timeout(REPLY_PATIENCE, download.send(&mut connection, state)).await;
            if !matches!(sent, Ok(Ok(()))) {
                // No goodbye can follow half a message.
                return;
            }
            None
        }
    };
    connection.close(last, Goodbye::new(Reason::Done, "answered"), REPLY_PATIENCE).await;
}
