//! The administration port: `/metrics` for anyone who can reach it, and the rest behind a token.

use super::api::bearer;
use crate::config::Networks;
use crate::net::gate::{banned, network_of};
use crate::net::secret::same_secret;
use crate::register::command::{Command, ConnectionInfo};
use crate::state::ServerState;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use ipnet::IpNet;
use snake_protocol::wire::{Goodbye, Reason};
use snake_room::LinkId;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::oneshot;

/// A room that has not answered by then is stuck, and is left out.
const PATIENCE: Duration = Duration::from_secs(2);

type Reply = Result<String, (StatusCode, String)>;

#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Overview {
    pub(crate) connections: Vec<ConnectionInfo>,
    pub(crate) bans: Vec<IpNet>,
}

pub(crate) fn routes(state: Arc<ServerState>) -> Router {
    Router::new()
        .route("/list", get(list))
        .route("/kick", post(kick))
        .route("/ban", post(ban))
        .route("/unban", post(unban))
        .route_layer(from_fn_with_state(state.clone(), require_token))
        .route("/metrics", get(metrics))
        .with_state(state)
}

async fn require_token(State(state): State<Arc<ServerState>>, request: Request, next: Next) -> Response {
    match (&state.config.admin_token, bearer(request.headers())) {
        (None, _) => (StatusCode::FORBIDDEN, "the server was started without an admin token").into_response(),
        (Some(token), Some(given)) if same_secret(token, given) => next.run(request).await,
        _ => (StatusCode::UNAUTHORIZED, "the admin token is missing or wrong").into_response(),
    }
}

async fn metrics(State(state): State<Arc<ServerState>>) -> impl IntoResponse {
    let metrics = &state.metrics;
    metrics.connections.set(state.gate.connections() as i64);
    metrics.bots.set(state.bots.in_use() as i64);
    metrics.rooms.set(state.register.room_count() as i64);
    metrics.tasks.set(state.tasks.len() as i64);
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], metrics.render())
}

async fn list(State(state): State<Arc<ServerState>>) -> Json<Overview> {
    Json(Overview { connections: connections(&state).await, bans: state.gate.bans() })
}

async fn kick(State(state): State<Arc<ServerState>>, id: String) -> Reply {
    let target = connection(&id, &state).await?;
    expel(&target, Goodbye::new(Reason::Kicked, "the host removed you"), &state);
    Ok(format!("kicked connection {}", target.id.0))
}

async fn ban(State(state): State<Arc<ServerState>>, target: String) -> Reply {
    let network = match target.trim().parse::<u64>() {
        Ok(_) => network_of(connection(&target, &state).await?.address),
        Err(_) => network(&target)?,
    };
    state.gate.set_ban(network, true);
    for target in connections(&state).await.iter().filter(|target| network.contains(&target.address)) {
        expel(target, banned(), &state);
    }
    state.register.evict_opened_by(network);
    remember(network, true, &state).await
}

async fn unban(State(state): State<Arc<ServerState>>, target: String) -> Reply {
    let network = network(&target)?;
    if !state.gate.bans().contains(&network) {
        return Err((StatusCode::NOT_FOUND, format!("{network} is not among the bans")));
    }
    state.gate.set_ban(network, false);
    remember(network, false, &state).await
}

async fn remember(network: IpNet, banned: bool, state: &ServerState) -> Reply {
    let done = format!("{} {network}", if banned { "banned" } else { "unbanned" });
    tracing::info!("{done}");
    match state.store.set_ban(network, banned).await {
        Ok(()) => Ok(done),
        Err(_) => Err((
            StatusCode::INSUFFICIENT_STORAGE,
            format!("{done}, but only until a restart: it could not be saved"),
        )),
    }
}

fn network(text: &str) -> Result<IpNet, (StatusCode, String)> {
    match text.parse::<Networks>().map_err(|cause| (StatusCode::BAD_REQUEST, cause))?.0[..] {
        [network] => Ok(network),
        _ => Err((StatusCode::BAD_REQUEST, "give one address or network".into())),
    }
}

async fn connection(id: &str, state: &ServerState) -> Result<ConnectionInfo, (StatusCode, String)> {
    let wanted = id.trim().parse().ok().map(LinkId);
    let found = connections(state).await.into_iter().find(|info| Some(info.id) == wanted);
    found.ok_or_else(|| (StatusCode::NOT_FOUND, format!("there is no connection {id:?}")))
}

fn expel(target: &ConnectionInfo, why: Goodbye, state: &ServerState) {
    if let Some(room) = state.register.find(target.room) {
        let _ = room.send(Command::Expel(target.id, Box::new(why)));
    }
}

async fn connections(state: &ServerState) -> Vec<ConnectionInfo> {
    let deadline = tokio::time::Instant::now() + PATIENCE;
    let mut answers = Vec::new();
    for room in state.register.senders() {
        let (reply, answer) = oneshot::channel();
        let _ = room.send(Command::List(reply));
        answers.push(answer);
    }
    let mut everyone = Vec::new();
    for answer in answers {
        if let Ok(Ok(connections)) = tokio::time::timeout_at(deadline, answer).await {
            everyone.extend(connections);
        }
    }
    everyone
}
