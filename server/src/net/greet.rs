//! A new WebSocket's first message: a question to answer, or a hello to take to a room.

use super::link::{Heard, Link};
use super::mail::{Joining, Mail, Mailbox};
use crate::questions;
use crate::secret::{new_token, same_secret};
use crate::server::Shared;
use snake_protocol::wire::{BadRoomCode, ClientMessage, Goodbye, Hello, Reason, RoomCode, ServerMessage};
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

pub(crate) async fn greet(mut link: Box<Link>, room: Option<String>, shared: Arc<Shared>) {
    let address = link.peer.address;
    let patience = Duration::from_millis(shared.config.max_greeting_ms);
    let first = tokio::time::timeout(patience, poll_fn(|cx| link.poll_read(cx)));
    let why = match shared.stopping.run_until_cancelled(first).await {
        None => shutting_down(&shared),
        Some(_) if shared.gate.is_banned(address) => banned(),
        Some(Err(_)) => Goodbye::new(Reason::TooSlow, "no hello came in time"),
        Some(Ok(Heard::End(None))) => return shared.metrics.closed(None),
        Some(Ok(Heard::End(Some(why)))) => why,
        Some(Ok(Heard::Message(ClientMessage::Ask(ask)))) => {
            let answer = async {
                check_password(ask.password.as_deref(), address, &shared)?;
                questions::answer(ask.question, ask.key.as_deref(), address, &shared).await
            };
            match answer.await {
                Ok(reply) => return reply_and_close(link, reply, &shared).await,
                Err(why) => why,
            }
        }
        Some(Ok(Heard::Message(ClientMessage::Hello(hello)))) => match join(link, hello, room, &shared).await
        {
            Some(refused) => {
                link = refused.0;
                refused.1
            }
            None => return,
        },
        Some(Ok(_)) => Goodbye::new(Reason::Malformed, "the first message must be a hello or a question"),
    };
    shared.dismiss(link, why);
}

pub(crate) fn shutting_down(shared: &Shared) -> Goodbye {
    Goodbye { retry: !shared.config.embedded, ..Goodbye::new(Reason::Shutdown, "the server is stopping") }
}

pub(crate) fn banned() -> Goodbye {
    Goodbye::new(Reason::Banned, "the host has banned your address")
}

async fn reply_and_close(link: Box<Link>, reply: ServerMessage, shared: &Shared) {
    shared.metrics.closed(Some(Reason::Done));
    shared
        .stopping
        .run_until_cancelled(link.close(Some(reply), Goodbye::new(Reason::Done, "answered"), REPLY_PATIENCE))
        .await;
}

pub(crate) fn check_password(given: Option<&str>, address: IpAddr, shared: &Shared) -> Result<(), Goodbye> {
    let Some(password) = &shared.config.password else { return Ok(()) };
    let given = given.map(str::trim).filter(|given| !given.is_empty());
    let given = given.ok_or_else(|| Goodbye::new(Reason::Password, "this server needs a password"))?;
    shared.gate.may_guess(address)?;
    if same_secret(given, password) {
        return Ok(());
    }
    shared.gate.guessed_wrong(address);
    Err(Goodbye::new(Reason::WrongPassword, "that password is wrong"))
}

/// Hands the link to a room, or gives it back with the reason.
async fn join(
    mut link: Box<Link>,
    hello: Hello,
    room: Option<String>,
    shared: &Arc<Shared>,
) -> Option<(Box<Link>, Goodbye)> {
    let address = link.peer.address;
    let quick = room.is_none() && hello.create.is_none() && hello.resume.is_none();
    let mut why = Goodbye::new(Reason::RoomFull, "the public rooms are full");
    link.leave_thread();
    for _ in 0..if quick { QUICK_PLAY_TRIES } else { 1 } {
        let mailbox = match find_room(&hello, room.as_deref(), address, shared) {
            Ok(mailbox) => mailbox,
            Err(why) => return Some((link, why)),
        };
        let (refuse, refused) = oneshot::channel();
        let joiner = Joiner::new(link.peer.id, hello.clone(), new_token());
        // If the room has ended, dropping the mail sends the link back.
        let _ = mailbox.send(Mail::Join(Box::new(Joining::new(link, joiner, refuse))));
        (link, why) = refused.await.ok()?;
    }
    Some((link, why))
}

fn find_room(
    hello: &Hello,
    room: Option<&str>,
    address: IpAddr,
    shared: &Arc<Shared>,
) -> Result<Mailbox, Goodbye> {
    check_password(hello.password.as_deref(), address, shared)?;
    let code = room
        .map(str::parse::<RoomCode>)
        .transpose()
        .map_err(|error: BadRoomCode| Goodbye::new(Reason::NoSuchRoom, error.to_string()))?;
    match (code, &hello.create) {
        // The reply is the same whether or not the room exists, so a false token learns nothing of codes.
        _ if hello.resume.is_some() => {
            code.and_then(|code| shared.hub.find(code)).ok_or_else(snake_room::expired)
        }
        (Some(code), setup) => {
            shared.gate.may_guess(address)?;
            if let Some(mailbox) = shared.hub.find(code) {
                return Ok(mailbox);
            }
            shared.gate.guessed_wrong(address);
            let no_room = || Goodbye::new(Reason::NoSuchRoom, format!("there is no room {code}"));
            let may_return = !shared.config.embedded && shared.hub.expects_returns(Instant::now());
            let setup = setup.clone().filter(|setup| may_return && !setup.solo).ok_or_else(no_room)?;
            shared.hub.create(Some(code), setup, address, shared)
        }
        (None, Some(setup)) => shared.hub.create(None, setup.clone(), address, shared),
        (None, None) => shared.hub.quick_play(hello.names.len(), address, shared),
    }
}
