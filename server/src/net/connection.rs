//! One client's WebSocket: reading within the limits, framing what is sent, and saying goodbye.

use super::gate::Ticket;
use super::socket::Socket;
use crate::config::Config;
use crate::store::ServerId;
use futures_util::StreamExt;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use snake_protocol::time::Moment;
use snake_protocol::wire::{ClientMessage, Encoding, Goodbye, Reason, ServerMessage};
use snake_room::LinkId;
use std::io::{self, ErrorKind};
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, Role, WebSocketConfig};
use tokio_tungstenite::tungstenite::{Error, Message};

/// The WebSocket subprotocols that the server speaks, as a header lists them.
pub(crate) const PROTOCOLS: &str = "snake.v1, snake.v1.json";
/// The library zeroes its whole read buffer before each read, and a turn is a dozen bytes.
const READ_BUFFER: usize = 64;
const BURST_SECONDS: NonZeroU32 = NonZeroU32::new(4).unwrap();
/// Anything but steering or a probe can make the room send a lot, and counts as this many messages.
const REQUEST_COST: NonZeroU32 = NonZeroU32::new(4).unwrap();
/// Closing with unread input resets the connection, which can wipe the goodbye before it is read.
const LINGER: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 1 << 20;

/// Who is on the other end.
pub(crate) struct Peer {
    pub(crate) id: LinkId,
    pub(crate) address: IpAddr,
    pub(crate) encoding: Encoding,
    /// The server that passes it through, if it did not come straight here.
    pub(crate) via: Option<ServerId>,
    /// Its place among the open connections.
    pub(crate) _ticket: Arc<Ticket>,
    /// Its place among those of the address that a trusted proxy or another server named.
    pub(crate) _forwarded_ticket: Ticket,
}

pub(crate) struct Connection {
    pub(crate) peer: Peer,
    /// Whether it only brings copies of the turns of another connection, and so gets no broadcasts.
    pub(crate) is_spare: bool,
    websocket: WebSocketStream<Socket>,
    allowance: DefaultDirectRateLimiter,
    /// Whether the client has closed. The library replies to that, and no frame may follow.
    is_closed: bool,
}

pub(crate) enum Received {
    Message(ClientMessage),
    /// The echo of a ping that was sent at this time.
    Pong(Moment),
    /// The connection is over. There is a reason if the client broke a rule, and none if it went away.
    End(Option<Goodbye>),
}

/// A message as it goes on the wire. A broadcast is framed once, and its bytes are shared.
pub(crate) fn frame(encoding: Encoding, message: &ServerMessage) -> Vec<u8> {
    bytes_of(Frame::message(encoding.encode(message), OpCode::Data(frame_kind(encoding)), true))
}

fn frame_kind(encoding: Encoding) -> Data {
    if encoding == Encoding::Json { Data::Text } else { Data::Binary }
}

fn bytes_of(frame: Frame) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(frame.len());
    // Writing to a vector cannot fail.
    let _ = frame.format(&mut bytes);
    bytes
}

/// What a failed write means for the connection.
pub(crate) fn write_failure(error: &io::Error) -> Option<Goodbye> {
    (error.kind() == ErrorKind::TimedOut).then(stalled)
}

pub(crate) fn stalled() -> Goodbye {
    Goodbye::new(Reason::TooSlow, "the connection stopped reading")
}

impl Connection {
    /// Takes over a stream whose handshake is done. `unread` is what was read beyond that.
    pub(crate) async fn new(peer: Peer, stream: TcpStream, unread: Vec<u8>, config: &Config) -> Box<Self> {
        let limit = Some(config.max_message_bytes);
        let sizes = WebSocketConfig::default().read_buffer_size(READ_BUFFER).write_buffer_size(0);
        let sizes = sizes.max_message_size(limit).max_frame_size(limit);
        let rate = config.max_messages_per_second;
        let recording = config.database.is_some().then(|| unread.clone());
        Box::new(Self {
            peer,
            is_spare: false,
            is_closed: false,
            websocket: WebSocketStream::from_partially_read(
                Socket::new(stream, recording),
                unread,
                Role::Server,
                Some(sizes),
            )
            .await,
            allowance: RateLimiter::direct(
                Quota::per_second(rate).allow_burst(rate.saturating_mul(BURST_SECONDS)),
            ),
        })
    }

    /// Prepares the connection to be sent to another thread.
    pub(crate) fn leave_thread(&mut self) {
        self.websocket.get_mut().leave_thread();
    }

    /// All that the client has sent, as it came. It is kept only where there are other servers to pass it to.
    pub(crate) fn greeting(&self) -> Option<&[u8]> {
        self.websocket.get_ref().recording()
    }

    pub(crate) fn forget_greeting(&mut self) {
        self.websocket.get_mut().stop_recording();
    }

