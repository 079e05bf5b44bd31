//! The accept loop: bounded, patient when descriptors run out, and strict about slow headers.

use crate::net::connection::PROTOCOLS;
use crate::net::gate::Ticket;
use crate::state::ServerState;
use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use snake_protocol::wire::{PROTOCOLS_HEADER, Reason};
use std::io::{Read, Write};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpStream};
use tower_layer::Layer;

const ACCEPT_BACK_OFF: Duration = Duration::from_millis(100);
/// Enough to fetch the browser client on a poor link.
const LONGEST_HTTP: Duration = Duration::from_secs(120);
const MOST_HEADER_BYTES: usize = 16 << 10;

/// The TCP connection that a request came on.
#[derive(Clone)]
pub(crate) struct Accepted {
    pub(crate) peer: IpAddr,
    pub(crate) ticket: Arc<Ticket>,
}

/// Whom a listener is for.
#[derive(Clone, Copy)]
pub(crate) enum Audience {
    Players,
    /// The connections of the host, and of other servers, count against no limit.
    Host,
}

/// Serves `routes` until the server stops.
pub(crate) async fn serve(
    listener: TcpListener,
    routes: Router,
    audience: Audience,
    state: Arc<ServerState>,
) {
    let mut failing = false;
    while let Some(accepted) = state.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                if !failing {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                failing = true;
                tokio::time::sleep(ACCEPT_BACK_OFF).await;
                continue;
            }
        };
        failing = false;
        let ticket = match audience {
            Audience::Players => state.gate.admit(peer),
            Audience::Host => Some(state.gate.free_pass()),
        };
        let Some(ticket) = ticket else {
            state.metrics.closed(Some(Reason::ServerFull));
            let _ = turn_away(stream);
            continue;
        };
        let service = Extension(Accepted { peer, ticket: Arc::new(ticket) }).layer(routes.clone());
        let _ = stream.set_nodelay(true);
        let connection = hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(state.config.max_greeting())
            .max_buf_size(MOST_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service))
            .with_upgrades();
        state.spawn_brief(
            state.stopping.clone().run_until_cancelled_owned(tokio::time::timeout(LONGEST_HTTP, connection)),
        );
    }
}

/// Says that the server is full without spending a task on it.
fn turn_away(stream: TcpStream) -> std::io::Result<()> {
    let mut stream = stream.into_std()?;
    let _ = stream.read(&mut [0; 2048]);
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\n{PROTOCOLS_HEADER}: {PROTOCOLS}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
    );
    stream.write_all(reply.as_bytes())?;
    stream.shutdown(std::net::Shutdown::Write)
}
