//! The port on which servers that share a database reach each other. Every request needs this server's secret,
//! which the others read from the database, and acts on this server alone.

use super::api::bearer;
use super::upgrade::{PassedOn, upgrade};
use crate::admin::status::Status;
use crate::admin::{people, reload, rooms};
use crate::cluster::peers::route;
use crate::cluster::relay::{PLAYER_HEADER, VIA_HEADER};
use crate::net::secret::same_secret;
use crate::register::command::Command;
use crate::register::info::{ConnectionInfo, RoomInfo};
use crate::state::ServerState;
use crate::store::ServerId;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use snake_protocol::wire::RoomCode;
use std::sync::Arc;

type Server = State<Arc<ServerState>>;

pub(crate) fn routes(state: Arc<ServerState>) -> Router {
    Router::new()
        .route("/ws", get(upgrade))
        .route(route::ALIVE, post(Json(())))
        .route(route::HOLDS, post(holds))
        .route(route::KNOWS, post(knows))
        .route(route::LEAVING, post(leaving))
        .route(route::STATUS, post(async |State(state): Server| Json(Status::of(&state))))
        .route(route::ROOMS, post(async |State(state): Server| Json(rooms::here(&state).await)))
        .route(route::ROOM, post(room))
        .route(route::CLOSE, post(close))
        .route(route::ANNOUNCE, post(announce))
        .route(route::KICK, post(kick))
        .route(route::BAN, post(ban))
        .route(route::RELOAD, post(reload))
        .layer(from_fn_with_state(state.clone(), require_secret))
        .with_state(state)
}

async fn require_secret(State(state): Server, mut request: Request, next: Next) -> Response {
    let secret = state.cluster.as_ref().map(|cluster| &cluster.membership.contact().secret);
    if !secret.zip(bearer(request.headers())).is_some_and(|(secret, given)| same_secret(secret, given)) {
        return (StatusCode::UNAUTHORIZED, "This port is for the other servers.\n").into_response();
    }
    if let Some(passed_on) = passed_on(request.headers()) {
        request.extensions_mut().insert(passed_on);
    }
    next.run(request).await
}

fn passed_on(headers: &HeaderMap) -> Option<PassedOn> {
    let text = |name: &str| headers.get(name)?.to_str().ok();
    Some(PassedOn {
        via: ServerId(text(VIA_HEADER)?.parse().ok()?),
        player: text(PLAYER_HEADER)?.parse().ok()?,
    })
}

async fn holds(State(state): Server, Json(code): Json<RoomCode>) -> Json<bool> {
    Json(state.register.find(code).is_some())
}

async fn knows(State(state): Server, Json(server): Json<ServerId>) -> Json<bool> {
    Json(state.cluster.as_ref().is_some_and(|cluster| cluster.peers.get(server).is_some()))
}

/// The players whom a stopping server passes through are about to be cut off. Their rooms pause for them, by being
/// handed over to wherever they come back.
async fn leaving(State(state): Server, Json(server): Json<ServerId>) -> Json<()> {
    // A room cannot be handed over without the database, and is better off running.
    if state.store.fault().is_none() {
        state.register.tell_all(|| Command::HandOverIfVia(server));
    }
    Json(())
}

async fn room(State(state): Server, Json(code): Json<RoomCode>) -> Json<Option<RoomInfo>> {
    Json(rooms::one_here(code, &state).await)
}

async fn close(State(state): Server, Json(code): Json<RoomCode>) -> Json<bool> {
    Json(rooms::close_here(code, &state))
}

async fn announce(State(state): Server, Json(line): Json<String>) -> Json<usize> {
    Json(rooms::announce_here(&line, &state))
}

async fn kick(State(state): Server, Json(target): Json<ConnectionInfo>) -> Json<bool> {
    Json(people::kick_here(&target, &state))
}

async fn ban(State(state): Server, Json(change): Json<people::BanChange>) -> Json<()> {
    people::change_here(change, &state).await;
    Json(())
}

async fn reload(State(state): Server) -> Json<Result<String, String>> {
    Json(reload::reload(&state).await.map_err(|error| error.to_string()))
}
