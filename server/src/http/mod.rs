//! Where connections come in: the accept loop, the HTTP routes, and a WebSocket's first message.

pub(crate) mod accept;
pub(crate) mod admin;
mod api;
mod greet;
mod questions;
mod upgrade;

use crate::net::connection::PROTOCOLS;
use crate::state::ServerState;
use axum::Router;
use axum::extract::State;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{Html, Response};
use axum::routing::get;
use snake_protocol::wire::PROTOCOLS_HEADER;
use std::sync::Arc;
use tower_http::services::ServeDir;

const OWN_FILES_ONLY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'";

/// What players reach.
pub(crate) fn routes(state: Arc<ServerState>) -> Router {
    let routes = Router::new()
        .route("/ws", get(upgrade::upgrade))
        .route("/healthz", get(health))
        .route("/api/rooms", get(api::rooms))
        .route("/api/leaderboard", get(api::leaderboard))
        .route("/api/replays/{id}", get(api::replay));
    let routes = match &state.config.web {
        Some(folder) => routes.fallback_service(ServeDir::new(folder).precompressed_gzip()),
        None => routes.route("/", get(Html(include_str!("how_to_join.html")))),
    };
    routes.layer(axum::middleware::map_response(add_headers)).with_state(state)
}

async fn health(State(state): State<Arc<ServerState>>) -> (StatusCode, String) {
    match state.register.stuck_rooms() {
        0 => (StatusCode::OK, "ok\n".into()),
        stuck => (StatusCode::SERVICE_UNAVAILABLE, format!("{stuck} rooms have stopped ticking\n")),
    }
}

async fn add_headers(mut response: Response) -> Response {
    let headers = response.headers_mut();
    headers.insert(PROTOCOLS_HEADER, HeaderValue::from_static(PROTOCOLS));
    headers.insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(OWN_FILES_ONLY));
    headers.insert(X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    // An invite link holds a private room's code.
    headers.insert(REFERRER_POLICY, HeaderValue::from_static("no-referrer"));
    // After an upgrade, a browser must not pair an old script with the new program.
    headers.insert(CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}
