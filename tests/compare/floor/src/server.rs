//! The server. It wakes once a tick, reads from the sockets that have something, and writes to all.

use crate::{TICK, UPDATE};
use mio::net::TcpListener;
use mio::{Events, Interest, Poll, Token};
use std::io::{Read, Result, Write};
use std::thread::sleep;
use std::time::{Duration, Instant};

/// Prints its address, and serves until it is killed or a player goes.
pub fn serve() -> Result<()> {
    let listener = TcpListener::bind(([127, 0, 0, 1], 0).into())?;
    println!("{}", listener.local_addr()?);
    let mut poll = Poll::new()?;
    let mut readable = Events::with_capacity(8192);
    let mut sockets = Vec::new();
    let mut deadline = Instant::now();
    loop {
        deadline += TICK;
        sleep(deadline.saturating_duration_since(Instant::now()));
        while let Ok((mut socket, _)) = listener.accept() {
            socket.set_nodelay(true)?;
            poll.registry().register(&mut socket, Token(sockets.len()), Interest::READABLE)?;
            sockets.push(socket);
        }
        poll.poll(&mut readable, Some(Duration::ZERO))?;
        for event in &readable {
            if let Ok(0) = sockets[event.token().0].read(&mut [0; 64]) {
                return Ok(());
            }
        }
        for socket in &mut sockets {
            socket.write_all(&UPDATE)?;
        }
    }
}
