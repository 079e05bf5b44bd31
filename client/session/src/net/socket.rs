//! The desktop transport: a WebSocket on a thread of its own, so that a stalled window
//! neither delays a pong nor blurs the time at which a message arrived.

use super::{Incoming, Transport};
use crate::Failure;
use futures_util::future::select_ok;
use futures_util::{SinkExt, StreamExt};
use http::header::SEC_WEBSOCKET_PROTOCOL;
use http::{HeaderValue, StatusCode};
use snake_protocol::wire::{Encoding, Goodbye, MAX_SERVER_MESSAGE, PROTOCOLS_HEADER, Reason};
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpStream, lookup_host};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};
use tokio::time::{sleep, timeout};
use tokio_io_timeout::TimeoutStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::handshake::client::Response;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, client_async_tls_with_config};

const CONNECT: Duration = Duration::from_secs(8);
/// The delay that RFC 8305 recommends between attempts.
const HEAD_START: Duration = Duration::from_millis(250);
/// A connection is lost when no byte has come for this long. A server pings a quiet one far more often.
const SILENCE: Duration = Duration::from_secs(20);
/// How long a closing game waits for its goodbye to leave.
const FAREWELL: Duration = Duration::from_millis(100);
/// Past this many unread messages the thread stops reading, and the server drops it.
const UNREAD: usize = 2048;
/// A long message takes one of those places for every so many bytes, which bounds the memory that they hold.
const BYTES_PER_PLACE: usize = 2 * MAX_SERVER_MESSAGE / UNREAD;

/// What the thread has to tell, and when that happened.
struct Report {
    incoming: Incoming,
    at: Instant,
    /// Given back when the report is read.
    _places: Option<OwnedSemaphorePermit>,
}

impl Report {
    fn now(incoming: Incoming) -> Self {
        Self { incoming, at: Instant::now(), _places: None }
    }
}

struct Socket {
    outgoing: Option<mpsc::UnboundedSender<Vec<u8>>>,
    incoming: mpsc::UnboundedReceiver<Report>,
    /// Disconnects when the thread ends.
    finished: std::sync::mpsc::Receiver<()>,
    opened: bool,
}

/// The desktop's [`Dial`](super::Dial).
pub fn dial(url: &str) -> Box<dyn Transport> {
    let (outgoing, to_send) = mpsc::unbounded_channel();
    let (reports, incoming) = mpsc::unbounded_channel();
    let (running, finished) = std::sync::mpsc::channel();
    let url = url.to_owned();
    std::thread::spawn(move || {
        let failure = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
            Ok(runtime) => runtime.block_on(run(&url, to_send, &reports)).unwrap_or_else(|failure| failure),
            Err(_) => Failure::Lost,
        };
        drop(running);
        // An error means that nobody is listening any more.
        let _ = reports.send(Report::now(Incoming::Closed(failure)));
    });
    Box::new(Socket { outgoing: Some(outgoing), incoming, finished, opened: false })
}

impl Transport for Socket {
    fn send(&mut self, bytes: Vec<u8>) {
        // If the thread has ended, `poll` is about to say why.
        if let Some(outgoing) = &self.outgoing {
            let _ = outgoing.send(bytes);
        }
    }

    fn poll(&mut self) -> Option<Incoming> {
        let Report { mut incoming, at, .. } = self.incoming.try_recv().ok()?;
        match &mut incoming {
            Incoming::Opened => self.opened = true,
            Incoming::Message { age_us, .. } => *age_us = at.elapsed().as_micros() as u64,
            Incoming::Closed(_) => {}
        }
        Some(incoming)
    }
}

impl Drop for Socket {
    fn drop(&mut self) {
        self.outgoing = None;
        if self.opened {
            let _ = self.finished.recv_timeout(FAREWELL);
        }
    }
}

async fn run(
    url: &str,
    mut to_send: mpsc::UnboundedReceiver<Vec<u8>>,
    reports: &mpsc::UnboundedSender<Report>,
) -> Result<Failure, Failure> {
    let mut socket = timeout(CONNECT, connect(url)).await.map_err(|_| Failure::NoAnswer)??;
    reports.send(Report::now(Incoming::Opened)).map_err(|_| Failure::Lost)?;
    let places = Arc::new(Semaphore::new(UNREAD));
    let report = async |bytes: Vec<u8>| {
        let needed = 1 + (bytes.len() / BYTES_PER_PLACE) as u32;
        let mut report = Report::now(Incoming::Message { bytes, age_us: 0 });
        report._places = places.clone().acquire_many_owned(needed).await.ok();
        reports.send(report).map_err(|_| Failure::Lost)
    };
    loop {
        tokio::select! {
            biased;
            bytes = to_send.recv() => {
                let Some(bytes) = bytes else { break };
                // After a failed write there may still be a goodbye to read, which says more.
                let _ = timeout(SILENCE, socket.send(Message::binary(bytes))).await;
            }
            message = socket.next() => match message {
                Some(Ok(Message::Binary(bytes))) => report(bytes.into()).await?,
                Some(Ok(_)) => {}
                Some(Err(Error::Capacity(error))) => return Err(Failure::Garbled(error.to_string())),
                _ => return Err(Failure::Lost),
            },
        }
    }
    let _ = timeout(FAREWELL, socket.close(None)).await;
    Ok(Failure::Lost)
}

