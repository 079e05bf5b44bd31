//! `/api`: the public rooms, leaderboards and replays, for web pages and scripts.

use super::accept::Accepted;
use super::questions::{Answer, answer};
use crate::net::gate::banned;
use crate::state::ServerState;
use axum::extract::{FromRequestParts, Path, Query};
use axum::http::header::{AUTHORIZATION, CONTENT_DISPOSITION, CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Method, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use snake_protocol::wire::{Goodbye, Question, Reason, ReplayId, ServerMessage};
use std::net::IpAddr;
use std::sync::Arc;
use tower_http::cors::{Any, CorsLayer};

/// Any web page may read these. They take no cookies, so a page learns only what its own password shows.
pub(super) fn routes() -> Router<Arc<ServerState>> {
    Router::new()
        .route("/api/rooms", get(rooms))
        .route("/api/leaderboard", get(leaderboard))
        .route("/api/replays/{id}", get(replay))
        .route_layer(
            CorsLayer::new().allow_origin(Any).allow_methods([Method::GET]).allow_headers([AUTHORIZATION]),
        )
}

/// The secret in an `Authorization: Bearer` header.
pub(super) fn bearer(headers: &HeaderMap) -> Option<&str> {
    str::from_utf8(headers.get(AUTHORIZATION)?.as_bytes()).ok()?.strip_prefix("Bearer ")
}

/// Someone who is not banned and has given the password, if there is one.
struct Visitor {
    address: IpAddr,
    state: Arc<ServerState>,
}

impl FromRequestParts<Arc<ServerState>> for Visitor {
    type Rejection = Response;

    async fn from_request_parts(parts: &mut Parts, state: &Arc<ServerState>) -> Result<Self, Response> {
        let accepted = parts
            .extensions
            .get::<Accepted>()
            .ok_or_else(|| StatusCode::INTERNAL_SERVER_ERROR.into_response())?;
        let address = state.gate.client_address(accepted.peer, &parts.headers);
        if state.gate.is_banned(address) {
            return Err(refuse(banned()));
        }
        state.gate.check_password(bearer(&parts.headers), address).map_err(refuse)?;
        Ok(Self { address, state: state.clone() })
    }
}

impl Visitor {
    async fn ask(self, question: Question) -> Response {
        match answer(question, None, self.address, &self.state).await {
            Ok(Answer::Message(ServerMessage::Rooms(rooms))) => Json(rooms).into_response(),
            Ok(Answer::Message(ServerMessage::Leaderboard(board))) => Json(board).into_response(),
            Ok(Answer::Message(other)) => Json(other).into_response(),
            Ok(Answer::Replay(download)) => {
                let headers = [
                    (CONTENT_TYPE, "application/octet-stream".to_owned()),
                    (CONTENT_LENGTH, download.size().to_string()),
                    (CONTENT_DISPOSITION, "attachment; filename=game.snakereplay".to_owned()),
                ];
                (headers, download.into_body(self.state)).into_response()
            }
            Err(why) => refuse(why),
        }
    }
}

fn refuse(why: Goodbye) -> Response {
    let status = match why.reason {
        Reason::Password | Reason::WrongPassword => StatusCode::UNAUTHORIZED,
        Reason::Banned => StatusCode::FORBIDDEN,
        Reason::NotFound => StatusCode::NOT_FOUND,
        Reason::TooFast => StatusCode::TOO_MANY_REQUESTS,
        _ => StatusCode::SERVICE_UNAVAILABLE,
    };
    (status, Json(why)).into_response()
}

async fn rooms(visitor: Visitor) -> Response {
    visitor.ask(Question::Rooms).await
}

#[derive(serde::Deserialize)]
struct Ranking {
    mode: String,
    #[serde(default)]
    programs: bool,
}

async fn leaderboard(visitor: Visitor, Query(Ranking { mode, programs }): Query<Ranking>) -> Response {
    visitor.ask(Question::Leaderboard { mode, programs }).await
}

async fn replay(visitor: Visitor, Path(id): Path<u64>) -> Response {
    visitor.ask(Question::Replay(ReplayId(id))).await
}
