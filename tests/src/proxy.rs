//! A TCP proxy on loopback that delays everything, and can cut its connections or fall silent.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

type Open = Mutex<Vec<TcpStream>>;

/// The proxy. It stops when dropped.
pub struct DelayingProxy {
    open: Arc<Open>,
    is_silent: Arc<AtomicBool>,
    /// Where it listens.
    pub address: SocketAddr,
}

impl DelayingProxy {
    /// Forwards a free port to a server's `port` on this machine, adding `round_trip`.
    pub fn start(port: u16, round_trip: Duration) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let proxy = Self { open: Arc::default(), is_silent: Arc::default(), address: listener.local_addr()? };
        let open = Arc::downgrade(&proxy.open);
        let line = Line { delay: round_trip / 2, is_silent: proxy.is_silent.clone() };
        thread::spawn(move || {
            for near in listener.incoming().map_while(Result::ok).take_while(|_| open.strong_count() > 0) {
                // Dropping the client's end tells it that the server is not there.
                let _ = forward(near, port, &line, &open);
            }
        });
        Ok(proxy)
    }

    /// Holds back everything in both directions without closing anything, as Wi-Fi out of range does, or lets it flow.
    pub fn set_silent(&self, is_silent: bool) {
        self.is_silent.store(is_silent, Ordering::Relaxed);
    }

    /// How many connections have been made since the last cut.
    pub fn connections(&self) -> usize {
        self.open.lock().map_or(0, |ends| ends.len() / 2)
    }

    /// Cuts every connection, and loses what was on its way.
    pub fn cut(&self) {
        let Ok(mut open) = self.open.lock() else { return };
        for stream in open.drain(..) {
            let _ = stream.shutdown(Shutdown::Both);
        }
    }
}

impl Drop for DelayingProxy {
    fn drop(&mut self) {
        self.cut();
        self.set_silent(false);
        self.open = Arc::default();
        // Wakes the listener, which then sees that it is no longer wanted.
        let _ = TcpStream::connect(self.address);
    }
}

/// What happens to bytes on their way in either direction.
#[derive(Clone)]
struct Line {
    delay: Duration,
    is_silent: Arc<AtomicBool>,
}

fn forward(near: TcpStream, port: u16, line: &Line, open: &Weak<Open>) -> io::Result<()> {
    let far = TcpStream::connect((Ipv4Addr::LOCALHOST, port))?;
    for (from, to) in [(&near, &far), (&far, &near)] {
        to.set_nodelay(true)?;
        if let Some(Ok(mut open)) = open.upgrade().as_deref().map(Mutex::lock) {
            open.push(to.try_clone()?);
        }
        copy_with_delay(from.try_clone()?, to.try_clone()?, line.clone());
    }
    Ok(())
}

/// Bytes that have been read, and when they are to be written.
struct Chunk {
    due: Instant,
    bytes: Vec<u8>,
}

/// Copies one direction of a connection, on a thread that reads and one that writes.
fn copy_with_delay(mut from: TcpStream, mut to: TcpStream, Line { delay, is_silent }: Line) {
    let (queue, delayed) = mpsc::channel();
    thread::spawn(move || {
        let mut buffer = [0; 4096];
        while let Ok(count @ 1..) = from.read(&mut buffer) {
            if queue.send(Chunk { due: Instant::now() + delay, bytes: buffer[..count].to_vec() }).is_err() {
                break;
            }
        }
    });
    thread::spawn(move || {
        for Chunk { due, bytes } in delayed {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            while is_silent.load(Ordering::Relaxed) {
                thread::sleep(Duration::from_millis(10));
            }
            if to.write_all(&bytes).is_err() {
                break;
            }
        }
        to.shutdown(Shutdown::Both)
    });
}
