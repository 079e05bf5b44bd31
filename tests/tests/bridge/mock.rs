//! A Battlesnake bot that circles its start cell, misbehaves on cue and keeps every request.

use crate::shape::{Point, Request};
use axum::extract::State;
use axum::http::{HeaderMap, Method, StatusCode, Uri, header::CONTENT_TYPE};
use serde_json::json;
use std::sync::Arc;
use tokio::sync::{oneshot, watch};

/// A way to reply badly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    Late,
    Status,
    NotJson,
    Capitals,
    NoMove,
    Huge,
}

#[derive(Clone, Debug)]
pub(crate) struct Call {
    pub(crate) method: Method,
    pub(crate) uri: Uri,
    pub(crate) content_type: Option<String>,
    pub(crate) body: String,
}

#[derive(Clone, Default)]
pub(crate) struct Script {
    /// One each for turns 0, 3, 5, 7 and so on, where the circle goes straight on.
    pub(crate) faults: Vec<Fault>,
    /// The turn on which it bites its own neck.
    pub(crate) gives_up: Option<u32>,
    /// Whether it never names a move.
    pub(crate) mute: bool,
}

impl Script {
    pub(crate) fn fault(&self, turn: u32) -> Option<Fault> {
        self.faults.get(turn as usize / 2).copied().filter(|_| turn == 0 || (turn > 1 && turn % 2 == 1))
    }
}

/// Up from the start cell, and then clockwise round it, which never meets a wall or a rival.
pub(crate) fn circling(turn: u32) -> &'static str {
    let ring = ["right", "down", "down", "left", "left", "up", "up", "right"];
    turn.checked_sub(1).map_or("up", |turn| ring[turn as usize % 8])
}

pub(crate) struct Mock {
    pub(crate) url: String,
    calls: Arc<watch::Sender<Vec<Call>>>,
    _stop_on_drop: oneshot::Sender<()>,
}

impl Mock {
    pub(crate) fn start(script: Script) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let url = format!("http://{}/bot?token=a", listener.local_addr().unwrap());
        let calls = Arc::new(watch::Sender::default());
        let app = axum::Router::new().fallback(reply).with_state((script, calls.clone()));
        runtime.spawn(async { axum::serve(listener, app).await });
        let (stop, stopped) = oneshot::channel();
        std::thread::spawn(move || runtime.block_on(stopped));
        Self { url, calls, _stop_on_drop: stop }
    }

    pub(crate) fn calls(&self) -> Vec<Call> {
        self.calls.borrow().clone()
    }
}

async fn reply(
    State((script, calls)): State<(Script, Arc<watch::Sender<Vec<Call>>>)>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: String,
) -> (StatusCode, String) {
    let content_type = headers.get(CONTENT_TYPE).map(|value| value.to_str().unwrap().to_owned());
    calls
        .send_modify(|calls| calls.push(Call { method, uri: uri.clone(), content_type, body: body.clone() }));
    let mut next_call = calls.subscribe();
    let text = match uri.path() {
        "/bot/" => {
            json!({ "apiversion": "1", "author": "Mock", "color": "#12ab34", "head": "fang", "tail": "bolt" })
                .to_string()
        }
        "/bot/move" if !script.mute => {
            let Request { turn, you, .. } = serde_json::from_str(&body).unwrap();
            let way_to = |to: &Point| {
                ["up", "down", "left", "right"].into_iter().find(|way| you.head.towards(way) == *to)
            };
            // Each bad reply names the next turn's way, so that obeying it would show.
            let wrong = circling(turn + 1);
            match script.fault(turn) {
                _ if script.gives_up == Some(turn) => json!({ "move": way_to(&you.body[1]) }).to_string(),
                None => json!({ "move": circling(turn), "shout": format!("turn {turn}") }).to_string(),
                Some(Fault::Late) => {
                    next_call.changed().await.unwrap();
                    json!({ "move": wrong }).to_string()
                }
                Some(Fault::Status) => {
                    return (StatusCode::IM_A_TEAPOT, json!({ "move": wrong }).to_string());
                }
                Some(Fault::NotJson) => format!("\u{1b}[2J{wrong}"),
                Some(Fault::Capitals) => json!({ "move": wrong.to_uppercase() }).to_string(),
                Some(Fault::NoMove) => json!({ "direction": wrong }).to_string(),
                Some(Fault::Huge) => json!({ "move": wrong, "shout": "a".repeat(100_000) }).to_string(),
            }
        }
        _ => "not JSON, and need not be".into(),
    };
    (StatusCode::OK, text)
}
