//! The administration port. `/metrics` and the empty status page are for anyone who can reach it, and the
//! rest needs the token.

use super::api::bearer;
use crate::admin::{AdminError, Done, Gathered, drain, people, reload, rooms, scores, status};
use crate::net::secret::same_secret;
use crate::state::ServerState;
use crate::store::PlayerId;
use axum::extract::{Path, Query, Request, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, X_CONTENT_TYPE_OPTIONS};
use axum::middleware::{Next, from_fn_with_state, map_response};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use std::sync::Arc;

/// The page shows what players wrote. Even if markup got into it, it could load and run nothing.
const OWN_FILES_ONLY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// The header of a list that lacks the part of some servers. It says which.
pub(crate) const INCOMPLETE_HEADER: &str = "snake-incomplete";

type Server = State<Arc<ServerState>>;

pub(crate) fn routes(state: Arc<ServerState>) -> Router {
    Router::new()
        .route("/status", get(async |State(state): Server| Json(status::everywhere(&state).await)))
        .route("/list", get(async |State(state): Server| people::list(&state).await))
        .route("/rooms", get(async |State(state): Server| rooms::all(&state).await))
        .route("/rooms/{code}", get(room))
        .route("/entries/{mode}", get(entries))
        .route(
            "/kick",
            post(async |State(state): Server, id: String| logged(people::kick(&id, &state).await)),
        )
        .route("/ban", post(ban))
        .route("/unban", post(unban))
        .route(
            "/close",
            post(async |State(state): Server, code: String| logged(rooms::close(&code, &state).await)),
        )
        .route("/announce", post(announce))
        .route("/players/{player}/rename", post(rename))
        .route("/players/{player}/remove", post(remove))
        .route("/reload", post(async |State(state): Server| logged(reload::everywhere(&state).await)))
        .route("/drain", post(async |State(state): Server, time: String| logged(drain::begin(&time, &state))))
        .route("/undrain", post(async |State(state): Server| logged(drain::cancel(&state))))
        .route_layer(from_fn_with_state(state.clone(), require_token))
        .route("/metrics", get(metrics))
        .route("/", get(Html(include_str!("status_page/index.html"))))
        .route("/style.css", file("text/css", include_str!("status_page/style.css")))
        .route("/main.js", file("text/javascript", include_str!("status_page/main.js")))
        .route("/server.js", file("text/javascript", include_str!("status_page/server.js")))
        .route("/views.js", file("text/javascript", include_str!("status_page/views.js")))
        .layer(map_response(add_headers))
        .with_state(state)
}

impl IntoResponse for AdminError {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Invalid(_) => StatusCode::BAD_REQUEST,
            Self::NotFound(_) => StatusCode::NOT_FOUND,
            Self::NotSaved(_) => StatusCode::INSUFFICIENT_STORAGE,
            Self::Unavailable(_) | Self::Incomplete(_) => StatusCode::SERVICE_UNAVAILABLE,
        };
        (status, self.to_string()).into_response()
    }
}

impl<T: serde::Serialize> IntoResponse for Gathered<T> {
    fn into_response(self) -> Response {
        (self.missing.map(|silent| [(INCOMPLETE_HEADER, silent)]), Json(self.found)).into_response()
    }
}

fn file(kind: &'static str, text: &'static str) -> MethodRouter<Arc<ServerState>> {
    get(([(CONTENT_TYPE, kind)], text))
}

async fn add_headers(response: Response) -> impl IntoResponse {
    (
        [
            (CONTENT_SECURITY_POLICY, OWN_FILES_ONLY),
            (X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (CACHE_CONTROL, "no-store"),
        ],
        response,
    )
}

async fn require_token(State(state): Server, request: Request, next: Next) -> Response {
    match (&state.config.admin_token, bearer(request.headers())) {
        (None, _) => (StatusCode::FORBIDDEN, "the server was started without an admin token").into_response(),
        (Some(token), Some(given)) if same_secret(token, given) => next.run(request).await,
        _ => (StatusCode::UNAUTHORIZED, "the admin token is missing or wrong").into_response(),
    }
}

/// Leaves a line in the log for whatever the host has changed.
fn logged(done: Done) -> Done {
    match &done {
        Ok(what) => tracing::info!("{}", what.lines().next().unwrap_or_default()),
        Err(error @ (AdminError::NotSaved(_) | AdminError::Incomplete(_))) => tracing::warn!("{error}"),
        Err(_) => {}
    }
    done
}

async fn metrics(State(state): Server) -> impl IntoResponse {
    let metrics = &state.metrics;
    metrics.connections.set(state.gate.connections() as i64);
    metrics.bots.set(state.bots.in_use() as i64);
    metrics.rooms.set(state.register.room_count() as i64);
    metrics.tasks.set(state.tasks.len() as i64);
    metrics.saving.set(state.store.fault().is_none().into());
    ([(CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")], metrics.render())
}

async fn room(State(state): Server, Path(code): Path<String>) -> impl IntoResponse {
    rooms::one(&code, &state).await.map(Json)
}

async fn entries(State(state): Server, Path(mode): Path<String>) -> impl IntoResponse {
    scores::entries(&mode, &state).await.map(Json)
}

#[derive(serde::Deserialize)]
struct BanOptions {
    #[serde(default)]
    entries: bool,
}

async fn ban(State(state): Server, Query(options): Query<BanOptions>, target: String) -> Done {
    logged(people::ban(&target, options.entries, &state).await)
}

async fn unban(State(state): Server, network: String) -> Done {
    logged(people::unban(&network, &state).await)
}

async fn announce(State(state): Server, text: String) -> Done {
    logged(rooms::announce(&text, &state).await)
}

async fn rename(State(state): Server, Path(player): Path<PlayerId>, name: String) -> Done {
    logged(scores::rename(player, &name, &state).await)
}

async fn remove(State(state): Server, Path(player): Path<PlayerId>, mode: String) -> Done {
    let mode = if mode.trim().is_empty() { None } else { Some(mode.as_str()) };
    logged(scores::remove(player, mode, &state).await)
}
