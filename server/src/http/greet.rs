//! A new WebSocket's first message: a question to answer, or a hello to take to a room.

use super::questions::{self, Answer};
use crate::net::connection::{Connection, Received};
use crate::net::gate::banned;
use crate::net::secret::new_token;
use crate::register::command::{Command, JoinRequest, PendingJoin, Refusal, RoomSender};
use crate::rooms::open;
use crate::state::ServerState;
use crate::store::KeyHash;
use snake_protocol::wire::{Ask, BadRoomCode, ClientMessage, Goodbye, Hello, Reason, RoomCode};
use snake_room::Joiner;
use std::future::poll_fn;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::sync::oneshot;

/// A public room can fill or end between being chosen and being entered.
const QUICK_PLAY_TRIES: usize = 8;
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
            if let Err(Refusal { connection, why }) = join(connection, hello, room, &state).await {
                // A room that is being saved seems to be gone, and a client that hears so throws its token away.
                let why = if state.stopping.is_cancelled() { state.shutdown_goodbye() } else { why };
                state.dismiss(connection, why);
            }
            return;
        }
        Some(Ok(_)) => Goodbye::new(Reason::Malformed, "the first message must be a hello or a question"),
    };
    state.dismiss(connection, why);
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

/// Hands the connection to a room, or gives it back with the reason.
async fn join(
    mut connection: Box<Connection>,
    hello: Hello,
    room: Option<String>,
    state: &Arc<ServerState>,
) -> Result<(), Refusal> {
    let is_quick_play = room.is_none() && hello.create.is_none() && hello.resume.is_none();
    let mut tries_left = if is_quick_play { QUICK_PLAY_TRIES } else { 1 };
    if let Some(key) = KeyHash::given(hello.key.as_deref()) {
        state.visitors.note(key, connection.peer.address);
    }
    connection.leave_thread();
    loop {
        let sender = match find_room(&hello, room.as_deref(), connection.peer.address, state) {
            Ok(sender) => sender,
            Err(why) => return Err(Refusal { connection, why }),
        };
        let (refuse, refused) = oneshot::channel();
        let joiner = Joiner::new(connection.peer.id, hello.clone(), new_token());
        // If the room has ended, dropping the command sends the connection back.
        let _ = sender.send(Command::Join(Box::new(PendingJoin::new(JoinRequest {
            connection,
            joiner,
            refuse,
        }))));
        let Ok(refusal) = refused.await else { return Ok(()) };
        tries_left -= 1;
        let may_fit_elsewhere = matches!(refusal.why.reason, Reason::RoomFull | Reason::NoSuchRoom);
        if tries_left == 0 || !may_fit_elsewhere {
            return Err(refusal);
        }
        connection = refusal.connection;
    }
}

fn find_room(
    hello: &Hello,
    room: Option<&str>,
    address: IpAddr,
    state: &Arc<ServerState>,
) -> Result<RoomSender, Goodbye> {
    // A token was only ever given to someone who knew the password.
    if hello.resume.is_none() {
        state.gate.check_password(hello.password.as_deref(), address)?;
    }
    let code = room
        .map(str::parse::<RoomCode>)
        .transpose()
        .map_err(|error: BadRoomCode| Goodbye::new(Reason::NoSuchRoom, error.to_string()))?;
    if hello.resume.is_some() {
        // The reply is the same whether or not the room exists, so a false token learns nothing of codes.
        return code.and_then(|code| state.register.find(code)).ok_or_else(snake_room::expired);
    }
    match (code, &hello.create) {
        (Some(code), setup) => {
            state.gate.may_guess(address)?;
            if let Some(sender) = state.register.find(code) {
                return Ok(sender);
            }
            state.gate.guessed_wrong(address);
            let may_revive = state.config.role().restarts && state.register.expects_returns(Instant::now());
            match setup {
                Some(setup) if may_revive && !setup.solo => {
                    open::create(Some(code), setup.clone(), address, state)
                }
                _ => Err(Goodbye::new(Reason::NoSuchRoom, format!("there is no room {code}"))),
            }
        }
        (None, Some(setup)) => open::create(None, setup.clone(), address, state),
        (None, None) => open::quick_play(hello.names.len(), address, state),
    }
}
