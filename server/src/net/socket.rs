//! A TCP stream whose writes never wait, and which can move to its room's thread.

use socket2::SockRef;
use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;

/// A reader this far behind, on top of the kernel's buffers, is not going to catch up.
const MOST_BACKLOG: usize = 256 << 10;
/// After this many reads in a row, other sockets get their turn.
const READS_IN_A_ROW: u8 = 32;
/// Twice the largest message that a host can allow.
const MOST_RECORDED: usize = 128 << 10;

enum Stream {
    Attached(TcpStream),
    /// Between two runtimes.
    Loose(std::net::TcpStream),
    Broken,
}

pub(super) struct Socket {
    stream: Stream,
    /// What the kernel would not take yet. Nearly always empty, and then without capacity.
    backlog: Vec<u8>,
    reads: u8,
    /// All that has been read, for as long as the connection may yet be passed to another server.
    recording: Option<Vec<u8>>,
}

impl Socket {
    pub(super) fn new(stream: TcpStream, recording: Option<Vec<u8>>) -> Self {
        Self { stream: Stream::Attached(stream), backlog: Vec::new(), reads: 0, recording }
    }

    pub(super) fn recording(&self) -> Option<&[u8]> {
        self.recording.as_deref()
    }

    pub(super) fn stop_recording(&mut self) {
        self.recording = None;
    }

    /// Leaves the current runtime. The next use joins whichever runtime makes it.
    pub(super) fn leave_thread(&mut self) {
        self.stream = match std::mem::replace(&mut self.stream, Stream::Broken) {
            Stream::Attached(stream) => stream.into_std().map_or(Stream::Broken, Stream::Loose),
            other => other,
        };
    }

    pub(super) fn stream(&mut self) -> io::Result<&mut TcpStream> {
        if let Stream::Loose(_) = self.stream
            && let Stream::Loose(stream) = std::mem::replace(&mut self.stream, Stream::Broken)
        {
            self.stream = Stream::Attached(TcpStream::from_std(stream)?);
        }
        match &mut self.stream {
            Stream::Attached(stream) => Ok(stream),
            _ => Err(ErrorKind::NotConnected.into()),
        }
    }

    /// Sends now what the kernel takes, and keeps the rest. A large message may exceed the backlog's
    /// limit, but nothing is added behind it.
    pub(super) fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let sent = match self.backlog.len() {
            // This goes past the runtime's record of readiness, which would cost a cache miss and nearly always agree.
            0 => match SockRef::from(&*self.stream()?).send(bytes) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
                outcome => outcome?,
            },
            1..MOST_BACKLOG => 0,
            _ => return Err(ErrorKind::TimedOut.into()),
        };
        self.backlog.extend_from_slice(&bytes[sent..]);
        Ok(())
    }

    pub(super) fn has_backlog(&self) -> bool {
        !self.backlog.is_empty()
    }

    /// Sends the backlog as the kernel makes room.
    pub(super) fn poll_drain(&mut self, cx: &mut Context) -> Poll<io::Result<()>> {
        while !self.backlog.is_empty() {
            self.stream()?;
            let Stream::Attached(stream) = &mut self.stream else { break };
            let sent = ready!(Pin::new(stream).poll_write(cx, &self.backlog))?;
            self.backlog = self.backlog.split_off(sent);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncRead for Socket {
    fn poll_read(mut self: Pin<&mut Self>, cx: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        let filled = buffer.filled().len();
        let read = if self.reads < READS_IN_A_ROW {
            Pin::new(self.stream()?).poll_read(cx, buffer)
        } else {
            cx.waker().wake_by_ref();
            Poll::Pending
        };
        self.reads = if read.is_ready() { self.reads + 1 } else { 0 };
        if let Some(recording) = &mut self.recording {
            recording.extend_from_slice(&buffer.filled()[filled..]);
            if recording.len() > MOST_RECORDED {
                self.stop_recording();
            }
        }
        read
    }
}

/// The WebSocket library writes its pongs through the same backlog, so they never split another frame.
impl AsyncWrite for Socket {
    fn poll_write(mut self: Pin<&mut Self>, _: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Poll::Ready(self.send(bytes).map(|()| bytes.len()))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, cx: &mut Context) -> Poll<io::Result<()>> {
        ready!(self.poll_drain(cx))?;
        Pin::new(self.stream()?).poll_shutdown(cx)
    }
}
