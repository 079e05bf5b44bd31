//! Looking into rooms, closing one, and speaking to all.

use super::others::Others;
use super::{AdminError, Done, Gathered, counted};
use crate::cluster::Cluster;
use crate::cluster::peers::route;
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

/// The rooms of all servers.
pub(crate) async fn all(state: &ServerState) -> Gathered<Vec<RoomInfo>> {
    let (mut rooms, others) =
        tokio::join!(here(state), Others::<Vec<RoomInfo>>::ask(route::ROOMS, &(), state));
    let missing = others.silent();
    rooms.extend(others.into_answers().flatten());
    rooms.sort_by_key(|room| room.code);
    Gathered { found: rooms, missing }
}

pub(crate) async fn here(state: &ServerState) -> Vec<RoomInfo> {
    describe(state.register.senders(), state).await
}

pub(crate) async fn one(code: &str, state: &ServerState) -> Result<RoomInfo, AdminError> {
    let code = parse_code(code)?;
    if state.register.find(code).is_some() {
        return one_here(code, state)
            .await
            .ok_or_else(|| AdminError::NotFound("that room does not answer".into()));
    }
    let others = Others::<Option<RoomInfo>>::ask(route::ROOM, &code, state).await;
    let missing = AdminError::not_found(format!("there is no room {code}"), others.silent());
    others.into_answers().flatten().next().ok_or(missing)
}

pub(crate) async fn one_here(code: RoomCode, state: &ServerState) -> Option<RoomInfo> {
    describe(vec![state.register.find(code)?], state).await.pop()
}

pub(crate) async fn close(code: &str, state: &ServerState) -> Done {
    let code = parse_code(code)?;
    if !close_here(code, state) {
        Others::ask(route::CLOSE, &code, state).await.found(format!("there is no room {code}"))?;
    }
    Ok(format!("closed room {code}"))
}

/// Returns whether this server has the room.
pub(crate) fn close_here(code: RoomCode, state: &ServerState) -> bool {
    let why = Goodbye { retry: false, ..Goodbye::new(Reason::Shutdown, "the host closed this room") };
    state.register.find(code).is_some_and(|room| room.send(Command::Close(Box::new(why))).is_ok())
}

pub(crate) async fn announce(text: &str, state: &ServerState) -> Done {
    let words: Vec<_> =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty()).collect();
    let line = words.join(" ");
    if !(1..=LONGEST_ANNOUNCEMENT).contains(&line.chars().count()) {
        return Err(AdminError::Invalid(format!(
            "an announcement has 1 to {LONGEST_ANNOUNCEMENT} characters"
        )));
    }
    let here = announce_here(&line, state);
    let others = Others::<usize>::ask(route::ANNOUNCE, &line, state).await;
    let rooms = here + others.answers().map(|(_, rooms)| rooms).sum::<usize>();
    others.all_done(format!("announced to {}", counted(rooms, "room", "rooms")))
}

/// Returns how many rooms were told.
pub(crate) fn announce_here(line: &str, state: &ServerState) -> usize {
    state.register.tell_all(|| Command::Announce(line.to_owned()))
}

fn parse_code(code: &str) -> Result<RoomCode, AdminError> {
    code.parse().map_err(|error: BadRoomCode| AdminError::Invalid(error.to_string()))
}

async fn describe(rooms: Vec<RoomSender>, state: &ServerState) -> Vec<RoomInfo> {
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
            described.push(RoomInfo { server: state.cluster.as_ref().map(Cluster::id), ..room });
        }
    }
    described
}