/// Fails a read once the stream has been silent for too long. A replay is one long message, and on a slow line
/// it may take longer than that to arrive, so the limit cannot be put on whole messages.
fn failing_on_silence<S: AsyncRead + AsyncWrite>(stream: S, limit: Duration) -> Pin<Box<TimeoutStream<S>>> {
    let mut stream = TimeoutStream::new(stream);
    stream.set_read_timeout(Some(limit));
    Box::pin(stream)
}

type Stream = MaybeTlsStream<Pin<Box<TimeoutStream<TcpStream>>>>;

async fn connect(url: &str) -> Result<WebSocketStream<Stream>, Failure> {
    let mut request = url.into_client_request().map_err(|_| Failure::NameNotFound)?;
    request
        .headers_mut()
        .insert(SEC_WEBSOCKET_PROTOCOL, HeaderValue::from_static(Encoding::Binary.subprotocol()));
    let secure = request.uri().scheme_str() == Some("wss");
    let host = request.uri().host().unwrap_or("").trim_matches(['[', ']']);
    let port = request.uri().port_u16().unwrap_or(if secure { 443 } else { 80 });

    let addresses: Vec<_> = lookup_host((host, port)).await.map_err(|_| Failure::NameNotFound)?.collect();
    let stream =
        first_to_answer(&addresses, TcpStream::connect).await.map_err(|error| match error.kind() {
            ErrorKind::ConnectionRefused => Failure::NothingListening,
            _ => Failure::NoAnswer,
        })?;
    stream.set_nodelay(true).map_err(|_| Failure::Lost)?;

    let limit = Some(MAX_SERVER_MESSAGE);
    let config =
        WebSocketConfig::default().read_buffer_size(4096).max_message_size(limit).max_frame_size(limit);
    match client_async_tls_with_config(request, failing_on_silence(stream, SILENCE), Some(config), None).await
    {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => Err(diagnose(&response)),
        Err(Error::Tls(error)) => Err(Failure::Insecure(error.to_string())),
        Err(Error::Io(error)) if secure => Err(Failure::Insecure(error.to_string())),
        Err(_) => Err(Failure::NotSnake),
    }
}

/// Tries each address a little after the one before, so that a dead IPv6 route does not hold up IPv4.
async fn first_to_answer<T>(
    addresses: &[SocketAddr],
    connect: impl AsyncFn(SocketAddr) -> io::Result<T>,
) -> io::Result<T> {
    if addresses.is_empty() {
        return Err(ErrorKind::NotFound.into());
    }
    let attempt = async |turn: u32, address: SocketAddr| {
        sleep(HEAD_START * turn).await;
        connect(address).await
    };
    let attempts = (0..).zip(addresses).map(|(turn, &address)| Box::pin(attempt(turn, address)));
    Ok(select_ok(attempts).await?.0)
}

/// What an HTTP reply other than the upgrade means. A Snake server marks all of its replies with a header.
fn diagnose(response: &Response) -> Failure {
    let Some(protocols) = response.headers().get(PROTOCOLS_HEADER).and_then(|value| value.to_str().ok())
    else {
        return match response.status() {
            StatusCode::BAD_GATEWAY | StatusCode::SERVICE_UNAVAILABLE => Failure::NothingListening,
            _ => Failure::NotSnake,
        };
    };
    if !protocols.split(',').any(|protocol| protocol.trim() == Encoding::Binary.subprotocol()) {
        return Failure::OtherVersion(protocols.into());
    }
    match response.status() {
        StatusCode::SERVICE_UNAVAILABLE => {
            Failure::Refused(Goodbye::new(Reason::ServerFull, "the server has too many connections"))
        }
        StatusCode::NOT_FOUND => Failure::NotSnake,
        _ => Failure::Proxy,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_long_message_may_outlast_the_limit_while_bytes_keep_coming_but_silence_ends_the_wait() {
        use tokio::io::{AsyncReadExt, AsyncWriteExt};
        let (near, mut far) = tokio::io::duplex(8);
        let limit = Duration::from_millis(20);
        let mut near = failing_on_silence(near, limit);
        let trickle = async {
            for byte in 0..10 {
                sleep(limit / 4).await;
                far.write_u8(byte).await.unwrap();
            }
        };
        let mut message = [0; 10];
        // The writer is always polled first, so a slow machine cannot make it miss the limit.
        let ((), read) = futures_util::future::join(trickle, near.read_exact(&mut message)).await;
        assert_eq!(read.unwrap(), 10);
        assert_eq!(near.read_u8().await.unwrap_err().kind(), ErrorKind::TimedOut);
    }

    #[tokio::test]
    async fn an_address_that_never_answers_does_not_hold_up_the_next() {
        let addresses: [SocketAddr; 2] = ["[::1]:1", "127.0.0.1:1"].map(|address| address.parse().unwrap());
        let connect = async |address: SocketAddr| {
            if address.is_ipv6() { std::future::pending().await } else { Ok(address) }
        };
        let reached = timeout(CONNECT, first_to_answer(&addresses, connect)).await;
        assert_eq!(reached.unwrap().unwrap(), addresses[1]);
    }
}
