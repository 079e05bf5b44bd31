//! `/ws`: the WebSocket handshake. It is done here rather than by axum, to keep hold of the bare TCP stream.

use super::accept::Accepted;
use super::greet::greet;
use crate::net::connection::{Connection, PROTOCOLS, Peer};
use crate::state::ServerState;
use crate::store::ServerId;
use axum::Extension;
use axum::body::Body;
use axum::extract::{Query, Request, State};
use axum::http::header::SEC_WEBSOCKET_PROTOCOL;
use axum::http::{HeaderValue, StatusCode};
use axum::response::Response;
use hyper_util::rt::TokioIo;
use snake_protocol::wire::{Encoding, Reason};
use std::net::IpAddr;
use std::sync::Arc;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

#[derive(serde::Deserialize)]
pub(super) struct Target {
    room: Option<String>,
}

/// Marks a request that another server has passed on.
#[derive(Clone)]
pub(super) struct PassedOn {
    pub(super) via: ServerId,
    pub(super) player: IpAddr,
}

pub(super) async fn upgrade(
    State(state): State<Arc<ServerState>>,
    Extension(Accepted { peer, ticket }): Extension<Accepted>,
    Query(Target { room }): Query<Target>,
    mut request: Request,
) -> Result<Response, (StatusCode, String)> {
    let mut response = create_response_with_body(&request, Body::empty).map_err(|_| {
        (
            StatusCode::UPGRADE_REQUIRED,
            "This is a WebSocket. A proxy must pass on the Upgrade and Connection headers.\n".into(),
        )
    })?;
    let lines = request.headers().get_all(SEC_WEBSOCKET_PROTOCOL).iter();
    let mut offered = lines.flat_map(|line| line.to_str().unwrap_or("").split(',')).map(str::trim);
    let encoding = offered.find_map(|name| Encoding::ALL.iter().find(|known| known.subprotocol() == name));
    let &encoding = encoding.ok_or_else(|| {
        (StatusCode::BAD_REQUEST, format!("Offer one of these subprotocols: {PROTOCOLS}\n"))
    })?;
    response.headers_mut().insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(encoding.subprotocol()));

    let (address, via, forwarded) = match request.extensions().get() {
        Some(&PassedOn { via, player }) => (player, Some(via), state.gate.admit_passed_on(player)),
        None => {
            let address = state.gate.client_address(peer, request.headers());
            (address, None, state.gate.admit_forwarded(peer, address))
        }
    };
    let forwarded = forwarded.ok_or_else(|| {
        state.metrics.closed(Some(Reason::ServerFull));
        (StatusCode::SERVICE_UNAVAILABLE, "Too many connections from your address.\n".into())
    })?;
    let peer = Peer {
        id: state.new_link_id(),
        address,
        encoding,
        via,
        _ticket: ticket,
        _forwarded_ticket: forwarded,
    };
    let upgrading = hyper::upgrade::on(&mut request);
    state.clone().spawn_brief(async move {
        let Ok(Ok(parts)) = upgrading.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else {
            return;
        };
        let connection =
            Connection::new(peer, parts.io.into_inner(), parts.read_buf.to_vec(), &state.config).await;
        drop(parts.read_buf);
        greet(connection, room.filter(|room| !room.is_empty()), state).await;
    });
    Ok(response)
}
