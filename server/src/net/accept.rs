//! The accept loop: bounded, patient when descriptors run out, and strict about slow headers.

use super::gate::Ticket;
use crate::server::Shared;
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

/// Serves `routes` until the server stops. Connections count against the limits if `limited`.
pub(crate) async fn serve(listener: TcpListener, routes: Router, limited: bool, shared: Arc<Shared>) {
    let mut failing = false;
    while let Some(accepted) = shared.stopping.run_until_cancelled(listener.accept()).await {
        let (stream, peer) = match accepted {
            Ok((stream, peer)) => (stream, peer.ip().to_canonical()),
            Err(error) => {
                if !std::mem::replace(&mut failing, true) {
                    tracing::warn!(%error, "cannot accept connections for now");
                }
                tokio::time::sleep(ACCEPT_BACK_OFF).await;
                continue;
            }
        };
        failing = false;
        let ticket = if limited { shared.gate.admit(peer) } else { Some(shared.gate.free_pass()) };
        let Some(ticket) = ticket else {
            shared.metrics.closed(Some(Reason::ServerFull));
            let _ = turn_away(stream);
            continue;
        };
        let service = Extension(Accepted { peer, ticket: Arc::new(ticket) }).layer(routes.clone());
        let _ = stream.set_nodelay(true);
        let connection = hyper::server::conn::http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(Duration::from_millis(shared.config.max_greeting_ms))
            .max_buf_size(MOST_HEADER_BYTES)
            .serve_connection(TokioIo::new(stream), TowerToHyperService::new(service))
            .with_upgrades();
        shared.tasks.spawn(
            shared.stopping.clone().run_until_cancelled_owned(tokio::time::timeout(LONGEST_HTTP, connection)),
        );
    }
}

/// Says that the server is full without spending a task on it.
fn turn_away(stream: TcpStream) -> std::io::Result<()> {
    let mut stream = stream.into_std()?;
    let _ = stream.read(&mut [0; 2048]);
    let protocols = crate::http::PROTOCOLS;
    let reply = format!(
        "HTTP/1.1 503 Service Unavailable\r\n{PROTOCOLS_HEADER}: {protocols}\r\nconnection: close\r\ncontent-length: 0\r\n\r\n"
    );
    stream.write_all(reply.as_bytes())?;
    stream.shutdown(std::net::Shutdown::Write)
}