    /// The stream under the WebSocket, once another server has taken over the talking.
    pub(crate) fn bare_stream(&mut self) -> io::Result<&mut TcpStream> {
        self.forget_greeting();
        self.websocket.get_mut().stream()
    }

    pub(crate) fn send(&mut self, frames: &[u8]) -> io::Result<()> {
        if self.is_closed { Ok(()) } else { self.websocket.get_mut().send(frames) }
    }

    /// Sends the first fragment of a long message, and waits until the kernel has taken it.
    pub(crate) async fn begin_message(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.send_fragment(Frame::message(bytes, OpCode::Data(frame_kind(self.peer.encoding)), false)).await
    }

    pub(crate) async fn continue_message(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.send_fragment(Frame::message(bytes, OpCode::Data(Data::Continue), false)).await
    }

    pub(crate) async fn end_message(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.send_fragment(Frame::message(bytes, OpCode::Data(Data::Continue), true)).await
    }

    async fn send_fragment(&mut self, fragment: Frame) -> io::Result<()> {
        self.send(&bytes_of(fragment))?;
        std::future::poll_fn(|cx| self.websocket.get_mut().poll_drain(cx)).await
    }

    pub(crate) fn ping(&mut self, now: Moment) -> io::Result<()> {
        self.send(&bytes_of(Frame::ping(now.as_micros().to_le_bytes().to_vec())))
    }

    /// Whether something waits to be sent, which only [`Connection::poll_read`] moves along.
    pub(crate) fn has_backlog(&self) -> bool {
        self.websocket.get_ref().has_backlog()
    }

    pub(crate) fn poll_read(&mut self, cx: &mut Context) -> Poll<Received> {
        loop {
            // A broken connection also shows when it is read.
            let _ = self.websocket.get_mut().poll_drain(cx);
            let received = match ready!(self.websocket.poll_next_unpin(cx)) {
                Some(Ok(message)) => {
                    self.interpret(message).unwrap_or_else(|why| Some(Received::End(Some(why))))
                }
                Some(Err(Error::Capacity(error))) => {
                    Some(Received::End(Some(Goodbye::new(Reason::TooLarge, error.to_string()))))
                }
                Some(Err(Error::Io(_) | Error::Protocol(ProtocolError::ResetWithoutClosingHandshake)))
                | None => Some(Received::End(None)),
                Some(Err(_)) => Some(Received::End(Some(Goodbye::new(
                    Reason::Malformed,
                    "that is not a valid WebSocket frame",
                )))),
            };
            if let Some(received) = received {
                return Poll::Ready(received);
            }
        }
    }

    /// Sends `last`, if given, and the reason, and closes. `patience` is for the sending.
    pub(crate) async fn close(
        mut self: Box<Self>,
        last: Option<ServerMessage>,
        why: Goodbye,
        patience: Duration,
    ) {
        self.forget_greeting();
        let close = CloseFrame {
            code: (4000 + u16::from(why.reason.code())).into(),
            reason: why.reason.name().into(),
        };
        let mut frames = Vec::new();
        if let Some(last) = last {
            frames = frame(self.peer.encoding, &last);
        }
        frames.extend(frame(self.peer.encoding, &ServerMessage::Goodbye(why)));
        frames.extend(bytes_of(Frame::close(Some(close))));
        let sent = self.send(&frames);
        let socket = self.websocket.get_mut();
        if sent.is_ok() && matches!(timeout(patience, socket.shutdown()).await, Ok(Ok(()))) {
            let _ = timeout(LINGER, tokio::io::copy(&mut socket.take(LINGER_BYTES), &mut tokio::io::sink()))
                .await;
        }
    }

    fn interpret(&mut self, message: Message) -> Result<Option<Received>, Goodbye> {
        self.is_closed |= message.is_close();
        let received = match message {
            Message::Binary(_) | Message::Text(_) => {
                let message = self.peer.encoding.decode_client(&message.into_data());
                let unreadable =
                    |error| Goodbye::new(Reason::Malformed, format!("a message could not be read: {error}"));
                Some(Received::Message(message.map_err(unreadable)?))
            }
            Message::Pong(echo) => {
                let micros = echo[..].try_into().ok().map(u64::from_le_bytes);
                micros.map(|micros| Received::Pong(Moment::from_micros(micros)))
            }
            // After a close, the library sends its reply and then ends the stream.
            Message::Ping(_) | Message::Close(_) | Message::Frame(_) => None,
        };
        let cost = match &received {
            Some(Received::Message(message)) if message.seen().is_none() => REQUEST_COST,
            _ => NonZeroU32::MIN,
        };
        match self.allowance.check_n(cost) {
            Ok(Ok(())) => Ok(received),
            _ => Err(Goodbye::new(Reason::TooFast, "too many messages")),
        }
    }
}
