//! The players: sockets that count updates, and send two bytes as often as a person turns.

use crate::UPDATE;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use std::collections::BTreeSet;
use std::io::{ErrorKind, Read, Result, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

pub struct Players {
    poll: Poll,
    sockets: Vec<TcpStream>,
    /// When each player turns next.
    turns: BTreeSet<(Instant, usize)>,
}

fn next_turn() -> Instant {
    Instant::now() + Duration::from_millis(fastrand::u64(250..=750))
}

impl Players {
    pub fn new() -> Result<Self> {
        Ok(Self { poll: Poll::new()?, sockets: Vec::new(), turns: BTreeSet::new() })
    }

    pub fn join(&mut self, server: SocketAddr) -> Result<()> {
        let mut socket = TcpStream::connect(server)?;
        let player = self.sockets.len();
        socket.set_nodelay(true)?;
        self.poll.registry().register(&mut socket, Token(player), Interest::READABLE)?;
        self.sockets.push(socket);
        self.turns.insert((next_turn(), player));
        Ok(())
    }

    /// Plays for a while, and returns how many updates came.
    pub fn play(&mut self, time: Duration) -> Result<usize> {
        let end = Instant::now() + time;
        let mut readable = Events::with_capacity(256);
        let (mut buffer, mut bytes) = ([0; 4096], 0);
        while Instant::now() < end {
            let first = self.turns.first().copied();
            if let Some((due, player)) = first.filter(|&(due, _)| due <= Instant::now()) {
                self.sockets[player].write_all(b"<>")?;
                self.turns.remove(&(due, player));
                self.turns.insert((next_turn(), player));
                continue;
            }
            let until = first.map_or(end, |(due, _)| due.min(end));
            self.poll.poll(&mut readable, Some(until.saturating_duration_since(Instant::now())))?;
            for event in &readable {
                match self.sockets[event.token().0].read(&mut buffer) {
                    Ok(0) => return Err(ErrorKind::ConnectionAborted.into()),
                    Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                    read => bytes += read?,
                }
            }
        }
        Ok(bytes / UPDATE.len())
    }
}
