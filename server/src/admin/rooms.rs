//! Looking into rooms, closing one, and speaking to all.

use super::{AdminError, Done, counted};
use crate::register::command::{Command, RoomSender};
use crate::register::info::RoomInfo;
use crate::state::ServerState;
use snake_protocol::wire::{BadRoomCode, Goodbye, Reason, RoomCode};
use std::time::Duration;
use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};

/// A room that has not answered by then is stuck, and is left out.
const PATIENCE: Duration = Duration::from_secs(2);
const LONGEST_ANNOUNCEMENT: usize = 200;

pub(crate) async fn all(state: &ServerState) -> Vec<RoomInfo> {
    describe(state.register.senders()).await
}

pub(crate) async fn one(code: &str, state: &ServerState) -> Result<RoomInfo, AdminError> {
    let room = find(parse_code(code)?, state)?;
    describe(vec![room]).await.pop().ok_or_else(|| AdminError::NotFound("that room does not answer".into()))
}

pub(crate) fn close(code: &str, state: &ServerState) -> Done {
    let code = parse_code(code)?;
    let why = Goodbye::new(Reason::Kicked, "the host closed this room");
    let _ = find(code, state)?.send(Command::Close(Box::new(why)));
    Ok(format!("closed room {code}"))
}

pub(crate) fn announce(text: &str, state: &ServerState) -> Done {
    let words: Vec<_> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    let line = words.join(" ");
    if !(1..=LONGEST_ANNOUNCEMENT).contains(&line.chars().count()) {
        return Err(AdminError::Invalid(format!(
            "an announcement has 1 to {LONGEST_ANNOUNCEMENT} characters"
        )));
    }
    let rooms = state.register.senders();
    for room in &rooms {
        let _ = room.send(Command::Announce(line.clone()));
    }
    Ok(format!("announced to {}", counted(rooms.len(), "room", "rooms")))
}

fn parse_code(code: &str) -> Result<RoomCode, AdminError> {
    code.parse().map_err(|error: BadRoomCode| AdminError::Invalid(error.to_string()))
}

fn find(code: RoomCode, state: &ServerState) -> Result<RoomSender, AdminError> {
    state.register.find(code).ok_or_else(|| AdminError::NotFound(format!("there is no room {code}")))
}

async fn describe(rooms: Vec<RoomSender>) -> Vec<RoomInfo> {
    let deadline = Instant::now() + PATIENCE;
    let mut answers = Vec::new();
    for room in rooms {
        let (reply, answer) = oneshot::channel();
        let _ = room.send(Command::Describe(reply));
        answers.push(answer);
    }
    let mut described = Vec::new();
    for answer in answers {
        if let Ok(Ok(room)) = timeout_at(deadline, answer).await {
            described.push(room);
        }
    }
    described
}
