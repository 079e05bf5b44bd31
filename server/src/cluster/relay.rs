//! Passing a player's connection through to the server that runs their room.
//!
//! After the handshake, the bytes are copied both ways as they are, from the greeting on. So the other server
//! treats the player like any of its own, and the client cannot tell.

use super::peers::Peer;
use crate::net::connection::Connection;
use crate::store::ServerId;
use anyhow::Context;
use snake_protocol::wire::RoomCode;
use std::io;
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::time::{sleep, timeout};
use tokio_tungstenite::tungstenite::ClientRequestBuilder;
use tokio_util::sync::CancellationToken;

/// The header that holds the player's address.
pub(crate) const PLAYER_HEADER: &str = "snake-player";
/// The header that holds the number of the server which passes the player on.
pub(crate) const VIA_HEADER: &str = "snake-via";

const DIAL_PATIENCE: Duration = Duration::from_secs(1);
/// A client that takes nothing for this long has long been given up by its room.
const WRITE_PATIENCE: Duration = Duration::from_secs(30);
/// How long a goodbye has to get through before the connection is cut.
const LINGER: Duration = Duration::from_millis(1500);
const BUFFER_BYTES: usize = 1024;

/// A connection to another server, which has been sent a player's greeting.
pub(crate) struct Relay {
    upstream: TcpStream,
    peer: Peer,
}

impl Relay {
    /// Asks `peer` to take the player, into `room` if they named one.
    pub(crate) async fn open(
        peer: Peer,
        me: ServerId,
        room: Option<RoomCode>,
        player: &mut Connection,
    ) -> anyhow::Result<Self> {
        let address = &peer.member.contact.address;
        let query = room.map(|code| format!("?room={code}")).unwrap_or_default();
        let request = ClientRequestBuilder::new(format!("ws://{address}/ws{query}").parse()?)
            .with_sub_protocol(player.peer.encoding.subprotocol())
            .with_header("authorization", peer.authorization())
            .with_header(PLAYER_HEADER, player.peer.address.to_string())
            .with_header(VIA_HEADER, me.0.to_string());
        let greeting = player.greeting().context("too much came before the hello")?;
        let dial = async {
            let mut upstream = TcpStream::connect(address).await?;
            upstream.set_nodelay(true)?;
            // A server says nothing before it is greeted, so the handshake reads no more than its own answer.
            tokio_tungstenite::client_async(request, &mut upstream).await?;
            upstream.write_all(greeting).await?;
            anyhow::Ok(upstream)
        };
        let upstream = timeout(DIAL_PATIENCE, dial).await??;
        Ok(Self { upstream, peer })
    }

    /// Copies until the other server closes or is gone, or this one has stopped.
    pub(crate) async fn run(mut self, mut player: Box<Connection>, stopping: CancellationToken) {
        let Ok(downstream) = player.bare_stream() else { return };
        let (from_player, to_player) = downstream.split();
        let (from_room, to_room) = self.upstream.split();
        let inward = async {
            let _ = copy(from_player, to_room).await;
            sleep(LINGER).await;
        };
        let outward = async {
            let _ = copy(from_room, to_player).await;
            sleep(LINGER).await;
        };
        let stopped = async {
            stopping.cancelled().await;
            sleep(LINGER).await;
        };
        tokio::select! {
            () = inward => {}
            () = outward => {}
            () = stopped => {}
            () = self.peer.gone.cancelled() => {}
        }
    }
}

/// Copies one direction to its end, and passes the end on.
async fn copy(mut from: ReadHalf<'_>, mut to: WriteHalf<'_>) -> io::Result<()> {
    let mut buffer = [0; BUFFER_BYTES];
    while let Ok(count @ 1..) = from.read(&mut buffer).await {
        timeout(WRITE_PATIENCE, to.write_all(&buffer[..count])).await??;
    }
    to.shutdown().await
}
