//! The other servers, and asking them things. `http/peers.rs` answers.

use super::membership::HEARTBEAT;
use crate::store::ServerId;
use crate::store::directory::Member;
use anyhow::ensure;
use axum::body::Body;
use futures_util::future::join_all;
use hyper::header::{AUTHORIZATION, CONTENT_TYPE, HOST};
use hyper_util::rt::TokioIo;
use parking_lot::Mutex;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio_util::sync::CancellationToken;

/// The list of a full server's rooms is a few megabytes.
const LONGEST_REPLY: usize = 256 << 20;

/// The routes on which servers ask each other. Two releases meet here during an upgrade, so none may change.
pub(crate) mod route {
    pub(crate) const ALIVE: &str = "/alive";
    pub(crate) const ANNOUNCE: &str = "/announce";
    pub(crate) const BAN: &str = "/ban";
    pub(crate) const CLOSE: &str = "/close";
    pub(crate) const HOLDS: &str = "/holds";
    pub(crate) const KICK: &str = "/kick";
    pub(crate) const KNOWS: &str = "/knows";
    pub(crate) const LEAVING: &str = "/leaving";
    pub(crate) const RELOAD: &str = "/reload";
    pub(crate) const ROOM: &str = "/room";
    pub(crate) const ROOMS: &str = "/rooms";
    pub(crate) const STATUS: &str = "/status";
}

#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) member: Member,
    /// It is cancelled once the server is no longer in the list.
    pub(super) gone: CancellationToken,
}

/// One server's answer, if it gave one in time.
pub(crate) struct Reply<T> {
    pub(crate) from: Member,
    pub(crate) answer: Option<T>,
}

#[derive(Default)]
pub(crate) struct Peers(Mutex<BTreeMap<ServerId, Peer>>);

impl Peers {
    /// Takes the list of the other servers that a heartbeat has brought. Returns whether any has left it.
    pub(crate) fn replace(&self, members: impl IntoIterator<Item = Member>) -> bool {
        let mut peers = self.0.lock();
        let mut earlier = std::mem::take(&mut *peers);
        for member in members {
            let gone = earlier.remove(&member.id).map_or_else(CancellationToken::new, |peer| peer.gone);
            peers.insert(member.id, Peer { member, gone });
        }
        for peer in earlier.values() {
            peer.gone.cancel();
        }
        !earlier.is_empty()
    }

    pub(crate) fn get(&self, id: ServerId) -> Option<Peer> {
        self.0.lock().get(&id).cloned()
    }

    pub(crate) fn all(&self) -> Vec<Peer> {
        self.0.lock().values().cloned().collect()
    }

    /// Asks all of them at once.
    pub(crate) async fn ask_all<T: DeserializeOwned>(
        &self,
        route: &str,
        question: &(impl Serialize + Sync),
        patience: Duration,
    ) -> Vec<Reply<T>> {
        let peers = self.all();
        let answers = join_all(peers.iter().map(|peer| peer.ask(route, question, patience))).await;
        peers.into_iter().zip(answers).map(|(peer, answer)| Reply { from: peer.member, answer }).collect()
    }
}

impl Peer {
    /// Whether it has missed a heartbeat, because it is gone or cannot reach the database.
    pub(crate) fn is_silent(&self) -> bool {
        self.member.silence > 2 * HEARTBEAT
    }

    pub(crate) async fn ask<T: DeserializeOwned>(
        &self,
        route: &str,
        question: &(impl Serialize + Sync),
        patience: Duration,
    ) -> Option<T> {
        let answer = tokio::time::timeout(patience, self.post(route, question)).await;
        match answer.unwrap_or_else(|late| Err(late.into())) {
            Ok(answer) => Some(answer),
            Err(error) => {
                tracing::debug!(server = self.member.id.0, route, %error, "another server did not answer");
                None
            }
        }
    }

    pub(super) fn authorization(&self) -> String {
        format!("Bearer {}", self.member.contact.secret)
    }

    async fn post<T: DeserializeOwned>(
        &self,
        route: &str,
        question: &(impl Serialize + Sync),
    ) -> anyhow::Result<T> {
        let address = &self.member.contact.address;
        let request = hyper::Request::post(route)
            .header(HOST, address)
            .header(AUTHORIZATION, self.authorization())
            .header(CONTENT_TYPE, "application/json")
            .body(serde_json::to_string(question)?)?;
        let stream = TokioIo::new(TcpStream::connect(address).await?);
        let (mut sender, connection) = hyper::client::conn::http1::handshake(stream).await?;
        let exchange = async move {
            let response = sender.send_request(request).await?;
            ensure!(response.status().is_success(), "it answers {}", response.status());
            Ok(axum::body::to_bytes(Body::new(response.into_body()), LONGEST_REPLY).await?)
        };
        let (body, _closed) = tokio::join!(exchange, connection);
        Ok(serde_json::from_slice(&body?)?)
    }
}
