//! Where connections come in: the accept loop, the HTTP routes, and a WebSocket's first message.

pub(crate) mod accept;
pub(crate) mod admin;
mod api;
mod download;
mod greet;
mod join;
mod page;
mod pairing;
pub(crate) mod peers;
mod questions;
mod upgrade;

use crate::net::connection::PROTOCOLS;
use crate::state::ServerState;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use snake_protocol::wire::PROTOCOLS_HEADER;
use std::sync::Arc;
use tower_http::services::ServeDir;
use tower_layer::Layer;

/// File systems allow 255 bytes in a name, and the file server adds `.gz`. The client's paths are far shorter.
const LONGEST_FILE_PATH: usize = 240;
const OWN_FILES_ONLY: &str = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'";

/// What players reach.
pub(crate) fn routes(state: Arc<ServerState>) -> Router {
    let routes = Router::new()
        .route("/ws", get(upgrade::upgrade))
        .route("/healthz", get(health))
        .route("/healthz/saving", get(saving_health))
        .merge(api::routes());
    let routes = match &state.config.web {
        Some(folder) => routes
            .route("/", get(page::index))
            .route("/index.html", get(page::index))
            .fallback_service(from_fn(refuse_long_path).layer(ServeDir::new(folder).precompressed_gzip())),
        None => routes.route("/", get(Html(include_str!("how_to_join.html")))),
    };
    routes.layer(axum::middleware::map_response(add_headers)).with_state(state)
}

/// Fails only when games have stopped, since an orchestrator answers a failure by killing the server.
async fn health(State(state): State<Arc<ServerState>>) -> (StatusCode, String) {
    let stuck = state.register.stuck_rooms();
    if stuck > 0 {
        (StatusCode::SERVICE_UNAVAILABLE, format!("{stuck} rooms have stopped ticking\n"))
    } else if state.store.fault().is_some() {
        (StatusCode::OK, "ok, but scores are not being saved\n".into())
    } else {
        (StatusCode::OK, "ok\n".into())
    }
}

/// For a monitor that alerts a person. The cause may hold a path, so only the log and the admin port give it.
async fn saving_health(State(state): State<Arc<ServerState>>) -> (StatusCode, &'static str) {
    match state.store.fault() {
        None => (StatusCode::OK, "ok\n"),
        Some(_) => (StatusCode::SERVICE_UNAVAILABLE, "scores are not being saved\n"),
    }
}

/// The file server would report a name that is too long for the file system as a fault of its own.
async fn refuse_long_path(request: Request, next: Next) -> Response {
    if request.uri().path().len() > LONGEST_FILE_PATH {
        return StatusCode::URI_TOO_LONG.into_response();
    }
    next.run(request).await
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
