//! The administration port: `/metrics` for anyone who can reach it, and the rest behind a token.

use super::api::bearer;
use crate::net::gate::network_of;
use crate::net::greet::banned;
use crate::net::mail::{ConnectionInfo, Mail, Mailbox};
use crate::networks::Networks;
use crate::secret::same_secret;
use crate::server::Shared;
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

pub(crate) fn routes(shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/list", get(list))
        .route("/kick", post(kick))
        .route("/ban", post(ban))
        .route("/unban", post(unban))
        .route_layer(from_fn_with_state(shared.clone(), require_token))
        .route("/metrics", get(metrics))
        .with_state(shared)
}

async fn require_token(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    match (&shared.config.admin_token, bearer(request.headers())) {
        (None, _) => (StatusCode::FORBIDDEN, "the server was started without an admin token").into_response(),
        (Some(token), Some(given)) if same_secret(token, given) => next.run(request).await,
        _ => (StatusCode::UNAUTHORIZED, "the admin token is missing or wrong").into_response(),
    }
}

async fn metrics(State(shared): State<Arc<Shared>>) -> impl IntoResponse {
    let metrics = &shared.metrics;
    metrics.connections.set(shared.gate.connections() as i64);
    metrics.bots.set(shared.bots.in_use() as i64);
    metrics.rooms.set(shared.hub.mailboxes().len() as i64);
    metrics.tasks.set(shared.tasks.len() as i64);
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], metrics.render())
}

async fn list(State(shared): State<Arc<Shared>>) -> Json<Overview> {
    Json(Overview { connections: connections(&shared).await, bans: shared.gate.bans() })
}

async fn kick(State(shared): State<Arc<Shared>>, id: String) -> Reply {
    let target = connection(&id, &shared).await?;
    expel(&target, Goodbye::new(Reason::Kicked, "the host removed you"), &shared);
    Ok(format!("kicked connection {}", target.id.0))
}

async fn ban(State(shared): State<Arc<Shared>>, target: String) -> Reply {
    let network = match target.trim().parse::<u64>() {
        Ok(_) => network_of(connection(&target, &shared).await?.address),
        Err(_) => network(&target)?,
    };
    shared.gate.set_ban(network, true);
    for target in connections(&shared).await.iter().filter(|target| network.contains(&target.address)) {
        expel(target, banned(), &shared);
    }
    remember(network, true, &shared).await
}

async fn unban(State(shared): State<Arc<Shared>>, target: String) -> Reply {
    let network = network(&target)?;
    if !shared.gate.bans().contains(&network) {
        return Err((StatusCode::NOT_FOUND, format!("{network} is not among the bans")));
    }
    shared.gate.set_ban(network, false);
    remember(network, false, &shared).await
}

async fn remember(network: IpNet, banned: bool, shared: &Shared) -> Reply {
    let done = format!("{} {network}", if banned { "banned" } else { "unbanned" });
    tracing::info!("{done}");
    match shared.store.ask(move |db, _| db.set_ban(network, banned)).await {
        Some(()) => Ok(done),
        None => Err((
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

async fn connection(id: &str, shared: &Shared) -> Result<ConnectionInfo, (StatusCode, String)> {
    let wanted = id.trim().parse().ok().map(LinkId);
    let found = connections(shared).await.into_iter().find(|info| Some(info.id) == wanted);
    found.ok_or_else(|| (StatusCode::NOT_FOUND, format!("there is no connection {id:?}")))
}

fn expel(target: &ConnectionInfo, why: Goodbye, shared: &Shared) {
    let _ = shared.hub.find(target.room).map(|mailbox| mailbox.send(Mail::Expel(target.id, Box::new(why))));
}

async fn connections(shared: &Shared) -> Vec<ConnectionInfo> {
    let (deadline, mut everyone) = (tokio::time::Instant::now() + PATIENCE, Vec::new());
    let ask = |mailbox: Mailbox| {
        let (reply, answer) = oneshot::channel();
        let _ = mailbox.send(Mail::List(reply));
        answer
    };
    for answer in shared.hub.mailboxes().into_iter().map(ask).collect::<Vec<_>>() {
        everyone.extend(
            tokio::time::timeout_at(deadline, answer).await.ok().and_then(Result::ok).unwrap_or_default(),
        );
    }
    everyone
}
